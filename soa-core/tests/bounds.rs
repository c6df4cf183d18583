//! Indices, ranges and lengths at and past their limits.

mod support;

use std::ops::Bound;
use std::slice::GetDisjointMutError;

use soa_core::LengthMismatch;
use soa_core::prelude::*;
use support::{panic_message, panics};

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Point {
    x: u32,
    y: u8,
}

fn points(len: u32) -> SoaVec<Point> {
    let mut rows = SoaVec::with_capacity(8);
    rows.extend((0..len).map(|x| Point { x, y: x as u8 }));
    rows
}

#[test]
#[allow(clippy::reversed_empty_ranges)]
fn a_bad_index_panics_with_the_message_of_vec() {
    macro_rules! same_message {
        ($(|$rows:ident| $ours:expr $(=> $theirs:expr)?;)*) => {$({
            #[allow(unused_mut)]
            let mut $rows = points(2);
            let message = panic_message(|| _ = $ours);
            assert_eq!($rows, points(2), "{message}");
            #[allow(unused_mut)]
            let mut $rows = $rows.to_vec();
            assert_eq!(message, panic_message(|| _ = same_message!(@either $($theirs)?, $ours)));
        })*};
        (@either , $ours:expr) => { $ours };
        (@either $theirs:expr, $ours:expr) => { $theirs };
    }
    let row = Point { x: 9, y: 9 };
    same_message! {
        |v| v.at(2) => v[2];
        |v| v.at_mut(5) => v[5];
        |v| v.replace(2, row) => v[2];
        |v| v.update_at(2, |_| ()) => v[2];
        |v| v.update_pair(0, 2, |_, _| ()) => v[2];
        |v| v.slice(1..3) => &v[1..3];
        |v| v.slice_mut(2..1) => &v[2..1];
        // Rust 1.88 has other words for `v[3..]` than for the same range as two bounds.
        |v| v.slice(3..) => &v[(Bound::Included(3), Bound::Unbounded)];
        |v| v.insert(3, row);
        |v| v.remove(2);
        |v| v.swap_remove(2);
        |v| v.split_off(3);
        |v| v.swap(0, 2);
        |v| v.split_at(3);
        |v| v.split_at_mut(3);
        |v| v.drain(..3);
        |v| v.chunks(0);
        |v| v.chunks_exact_mut(0);
        |v| v.windows(0);
    }
}

#[test]
fn other_bad_arguments_panic_with_nothing_changed() {
    let faults: [fn(&mut SoaVec<Point>); 13] = [
        |v| _ = v.slice(..=usize::MAX),
        |v| _ = v.splice(1..4, []),
        |v| _ = v.extract_if(4.., |_| true),
        |v| v.extend_from_within(..4),
        |v| v.rotate_left(4),
        |v| v.rotate_right(4),
        |v| v.update_pair(1, 1, |_, _| ()),
        |v| v.swap_with_slice(points(2).as_mut_slice()),
        |v| _ = v.select_nth_unstable_by_key(3, |row| !*row.x),
        |v| v.permute(&[1, 0]),
        |v| v.permute(&[1, 0, 3]),
        |v| v.permute(&[1, 0, 0]),
        |v| v.permute(&[1, 0, 2, 3]),
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        let mut rows = points(3);
        assert!(panics(|| fault(&mut rows)), "fault {number}");
        assert_eq!(rows, points(3), "fault {number}");
    }
}

#[test]
fn the_length_and_not_the_capacity_is_the_bound() {
    let mut rows = points(2);
    assert_eq!(rows.capacity(), 8);
    assert_eq!(rows.get_disjoint_mut([0, 5]).err(), Some(GetDisjointMutError::IndexOutOfBounds));
    assert_eq!(
        rows.get_disjoint_mut([0..2, 1..2]).err(),
        Some(GetDisjointMutError::OverlappingIndices)
    );
    assert!(rows.get_disjoint_mut([0..1, 1..2]).is_ok());
    assert!(rows.get(2).is_none() && rows.get_mut(1..3).is_none());
}

#[test]
fn insert_at_the_length_works_when_empty_too() {
    let mut rows = SoaVec::new();
    rows.insert(0, Point { x: 0, y: 0 });
    rows.insert(1, Point { x: 1, y: 1 });
    assert_eq!(rows, points(2));
}

#[test]
fn for_each_at_visits_every_index_before_a_bad_one() {
    for good in [0, 1, 15, 16, 17, 32] {
        let mut rows = points(2);
        rows.for_each_at_mut(vec![1; good], |row| *row.x += 1);
        let indices = vec![1; good].into_iter().chain([usize::MAX, 1]);
        assert!(panics(|| rows.for_each_at_mut(indices, |row| *row.x += 1)));
        assert_eq!(*rows.at(1).x as usize, 1 + 2 * good);
    }
}

#[test]
fn huge_chunks_and_skips_do_not_overflow() {
    let rows = points(3);
    assert_eq!(rows.chunks(usize::MAX).next_back().unwrap().len(), 3);
    assert!(
        rows.chunks(2).nth(usize::MAX).is_none() && rows.chunks(2).nth_back(usize::MAX).is_none()
    );
    assert_eq!((rows.windows(usize::MAX).len(), rows.chunks_exact(usize::MAX).len()), (0, 0));
    assert!(rows.into_iter().nth(usize::MAX).is_none());
}

#[test]
fn from_columns_checks_every_leaf() {
    #[derive(Soa)]
    struct Outer {
        #[soa(flatten)]
        point: Point,
        unit: (),
    }

    let view = |x, y, unit| {
        SoaSlice::from_columns(OuterColumns { point: PointColumns { x, y }, unit })
            .map(|rows| rows.len())
    };
    assert_eq!(view(&[1, 2], &[3, 4], &[(); 2]), Ok(2));
    assert_eq!(view(&[1, 2], &[3], &[(); 2]), Err(LengthMismatch));
    assert_eq!(view(&[1, 2], &[3, 4], &[(); 3]), Err(LengthMismatch));

    let mut rows = soa_vec![Outer { point: Point { x: 1, y: 2 }, unit: () }];
    SoaSliceMut::from_columns(rows.columns_mut().point).unwrap().update(|point| point.x += 4);
    assert_eq!(rows.at(0).point.to_row(), Point { x: 5, y: 2 });
}
