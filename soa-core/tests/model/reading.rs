//! The operations that only look.

use soa_core::SoaSlice;

use crate::harness::{Dice, Operation, keys};
use crate::rows::Specimen;
use crate::support::tracked::tick;

type SizeHint = (usize, Option<usize>);

/// The same random walk over any iterator, from both ends.
fn walk<I: DoubleEndedIterator, O>(
    mut items: I,
    Dice([a, b, c]): Dice,
    show: impl Fn(I::Item) -> O,
) -> Vec<(Option<O>, SizeHint)> {
    let step = |turn: usize| {
        let item = match (a >> (2 * turn)) % 4 {
            0 => items.next(),
            1 => items.next_back(),
            2 => items.nth((b >> turn) % 6),
            _ => items.nth_back((c >> turn) % 6),
        };
        (item.map(&show), items.size_hint())
    };
    (0..8).map(step).collect()
}

fn split<T: Specimen>((row, rest): (soa_core::Ref<'_, T>, SoaSlice<'_, T>)) -> (u32, Vec<u32>) {
    (T::key(row), keys(rest))
}

pub(crate) fn operations<T: Specimen>() -> Vec<Operation<T>> {
    vec![
        ("get", |p, d| {
            let (soa, model) = (&p.soa, &p.model);
            let (a, b) = (d.place(model.len() + 1), d.0[1] % (model.len() + 2));
            assert_eq!(soa.get(a).map(T::key), model.get(a).copied());
            assert_eq!(soa.get(a..b).map(keys).as_deref(), model.get(a..b));
            assert_eq!(soa.get(a..=b).map(keys).as_deref(), model.get(a..=b));
            assert_eq!(soa.first().map(T::key), model.first().copied());
            assert_eq!(soa.last().map(T::key), model.last().copied());
            let owned = |(key, rest): (&u32, &[u32])| (*key, rest.to_vec());
            assert_eq!(soa.split_first().map(split), model.split_first().map(owned));
            assert_eq!(soa.split_last().map(split), model.split_last().map(owned));
            let halves = soa.split_at_checked(a).map(|(left, right)| [keys(left), keys(right)]);
            assert_eq!(halves, model.split_at_checked(a).map(|(a, b)| [a.to_vec(), b.to_vec()]));
        }),
        ("iterators", |p, d| {
            let range = d.range(p.model.len());
            let (soa, model, size) = (p.soa.slice(range.clone()), &p.model[range], d.0[2] % 7 + 1);
            let copy = <[u32]>::to_vec;
            assert_eq!(walk(soa.iter(), d, T::key), walk(model.iter(), d, |key| *key));
            assert_eq!(walk(soa.iter_hot(), d, drop), walk(model.iter(), d, drop));
            assert_eq!(walk(soa.chunks(size), d, keys), walk(model.chunks(size), d, copy));
            assert_eq!(
                walk(soa.chunks_exact(size), d, keys),
                walk(model.chunks_exact(size), d, copy)
            );
            assert_eq!(
                keys(soa.chunks_exact(size).remainder()),
                model.chunks_exact(size).remainder()
            );
            assert_eq!(walk(soa.windows(size), d, keys), walk(model.windows(size), d, copy));
            let runs = soa.chunk_by(|a, b| T::key(a) < T::key(b));
            assert_eq!(walk(runs, d, keys), walk(model.chunk_by(|a, b| a < b), d, copy));
        }),
        ("for_each", |p, d| {
            let (len, mut seen) = (p.model.len(), Vec::new());
            let indices = (0..d.count()).filter_map(|turn| (turn * d.0[0]).checked_rem(len));
            p.soa.for_each(|row| seen.push(T::key(row)));
            p.soa.for_each_at(indices.clone(), |row| seen.push(T::key(row)));
            assert!((0..len).chain(indices).map(|index| p.model[index]).eq(seen));
        }),
        ("reductions", |p, d| {
            let range = d.range(p.model.len());
            let (soa, model) = (p.soa.slice(range.clone()), &p.model[range]);
            let key = |row| (tick(), T::key(row)).1;
            let mix = |hash: u32, key: u32| hash.rotate_left(3) ^ key;
            assert_eq!(
                soa.fold(1, |hash, row| mix(hash, key(row))),
                model.iter().copied().fold(1, mix)
            );
            let passing = Vec::from_iter((0..model.len()).filter(|&row| d.passes(model[row])));
            assert_eq!(soa.count(|row| d.test(T::key(row))), passing.len());
            assert_eq!(soa.indices_where(|row| d.test(T::key(row))), passing);
            let sum = model.iter().copied().map(u64::from).sum();
            assert_eq!(soa.sum_of(|row| [key(row).into(), 1]), [sum, model.len() as u64]);
            assert_eq!(soa.min_of(key), model.iter().copied().min());
            assert_eq!(soa.max_of(key), model.iter().copied().max());
            let first_by =
                |rank: fn(u32) -> u32| (0..model.len()).min_by_key(|&row| rank(model[row]));
            assert_eq!(soa.argmin_by_key(|row| key(row) >> 24), first_by(|key| key >> 24));
            assert_eq!(soa.argmax_by_key(|row| key(row) >> 24), first_by(|key| !key >> 24));
        }),
        ("searches", |p, d| {
            assert_eq!(p.soa.is_sorted_by_key(T::key), p.model.is_sorted());
            assert_eq!(
                p.soa.is_sorted_by(|a, b| T::key(a) > T::key(b)),
                p.model.is_sorted_by(|a, b| a > b)
            );
            p.soa.sort_by_key(T::key);
            p.model.sort_unstable();
            let wanted = d.0[0] as u32 % 256;
            let found = p.soa.binary_search_by_key(&wanted, |row| T::key(row) >> 24);
            let expected = p.model.binary_search_by_key(&wanted, |key| key >> 24);
            assert_eq!(found.map(|at| p.model[at] >> 24), expected.map(|_| wanted));
            let point = p.soa.partition_point(|row| T::key(row) >> 24 < wanted);
            assert_eq!(point, p.model.partition_point(|key| key >> 24 < wanted));
        }),
    ]
}
