//! `par()`, against the serial chain and against itself on other numbers of threads.

use std::fmt::Debug;
use std::sync::Arc;

use soa_core::prelude::*;

use crate::support::panics;
use crate::{Unit, units};

/// Past each threshold: one thread, a timed trial, and always on threads.
const LENS: &[usize] = if cfg!(miri) { &[0, 260] } else { &[0, 255, 3000, 140_000] };

fn on_any_pool<R: Debug + PartialEq + Send>(run: impl Fn() -> R + Sync) -> R {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let [one, two, seven] = [1, 2, 7].map(|threads| pool(threads).install(&run));
    assert!(one == two && one == seven);
    one
}

#[test]
fn results_equal_the_serial_chain_s() {
    macro_rules! results {
        ($start:expr) => {{
            let blue = || $start.enumerate().filter(|(_, unit)| unit.team == 1);
            let masses = || blue().map(|(_, unit)| unit.mass);
            let is_late = |unit: &Unit| unit.name.len() > 3 && unit.team == 2;
            (
                (blue().count(), masses().min(), masses().max()),
                blue().map(|(index, _)| index as i64 - 9).sum::<i64>(),
                blue().gather(&[1_u32, 2], |it| it.0 % 2).map(|it| it.1).sum::<u32>(),
                (blue().argmin_by_key(|it| it.1.name.len()), blue().argmax_by_key(|it| it.1.mass)),
                ($start.position(is_late), $start.any(is_late), $start.all(|unit| unit.team < 4)),
                masses().collect::<Vec<_>>(),
                $start.map(|unit| [unit.mass; 3]).collect::<SoaVec<_>>(),
                blue().map(|it| it.1.name.clone()).collect::<Vec<_>>(),
            )
        }};
    }

    for &len in LENS {
        let rows = SoaVec::from(units(len));
        assert!(on_any_pool(|| results!(rows.rows().par())) == results!(rows.rows()));
    }
}

#[test]
fn a_float_sum_has_the_same_bits_on_any_number_of_threads() {
    for &len in LENS {
        let rows = SoaVec::from(units(len));
        let bits = on_any_pool(|| rows.rows().par().map(|unit| unit.mass).sum::<f32>().to_bits());
        // Replays depend on the order: leaves of a fixed size, each summed as a serial chain is.
        let leaves = rows.chunks(if len < 100_000 { 256 } else { 4096 });
        assert_eq!(bits, leaves.map(|leaf| leaf.sum_of(|unit| *unit.mass)).sum::<f32>().to_bits());
    }
}

#[test]
fn a_signed_sum_overflows_only_where_row_order_does() {
    let rows = SoaVec::from(units(LENS[LENS.len() - 1]));
    let last = rows.len() - 1;
    let term = |index: usize| match index {
        0 => -100_i8,
        _ if index >= last - 1 => 100,
        _ => 0,
    };
    assert_eq!(on_any_pool(|| rows.rows().par().enumerate().map(|it| term(it.0)).sum::<i8>()), 100);
}

#[test]
fn mutable_rows_and_zipped_items_each_have_one_turn() {
    for &len in LENS {
        let (mut rows, mut copies) = (SoaVec::from(units(len)), vec![0; len]);
        let chain = rows.rows_mut().enumerate().par().zip(&mut copies);
        chain.for_each(|((index, unit), copy)| (*copy, unit.team) = (*copy + index, unit.team + 1));
        assert!(copies.into_iter().eq(0..len));
        assert!(rows.columns().team.iter().copied().eq(units(len).iter().map(|it| it.team + 1)));
    }
}

#[test]
fn a_panic_leaves_rows_whole_and_drops_what_was_collected() {
    let len = LENS[LENS.len() - 1];
    let (mut rows, shared) = (SoaVec::from(units(len)), Arc::new(()));
    let mut out = vec![Arc::clone(&shared)];
    let clones = rows.rows_mut().par().enumerate().map(|(index, unit)| {
        unit.name = unit.name.clone();
        assert!(index != len - 3);
        Arc::clone(&shared)
    });
    assert!(panics(|| clones.append_to(&mut out)));
    assert!(rows == units(len) && Arc::strong_count(&shared) == 1 + out.len());
}
