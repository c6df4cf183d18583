//! What each start and adaptor gives, and when its closure runs.

use std::cell::RefCell;

use soa_core::prelude::*;

use crate::support::{panic_message, panics};
use crate::{Unit, everywhere, units};

#[test]
fn each_closure_runs_once_for_a_row_and_in_order() {
    everywhere(|plain, rows| {
        let log = RefCell::new([const { Vec::new() }; 4]);
        let note = |closure: usize, index: usize| log.borrow_mut()[closure].push(index);
        let found = (rows.rows().enumerate())
            .filter(|&(index, unit)| (note(0, index), unit.team != 0).1)
            .gather(&[10, 20, 30, 40], |&(index, unit)| (note(1, index), usize::from(unit.team)).1)
            .filter_map(|((index, _), score)| (note(2, index), (score > 20).then_some(index)).1)
            .map(|index| (note(3, index), index).1)
            .collect::<Vec<_>>();
        let from_team =
            |team| Vec::from_iter((0..plain.len()).filter(|&it| plain[it].team >= team));
        assert_eq!(log.into_inner(), [0, 1, 1, 2].map(from_team));
        assert_eq!(found, from_team(2));
    });
}

#[test]
fn zip_takes_slices_iterators_and_other_chains() {
    everywhere(|plain, mut rows| {
        let (mut others, mut scratch) = (rows.clone(), vec![0_u8; plain.len()]);
        rows.rows().zip(scratch.iter_mut()).for_each(|(unit, team)| *team = unit.team + 1);
        rows.rows_mut().zip(scratch.iter()).for_each(|(unit, team)| unit.team = *team);
        rows.rows().zip(others.rows_mut()).for_each(|(unit, other)| other.team += unit.team);
        let pairs = rows.views().map(|unit| *unit.team).zip((others.rows(), others.iter()));
        let found: Vec<_> = pairs.map(|(team, (row, view))| [team, row.team, *view.team]).collect();
        let expected = plain.iter().map(|it| [it.team + 1, 2 * it.team + 1, 2 * it.team + 1]);
        assert_eq!(found, Vec::from_iter(expected));
    });
}

#[test]
fn unequal_lengths_panic_before_anything_changes() {
    let (mut rows, mut others) = (SoaVec::from(units(3)), SoaVec::from(units(2)));
    let message =
        panic_message(|| rows.rows_mut().zip(others.rows_mut()).for_each(|it| it.0.team = 9));
    assert_eq!(message, "cannot zip 3 rows with 2 items");
    assert!(rows == units(3) && others == units(2));
}

#[test]
fn a_chain_that_is_dropped_or_leaked_changes_nothing() {
    let mut rows = SoaVec::from(units(3));
    drop(rows.rows_mut().map(|unit| unit.team = 9));
    _ = std::mem::ManuallyDrop::new(rows.views_mut().filter(|_| true));
    assert_eq!(rows, units(3));
}

#[test]
fn copies_and_references_come_out_as_from_a_vec() {
    everywhere(|plain, rows| {
        let is_blue = |unit: &&Unit| unit.team == 1;
        let blue: SoaVec<Unit> = rows.rows().filter(is_blue).cloned().collect();
        assert_eq!(blue, Vec::from_iter(plain.iter().filter(is_blue).cloned()));
        let names: Vec<&str> =
            rows.views().map(|unit| unit.name.as_str()).filter(|_| true).collect();
        assert!(names.into_iter().eq(plain.iter().map(|unit| &unit.name)));
        let teams: Vec<u8> = rows.views().map(|unit| unit.team).copied().collect();
        assert_eq!(teams, rows.columns().team);
        assert!(rows.iter().cloned().eq(plain));
    });
}

#[test]
fn gather_checks_only_the_rows_that_reach_it() {
    let rows = SoaVec::from(units(20));
    let (table, none) = ([1_u32, 10], [0_u32; 0]);
    let teams_below = |limit| rows.rows().filter(move |unit| unit.team < limit);
    let team = |unit: &&Unit| u32::from(unit.team);
    let expected: u32 = units(20).iter().filter_map(|unit| table.get(usize::from(unit.team))).sum();
    assert_eq!(teams_below(2).gather(&table, team).map(|it| it.1).sum::<u32>(), expected);
    assert_eq!(teams_below(0).gather(&none, team).count(), 0);
    assert_eq!(rows.rows().gather(&none, |_| [0_u32; 0]).count(), 20);
    let message = panic_message(|| teams_below(3).gather(&table, team).count());
    assert_eq!(message, "index out of bounds: the len is 2 but the index is 2");
    assert!(panics(|| teams_below(1).gather(&none, team).count()));
    assert!(panics(|| rows.rows().gather(&table, |_| [0, usize::MAX]).count()));
}

#[test]
fn items_of_any_size_and_alignment_pass_through() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(align(128))]
    struct Line(u8);

    fn check<V: Copy + PartialEq + std::fmt::Debug>(make: fn(u8) -> V) {
        let len = if cfg!(miri) { 5 } else { 300 };
        let (rows, table) = (SoaVec::from(units(len)), [0, 1, 2, 3].map(make));
        let chain = || {
            let made =
                rows.rows().filter(|unit| unit.team != 2).map(|unit| (unit.team, make(unit.team)));
            made.gather(&table, |it| usize::from(it.0)).map(|((_, made), read)| [made, read])
        };
        let teams = rows.columns().team.iter().filter(|&&team| team != 2);
        let expected = Vec::from_iter(teams.map(|&team| [make(team); 2]));
        assert!(chain().collect::<Vec<_>>() == expected && chain().into_iter().eq(expected));
    }

    check(|_| ());
    check(|team| [team; 3]);
    check(|team| (team, u64::from(team), team == 1));
    check(|team| (team == 1).then_some("a pointer"));
    check(|team| [u64::from(team); 9]);
    check(Line);
    check(|team| [team; 5000]);
}

#[test]
#[cfg(feature = "slotmap")]
fn a_map_s_chains_give_keys() {
    let mut map = soa_core::SoaMap::new();
    let keys = Vec::from_iter(units(5).into_iter().map(|unit| map.insert(unit)));
    map.remove(keys[0]);
    map.rows_mut().with_keys().for_each(|(key, unit)| unit.team = u8::from(key == keys[2]));
    map.views_mut().zip(0..4).for_each(|(unit, index)| *unit.mass = index as f32);
    let marked = map.views().with_keys().filter(|(_, unit)| *unit.team == 1);
    assert!(marked.into_iter().map(|(key, unit)| (key, unit.name.as_str())).eq([(keys[2], "2")]));
    assert_eq!((map.rows().map(|unit| unit.mass).sum::<f32>(), *map.at(keys[4]).mass), (6.0, 0.0));
}

#[test]
#[allow(clippy::non_canonical_clone_impl)]
fn copied_does_not_call_clone() {
    #[derive(Soa, Copy, Debug, PartialEq)]
    struct Generation(u32);

    impl Clone for Generation {
        fn clone(&self) -> Self {
            Self(self.0 + 1)
        }
    }

    let rows = soa_vec![Generation(1)];
    assert_eq!(rows.rows().copied().collect::<Vec<_>>(), [Generation(1)]);
    assert_eq!(rows.rows().cloned().collect::<Vec<_>>(), [Generation(2)]);
}
