//! Where an ending promises more than `Iterator`'s does, or something else.

use std::time::Duration;

use glam::Vec3;
use soa_core::prelude::*;

use crate::support::allocator::allocations_during;
use crate::support::panic_message;
use crate::{everywhere, units};

#[test]
fn a_float_sum_has_the_order_of_sum_of() {
    everywhere(|_, rows| {
        let expected = rows.sum_of(|unit| if *unit.team == 0 { -0.0 } else { *unit.mass });
        let masses = || rows.rows().filter(|unit| unit.team != 0).map(|unit| unit.mass);
        assert_eq!(masses().sum::<f32>().to_bits(), expected.to_bits());
        assert_eq!(masses().map(Vec3::splat).sum::<Vec3>(), Vec3::splat(expected));
        // Large items make small blocks, which must not change the lanes.
        let bulky = masses().map(|mass| [mass; 100]).gather(&[()], |_| 0_u32);
        assert_eq!(bulky.map(|(masses, ())| masses[7]).sum::<f32>().to_bits(), expected.to_bits());
    });
}

#[test]
fn sum_takes_what_std_s_does() {
    everywhere(|plain, rows| {
        let seconds = |team: u8| Duration::from_secs(team.into());
        let expected: Duration = plain.iter().map(|unit| seconds(unit.team)).sum();
        assert_eq!(rows.rows().map(|unit| seconds(unit.team)).sum::<Duration>(), expected);
        assert_eq!(rows.views().map(|unit| unit.mass).sum::<f32>(), rows.sum_of(|unit| *unit.mass));
    });
}

#[test]
fn extremes_count_only_the_items_that_pass() {
    everywhere(|plain, rows| {
        for team in [1, 9] {
            let ours = || rows.rows().filter(|unit| unit.team == team);
            let theirs = || plain.iter().enumerate().filter(|(_, unit)| unit.team == team);
            let least = theirs().min_by(|a, b| a.1.mass.total_cmp(&b.1.mass));
            let most = theirs().min_by(|a, b| b.1.mass.total_cmp(&a.1.mass));
            assert_eq!(ours().map(|unit| unit.mass).min(), least.map(|it| it.1.mass));
            assert_eq!(ours().map(|unit| unit.mass).max(), most.map(|it| it.1.mass));
            assert_eq!(ours().argmin_by_key(|unit| unit.mass), least.map(|it| it.0));
            assert_eq!(ours().argmax_by_key(|unit| unit.mass), most.map(|it| it.0));
            assert_eq!(ours().map(|_| u8::MAX).min(), least.map(|_| u8::MAX));
            assert_eq!(ours().map(|_| f32::NAN).max().map(f32::is_nan), least.map(|_| true));
        }
    });
}

#[test]
fn append_to_fills_from_any_place() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Mark(f32, u8);

    everywhere(|plain, rows| {
        for before in [0, 1, 3] {
            let mut expected = vec![Mark(0.0, 9); before];
            let (mut structs, mut columns) = (expected.clone(), SoaVec::from(&expected[..]));
            expected.extend(plain.iter().map(|unit| Mark(unit.mass, unit.team)));
            rows.rows().map(|unit| Mark(unit.mass, unit.team)).append_to(&mut structs);
            rows.rows().map(|unit| Mark(unit.mass, unit.team)).append_to(&mut columns);
            assert!(structs == expected && columns == expected);
        }
    });
}

#[test]
fn only_items_that_do_not_fit_allocate() {
    let rows = SoaVec::from(units(if cfg!(miri) { 20 } else { 3000 }));
    let blue = || rows.rows().filter(|unit| unit.team == 1).map(|unit| unit.mass);
    let mut out = Vec::with_capacity(blue().count());
    let allocations = allocations_during(|| {
        blue().append_to(&mut out);
        assert!(blue().into_iter().eq(out.iter().copied()));
    });
    assert_eq!(allocations, 0);
    let one = rows.rows().enumerate().filter(|it| it.0 == 7).map(|it| it.0).collect::<Vec<_>>();
    assert!(one == [7] && one.capacity() < 16);
}

#[test]
fn an_iterator_knows_its_length_and_stops_after_a_block() {
    let rows = SoaVec::from(units(if cfg!(miri) { 20 } else { 1000 }));
    let calls = std::cell::Cell::new(0);
    let mut teams = rows.rows().map(|unit| (calls.set(calls.get() + 1), unit.team).1).into_iter();
    assert_eq!((teams.size_hint(), calls.get()), ((rows.len(), Some(rows.len())), 0));
    assert_eq!(teams.next(), Some(0));
    assert!(calls.get() <= 256 && teams.size_hint().0 == rows.len() - 1);
}

#[test]
fn copy_from_slice_takes_columns_and_structs() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Pair(u8, #[soa(cold)] u64);

    let (mut rows, source) = (soa_vec![Pair(0, 0); 3], soa_vec![Pair(1, 2), Pair(3, 4)]);
    rows.slice_mut(1..).copy_from_slice(source.as_slice());
    rows.slice_mut(..1).copy_from_slice(&vec![Pair(5, 6)]);
    assert_eq!(panic_message(|| rows.copy_from_slice(&source)), "cannot copy 2 rows to 3 rows");
    assert_eq!(rows, [Pair(5, 6), Pair(1, 2), Pair(3, 4)]);
}

#[test]
fn the_rows_can_change_once_a_search_has_stopped() {
    let mut rows = SoaVec::from(units(9));
    let found = rows.rows().enumerate().filter(|(_, it)| it.name == "4").map(|(index, _)| index);
    if let Some(index) = found.into_iter().next() {
        rows.swap_remove(index);
    }
    assert_eq!(rows.at(4).name, "8");
}
