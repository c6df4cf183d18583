//! The operations that change the length or the capacity.

use soa_core::{RowMut, SoaVec};

use crate::harness::{Dice, Operation, keys, rows_of};
use crate::rewriting::key_of;
use crate::rows::Specimen;
use crate::support::Lying;
use crate::support::allocator::refusing_after;
use crate::support::tracked::tick;

/// Takes some items from each end.
fn nibble<I: DoubleEndedIterator + ExactSizeIterator>(
    mut items: I,
    dice: Dice,
    key: fn(I::Item) -> u32,
) -> ([Option<u32>; 3], Option<u32>, usize) {
    let [a, b, _] = dice.0;
    let taken = [items.next().map(key), items.nth(a % 5).map(key), items.nth_back(b % 5).map(key)];
    (taken, items.next_back().map(key), items.len())
}

macro_rules! same_nibbles {
    ($soa:expr, $model:expr, $dice:expr) => {
        assert_eq!(nibble($soa, $dice, T::into_key), nibble($model, $dice, |key| key))
    };
}

pub(crate) fn operations<T: Specimen>() -> Vec<Operation<T>> {
    vec![
        ("push", |p, _| {
            let key = p.fresh();
            p.soa.push(T::new(key));
            p.model.push(key);
        }),
        ("pop", |p, _| assert_eq!(p.soa.pop().map(T::into_key), p.model.pop())),
        ("pop_if", |p, d| {
            let popped = p.soa.pop_if(|row| d.test(T::key_mut(&row))).map(T::into_key);
            assert_eq!(popped, p.model.pop_if(|key| d.test(*key)));
        }),
        ("insert", |p, d| {
            let (index, key) = (d.place(p.model.len()), p.fresh());
            p.soa.insert(index, T::new(key));
            p.model.insert(index, key);
        }),
        ("remove", |p, d| {
            if let Some((index, _)) = d.indices(p.model.len()) {
                assert_eq!(p.soa.remove(index).into_key(), p.model.remove(index));
            }
        }),
        ("swap_remove", |p, d| {
            if let Some((index, _)) = d.indices(p.model.len()) {
                assert_eq!(p.soa.swap_remove(index).into_key(), p.model.swap_remove(index));
            }
        }),
        ("truncate or clear", |p, d| {
            let len = if d.0[1].is_multiple_of(4) { 0 } else { d.place(p.model.len() + 2) };
            if len == 0 {
                p.soa.clear()
            } else {
                p.soa.truncate(len)
            }
            p.model.truncate(len);
        }),
        ("extend", |p, d| {
            let new = p.many(d.count());
            p.soa.extend(Lying(rows_of::<T>(&new), (d.0[0] % 12, Some(d.0[1] % 12))));
            p.model.extend(new);
        }),
        ("append", |p, d| {
            let new = p.many(d.count());
            let mut other: SoaVec<T> = rows_of(&new).collect();
            p.soa.append(&mut other);
            assert!(other.is_empty());
            p.model.extend(new);
        }),
        ("resize_with", |p, d| {
            let (len, key) = (d.place(p.model.len()) + d.count() / 2, p.fresh());
            p.soa.resize_with(len, || rows_of(&[key]).next().unwrap());
            p.model.resize(len, key);
        }),
        ("split_off", |p, d| {
            let at = d.place(p.model.len());
            assert_eq!(keys(p.soa.split_off(at).as_slice()), p.model.split_off(at));
        }),
        ("drain", |p, d| {
            let range = d.range(p.model.len());
            same_nibbles!(p.soa.drain(range.clone()), p.model.drain(range), d);
        }),
        ("splice", |p, d| {
            let (range, new) = (d.range(p.model.len()), p.many(d.count()));
            let rows = Lying(rows_of(&new), (d.0[0] % 12, None));
            same_nibbles!(p.soa.splice(range.clone(), rows), p.model.splice(range, new.clone()), d);
        }),
        ("into_iter", |p, d| {
            let at = d.place(p.model.len());
            same_nibbles!(p.soa.split_off(at).into_iter(), p.model.split_off(at).into_iter(), d);
        }),
        ("through Vec", |p, _| p.soa = Vec::from(std::mem::take(&mut p.soa)).into()),
        ("extract_if", |p, d| {
            let range = d.range(p.model.len());
            let rows = p.soa.extract_if(range.clone(), |row| d.test(T::key_mut(&row)));
            let found = Vec::from_iter(rows.take(d.count()).map(T::into_key));
            assert!(p.model.extract_if(range, |key| d.test(*key)).take(d.count()).eq(found));
        }),
        ("retain", |p, d| {
            p.soa.retain(|row| d.test(T::key(row)));
            p.model.retain(|&key| d.test(key));
        }),
        ("retain_mut", |p, d| {
            p.soa
                .retain_mut(|mut row| d.test(row.replace(T::new(T::key_mut(&row) / 2)).into_key()));
            p.model.retain_mut(|key| d.test(std::mem::replace(key, *key / 2)));
        }),
        ("update_retain", |p, d| {
            p.soa.update_retain(|row| {
                let key = key_of(row);
                *row = T::new(key / 2);
                d.test(key)
            });
            p.model.retain_mut(|key| d.test(std::mem::replace(key, *key / 2)));
        }),
        ("retain_unordered", |p, d| {
            p.soa.retain_unordered(|row| d.test(T::key(row)));
            let mut index = 0;
            while let Some(&key) = p.model.get(index) {
                if d.test(key) { index += 1 } else { _ = p.model.swap_remove(index) }
            }
        }),
        ("dedup_by", |p, d| {
            p.soa.dedup_by(|a, b| !d.test(T::key_mut(&a).wrapping_sub(T::key_mut(&b) / 3)));
            p.model.dedup_by(|a, b| !d.test(a.wrapping_sub(*b / 3)));
        }),
        ("dedup_by_key", |p, _| {
            p.soa.dedup_by_key(|row| (tick(), T::key_mut(&row) % 5));
            p.model.dedup_by_key(|key| *key % 5);
        }),
        ("reserve", |p, d| {
            if d.0[0].is_multiple_of(2) {
                p.soa.reserve(d.count())
            } else {
                p.soa.reserve_exact(d.count())
            }
            assert!(p.soa.capacity() >= p.model.len() + d.count());
        }),
        ("try_reserve", |p, d| {
            let before = p.soa.capacity();
            let more = (before - p.model.len()).min(2000) + d.count();
            let outcome = refusing_after(d.0[0] as u32 % 3, || match d.0[1] % 2 {
                0 => p.soa.try_reserve(more),
                _ => p.soa.try_reserve_exact(more),
            });
            match outcome {
                Ok(()) => assert!(p.soa.capacity() >= p.model.len() + more),
                Err(_) => assert_eq!(p.soa.capacity(), before),
            }
        }),
        ("shrink", |p, d| {
            let before = p.soa.capacity();
            refusing_after(d.0[0] as u32 % 6, || match d.0[1] % 2 {
                0 => p.soa.shrink_to_fit(),
                _ => p.soa.shrink_to(d.count()),
            });
            assert!(p.soa.capacity() <= before);
        }),
    ]
}
