//! The operations that change or move rows in place, each on a random range.

use soa_core::{Mut, RowMut, SoaSliceMut, SoaVec};

use crate::harness::{Dice, Operation, Pair, keys, rows_of};
use crate::rows::Specimen;
use crate::support::tracked::tick;

fn part<T: Specimen>(p: &mut Pair<T>, d: Dice) -> (SoaSliceMut<'_, T>, &mut [u32], Dice) {
    let range = if d.0[2].is_multiple_of(2) { 0..p.model.len() } else { d.range(p.model.len()) };
    (p.soa.slice_mut(range.clone()), &mut p.model[range], Dice(d.0.map(|roll| roll / 7)))
}

fn next<T: Specimen>(key: u32) -> u32 {
    T::stored(key.wrapping_mul(5).wrapping_add(1))
}

fn bump<T: Specimen>(mut row: Mut<'_, T>) {
    row.replace(T::new(next::<T>(T::key_mut(&row))));
    tick();
}

fn bump_value<T: Specimen>(row: &mut T) {
    *row = T::new(next::<T>(std::mem::replace(row, T::new(0)).into_key()));
    tick();
}

pub(crate) fn key_of<T: Specimen>(row: &mut T) -> u32 {
    let key = std::mem::replace(row, T::new(0)).into_key();
    *row = T::new(key);
    key
}

fn bump_keys<T: Specimen>(keys: &mut [u32]) {
    keys.iter_mut().for_each(|key| *key = next::<T>(*key));
}

/// Few distinct values, so that stability shows.
fn coarse(key: u32) -> u32 {
    tick();
    key >> 28
}

/// Makes an operation of a body that takes a range of the container and of the model.
macro_rules! on_part {
    ($($name:literal |$soa:ident, $model:ident, $dice:pat_param| $body:expr;)*) => {
        vec![$(($name, |pair, dice| {
            #[allow(unused_mut)]
            let (mut $soa, $model, $dice) = part(pair, dice);
            $body
        })),*]
    };
}

pub(crate) fn operations<T: Specimen>() -> Vec<Operation<T>> {
    let mut all: Vec<Operation<T>> = on_part! {
        "iter_mut" |soa, model, _| {
            soa.iter_mut().rev().for_each(bump::<T>);
            bump_keys::<T>(model)
        };
        "for_each_mut" |soa, model, _| { soa.for_each_mut(bump::<T>); bump_keys::<T>(model) };
        "update" |soa, model, _| { soa.update(bump_value); bump_keys::<T>(model) };
        "update_zip" |soa, model, d| {
            let (mut others, mut old) = (SoaVec::from_iter(rows_of::<T>(model)), vec![0; model.len()]);
            soa.update_zip((&mut others, &mut old, d.0[0]..d.0[0] + model.len()), |row, (other, old, index)| {
                *old = T::key_mut(&other) ^ index as u32;
                bump::<T>(other);
                bump_value(row);
            });
            assert!(model.iter().zip(d.0[0] as u32..).map(|(key, index)| key ^ index).eq(old));
            bump_keys::<T>(model);
            assert_eq!(keys(others.as_slice()), model);
        };
        "for_each_zip_mut" |soa, model, _| {
            let others = SoaVec::from_iter(rows_of::<T>(model));
            soa.for_each_zip_mut((others.as_slice(), &*model), |row, (other, &key)| {
                assert_eq!([T::key_mut(&row), T::key(other)], [key; 2]);
                bump::<T>(row);
            });
            bump_keys::<T>(model)
        };
        "update_then" |soa, model, d| {
            let mut due = Vec::new();
            soa.update_then(
                |row| { bump_value(row); d.test(key_of(row)) },
                |row| { due.push(key_of(row)); bump_value(row) },
            );
            bump_keys::<T>(model);
            assert!(model.iter().copied().filter(|&key| d.passes(key)).eq(due));
            model.iter_mut().filter(|key| d.passes(**key)).for_each(|key| *key = next::<T>(*key));
        };
        "update_against" |soa, model, d| {
            let others = SoaVec::from_iter((0..d.0[0] as u32 % 3).map(|salt| [salt]));
            soa.update_against(others.as_slice(), |row, [salt]| {
                *row = T::new(key_of(row) ^ salt);
                bump_value(row);
            });
            for [salt] in others {
                model.iter_mut().for_each(|key| *key = next::<T>(T::stored(*key ^ salt)));
            }
        };
        "sort_by_float_key" |soa, model, _| {
            soa.sort_by_float_key(|row| f32::from_bits(coarse(T::key(row)) << 28));
            model.sort_by(|a, b| f32::from_bits(a >> 28 << 28).total_cmp(&f32::from_bits(b >> 28 << 28)));
        };
        "for_each_at_mut" |soa, model, d| {
            let len = model.len();
            let indices = (0..d.count()).filter_map(|turn| (turn * turn + d.0[0]).checked_rem(len));
            soa.for_each_at_mut(indices.clone(), bump::<T>);
            indices.for_each(|index| bump_keys::<T>(&mut model[index..=index]));
        };
        "single rows" |soa, model, d| if let Some((a, b)) = d.indices(model.len()) {
            soa.update_at(a, bump_value);
            bump::<T>(soa.get_mut(b).unwrap());
            bump::<T>(soa.first_mut().unwrap());
            bump::<T>(soa.last_mut().unwrap());
            bump::<T>(soa.split_first_mut().unwrap().0);
            bump::<T>(soa.split_last_mut().unwrap().0);
            for index in [a, b, 0, model.len() - 1, 0, model.len() - 1] {
                bump_keys::<T>(&mut model[index..=index]);
            }
        };
        "replace" |soa, model, d| if let Some((index, key)) = d.indices(model.len()) {
            assert_eq!(soa.replace(index, T::new(key as u32)).into_key(), model[index]);
            model[index] = T::stored(key as u32);
        };
        "swap" |soa, model, d| if let Some((a, b)) = d.indices(model.len()) {
            soa.swap(a, b);
            model.swap(a, b);
        };
        "pairs" |soa, model, d| if let Some((a, b)) = d.indices(model.len()) {
            match soa.get_disjoint_mut([a, b]) {
                Ok([mut a, mut b]) => a.swap(&mut b),
                Err(error) => return assert_eq!(Some(error), model.get_disjoint_mut([a, b]).err()),
            }
            soa.update_pair(a, b, |a, _| bump_value(a));
            model.swap(a, b);
            bump_keys::<T>(&mut model[a..=a]);
        };
        "swap_with_slice" |soa, model, _| {
            let (half, odd) = (model.len() / 2, model.len() % 2);
            let (mut left, right) = soa.split_at_mut(half);
            left.swap_with_slice(right.into_slice(odd..));
            let (left, right) = model.split_at_mut(half);
            left.swap_with_slice(&mut right[odd..]);
        };
        "reverse" |soa, model, _| { soa.reverse(); model.reverse() };
        "rotate_left" |soa, model, d| {
            soa.rotate_left(d.place(model.len()));
            model.rotate_left(d.place(model.len()))
        };
        "rotate_right" |soa, model, d| {
            soa.rotate_right(d.place(model.len()));
            model.rotate_right(d.place(model.len()))
        };
        "fill_with" |soa, model, _| {
            soa.fill_with(|| rows_of(&[7]).next().unwrap());
            model.fill(T::stored(7))
        };
        "mutable chunks" |soa, model, d| {
            let size = d.count() + 1;
            soa.chunks_mut(size).rev().step_by(2).for_each(|mut chunk| chunk.reverse());
            soa.chunks_exact_mut(size).step_by(3).for_each(|mut chunk| chunk.rotate_left(1));
            soa.chunks_exact_mut(size).into_remainder().reverse();
            soa.chunk_by_mut(|a, b| T::key(a) < T::key(b)).for_each(|mut run| run.reverse());
            model.chunks_mut(size).rev().step_by(2).for_each(<[u32]>::reverse);
            model.chunks_exact_mut(size).step_by(3).for_each(|chunk| chunk.rotate_left(1));
            model.chunks_exact_mut(size).into_remainder().reverse();
            model.chunk_by_mut(|a, b| a < b).for_each(<[u32]>::reverse);
        };
        "argsort and permute" |soa, model, _| {
            let order = soa.argsort_by_key(|row| coarse(T::key(row)));
            assert_eq!(order, soa.argsort_by(|a, b| coarse(T::key(a)).cmp(&coarse(T::key(b)))));
            soa.permute(&order);
            model.sort_by_key(|key| key >> 28);
        };
        "sort_by" |soa, model, _| {
            soa.sort_by(|a, b| coarse(T::key(b)).cmp(&coarse(T::key(a))));
            model.sort_by_key(|key| !key >> 28);
        };
        "sort_by_key" |soa, model, _| {
            soa.sort_by_key(|row| coarse(T::key(row)));
            model.sort_by_key(|key| key >> 28)
        };
        "sort_by_cached_key" |soa, model, _| {
            soa.sort_by_cached_key(|row| T::key(row) % 7);
            model.sort_by_key(|key| key % 7)
        };
        "sort_unstable_by" |soa, model, _| {
            soa.sort_unstable_by(|a, b| (tick(), T::key(a)).cmp(&((), T::key(b))));
            model.sort_unstable();
        };
        "sort_unstable_by_key" |soa, model, _| {
            soa.sort_unstable_by_key(|row| (tick(), T::key(row)));
            model.sort_unstable()
        };
        "select_nth_unstable" |soa, model, d| if let Some((index, way)) = d.indices(model.len()) {
            let (before, chosen, after) = match way % 2 {
                0 => soa.select_nth_unstable_by_key(index, |row| (tick(), T::key(row))),
                _ => soa.select_nth_unstable_by(
                    index, |a, b| (tick(), T::key(a)).cmp(&((), T::key(b)))
                ),
            };
            let (mut before, mut after) = (keys(before.as_slice()), keys(after.as_slice()));
            before.sort_unstable();
            after.sort_unstable();
            model.sort_unstable();
            assert_eq!([before, vec![T::key(chosen.into_ref())], after].concat(), model);
            model.copy_from_slice(&keys(soa.as_slice()));
        };
    };
    all.push(("update, on the container", |p, _| {
        SoaVec::update(&mut p.soa, bump_value);
        bump_keys::<T>(&mut p.model);
    }));
    all
}
