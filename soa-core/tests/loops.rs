//! The reductions, zips and other fast loops, in every kernel, against plain loops.

mod support;

use std::cell::Cell;
use std::sync::Mutex;

use soa_core::Kernel;
use soa_core::prelude::*;
use support::{panic_message, panics};

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Sample {
    value: f32,
    weight: u8,
}

/// Values of very different sizes, so that any change of order changes a sum.
fn samples(len: usize) -> Vec<Sample> {
    let sample = |index: usize| {
        let hash = (index as u32).wrapping_mul(0x9e37_79b9);
        let value = (hash.cast_signed() >> 8) as f32 / (1 << (hash % 23)) as f32;
        Sample { value, weight: (hash >> 13) as u8 }
    };
    (0..len).map(sample).collect()
}

/// Runs `test` in each kernel, on lengths around each block size.
fn everywhere(test: impl Fn(Vec<Sample>, SoaVec<Sample>)) {
    static FORCING: Mutex<()> = Mutex::new(());
    let _alone = FORCING.lock();
    let lens = [0, 1, 17, 65, 97, 15, 16, 63, 64, 96, 255, 256, 257, 1000, 4096, 4200];
    for kernel in Kernel::supported() {
        kernel.force();
        for len in lens.into_iter().take(if cfg!(miri) { 5 } else { lens.len() }) {
            test(samples(len), samples(len).into());
        }
    }
}

#[test]
fn a_float_sum_has_the_documented_order() {
    everywhere(|plain, rows| {
        let mut partial = vec![-0.0_f32; 64];
        plain.iter().enumerate().for_each(|(index, row)| partial[index % 64] += row.value);
        while partial.len() > 1 {
            let upper = partial.split_off(partial.len() / 2);
            partial.iter_mut().zip(upper).for_each(|(sum, upper)| *sum += upper);
        }
        assert_eq!(rows.sum_of(|row| *row.value).to_bits(), partial[0].to_bits());
        assert_eq!(rows.sum_of(|row| [[0.0, *row.value]])[0][1].to_bits(), partial[0].to_bits());
        let in_order = plain.iter().fold(0.0, |sum, row| sum + row.value);
        assert_eq!(rows.fold(0.0, |sum, row| sum + row.value).to_bits(), in_order.to_bits());
    });
}

#[test]
fn an_integer_sum_overflows_where_std_s_does() {
    fn outcome<S>(sum: impl FnOnce() -> S) -> Option<S> {
        let mut total = None;
        panics(|| total = Some(sum()));
        total
    }

    everywhere(|plain, rows| {
        let expected = outcome(|| plain.iter().map(|row| row.weight).sum::<u8>());
        assert_eq!(outcome(|| rows.sum_of(|row| *row.weight)), expected);
        assert_eq!(outcome(|| rows.sum_of(|row| [0, *row.weight])[1]), expected);
        assert_eq!(outcome(|| rows.rows().map(|row| row.weight).sum::<u8>()), expected);
        // In row order this never overflows, and in 64 lanes it would.
        let swing = |index: usize| if index.is_multiple_of(2) { 100_i8 } else { -100 };
        let total = rows.views().enumerate().map(|(index, _)| swing(index)).sum::<i8>();
        assert_eq!(total, (0..plain.len()).map(swing).sum());
    });
}

#[test]
fn extremes_pass_over_nans() {
    everywhere(|plain, rows| {
        for threshold in [0, 128, 255, 256] {
            let key =
                |row: Sample| if u16::from(row.weight) < threshold { f32::NAN } else { row.value };
            let keys = || plain.iter().copied().map(key);
            let found =
                [rows.min_of(|row| key(row.to_row())), rows.max_of(|row| key(row.to_row()))];
            let [least, most] = [keys().reduce(f32::min), keys().reduce(f32::max)];
            assert_eq!(format!("{found:?}"), format!("{:?}", [least, most]));
            assert_eq!(
                rows.argmin_by_key(|row| key(row.to_row())),
                keys().position(|it| Some(it) == least)
            );
            assert_eq!(
                rows.argmax_by_key(|row| key(row.to_row())),
                keys().position(|it| Some(it) == most)
            );
        }
    });
}

#[test]
fn reading_loops_ask_about_each_row_once_in_order() {
    everywhere(|plain, rows| {
        let calls = Cell::new(0);
        let ask = |row: SampleRef<'_>| {
            assert_eq!(row.to_row(), plain[calls.replace(calls.get() + 1) % plain.len()]);
            *row.weight
        };
        let heavy = Vec::from_iter((0..plain.len()).filter(|&row| plain[row].weight > 200));
        assert_eq!(rows.count(|row| ask(row) > 200), heavy.len());
        assert_eq!(rows.indices_where(|row| ask(row) > 200), heavy);
        assert_eq!(rows.max_of(ask), plain.iter().map(|row| row.weight).max());
        assert_eq!(rows.argmin_by_key(ask), (0..plain.len()).min_by_key(|&row| plain[row].weight));
        assert_eq!(calls.get(), 4 * plain.len());
    });
}

#[test]
fn a_key_may_borrow_from_its_row() {
    #[derive(Soa)]
    struct Name(String);

    let names = SoaVec::from(["b", "a", "c"].map(|name| Name(name.into())));
    assert_eq!(names.argmin_by_key(|name| name.0.as_str()), Some(1));
    assert_eq!(names.fold("", |most, name| most.max(name.0)), "c");
}

#[test]
fn a_zip_reads_and_writes_each_kind_of_sequence() {
    everywhere(|plain, mut rows| {
        let (len, source) = (plain.len(), rows.clone());
        let (mut copies, mut indices) =
            (soa_vec![Sample { value: 0.0, weight: 0 }; len], vec![0; len]);
        rows.update_zip((5..5 + len, &mut indices[..], &plain[..]), |row, (index, slot, old)| {
            if old.weight > 99 {
                (*slot, row.value) = (index, -old.value);
            }
        });
        rows.for_each_zip_mut((copies.as_mut_slice(), &source), |row, (copy, old)| {
            (*copy.value, *copy.weight) = (*row.value, *old.weight);
        });
        let flipped = |row: &Sample| Sample {
            value: if row.weight > 99 { -row.value } else { row.value },
            ..*row
        };
        assert!(rows == Vec::from_iter(plain.iter().map(flipped)) && copies == rows);
        assert!((0..len).map(|row| if plain[row].weight > 99 { row + 5 } else { 0 }).eq(indices));
    });
}

#[test]
fn a_zip_of_another_length_panics_before_any_change() {
    let (mut rows, mut items) = (SoaVec::from(samples(3)), [0; 3]);
    let message = panic_message(|| {
        rows.update_zip((&mut items, 0..3, &[1, 2]), |row, (item, ..)| {
            (row.weight, *item) = (1, 1)
        });
    });
    assert_eq!(message, "cannot zip 3 rows with 2 items");
    assert!(panics(|| rows.for_each_zip_mut(0..4, |row, _| *row.weight = 1)));
    assert!(rows == samples(3) && items == [0; 3]);
}

#[test]
fn a_zipped_cell_is_the_real_one() {
    let (mut rows, cells) = (SoaVec::from(samples(70)), vec![Cell::new(0); 70]);
    rows.update_zip((&cells, 0..70), |row, (cell, index)| {
        cells[index].set(7);
        row.weight = cell.replace(9);
    });
    assert!(rows.columns().weight == [7; 70] && cells == vec![Cell::new(9); 70]);
}

#[test]
fn a_panic_keeps_what_a_zip_has_written() {
    let (mut rows, mut items) = (SoaVec::from(samples(3)), [0; 3]);
    assert!(panics(|| rows.update_zip((&mut items, 0..3), |row, (item, index)| {
        (row.weight, *item) = (1, 1);
        assert!(index != 1);
    })));
    assert_eq!((items, &rows.columns().weight[..2]), ([1, 1, 0], &[1, 1][..]));
}

#[test]
fn rare_work_runs_in_row_order() {
    everywhere(|mut plain, mut rows| {
        let step = |row: &mut Sample| {
            row.weight = row.weight.wrapping_add(1);
            row.weight < 9
        };
        let respawn = |row: &mut Sample, turn: &mut f32| (row.value, *turn) = (*turn, *turn + 1.0);
        let (mut ours, mut theirs) = (0.0, 0.0);
        rows.update_then(step, |row| respawn(row, &mut ours));
        plain.iter_mut().for_each(|row| {
            if step(row) {
                respawn(row, &mut theirs)
            }
        });
        assert_eq!(rows, plain);
    });
}

#[test]
fn update_against_equals_the_double_loop() {
    everywhere(|mut plain, mut rows| {
        let meet = |row: &mut Sample, other: &Sample| {
            if other.weight > row.weight {
                row.value = row.value * 0.9 + other.value;
            }
        };
        let others = samples(19);
        rows.update_against(SoaVec::from(others.clone()).as_slice(), meet);
        plain.iter_mut().for_each(|row| others.iter().for_each(|other| meet(row, other)));
        assert_eq!(rows, plain);
    });
}

#[test]
fn update_retain_equals_retain_mut_even_after_a_panic() {
    everywhere(|plain, rows| {
        for fatal in [plain.len() * 9 / 10, usize::MAX] {
            let stepper = || {
                let mut turns = 0..;
                move |row: &mut Sample| {
                    row.value += 1.0;
                    assert!(turns.next() != Some(fatal));
                    row.weight > 60
                }
            };
            let (mut plain, mut rows) = (plain.clone(), rows.clone());
            assert_eq!(
                panics(|| rows.update_retain(stepper())),
                panics(|| plain.retain_mut(stepper()))
            );
            assert_eq!(rows, plain);
        }
    });
}

#[test]
fn retain_unordered_fills_each_gap_from_the_end_and_asks_once() {
    #[derive(Soa, Clone, Copy)]
    struct Number(u32);

    for (len, period) in [(0, 2), (40, 1), (513, 2), (1300, 3), (1300, 97)] {
        for keeps_few in [false, true] {
            let keep = |number: u32| (number * 7).is_multiple_of(period) == keeps_few;
            let (mut expected, mut index) = (Vec::from_iter(0..len), 0);
            while let Some(&number) = expected.get(index) {
                if keep(number) { index += 1 } else { _ = expected.swap_remove(index) }
            }
            let (mut rows, mut asked) = (SoaVec::from_iter((0..len).map(Number)), Vec::new());
            rows.retain_unordered(|row| (asked.push(*row.0), keep(*row.0)).1);
            asked.sort_unstable();
            assert_eq!(rows.columns().0, expected);
            assert!(asked.into_iter().eq(0..len));
        }
    }
}
