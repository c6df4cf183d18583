//! Chains, against the same chains on `Iterator`. Every closure counts as user code.

use soa_core::{RowMut, SoaVec};

use crate::harness::{Operation, keys, rows_of};
use crate::rows::Specimen;
use crate::support::tracked::{Tracked, tick};

fn values(tracked: impl IntoIterator<Item = Tracked>) -> Vec<u32> {
    tracked.into_iter().map(|value| value.get()).collect()
}

fn tracked(key: u32) -> Tracked {
    tick();
    Tracked::new(key)
}

pub(crate) fn operations<T: Specimen>() -> Vec<Operation<T>> {
    vec![
        ("chains that reduce", |p, d| {
            let ours = || p.soa.views().map(|row| T::key(row)).filter(|&key| d.test(key));
            let theirs = || p.model.iter().copied().filter(|&key| d.passes(key));
            assert_eq!(ours().count(), theirs().count());
            assert_eq!(ours().map(u64::from).sum::<u64>(), theirs().map(u64::from).sum());
            assert_eq!((ours().min(), ours().max()), (theirs().min(), theirs().max()));
            let mix = |state: u32, key: u32| state.rotate_left(3) ^ key;
            assert_eq!(
                ours().fold(tracked(1), |it, key| tracked(mix(it.get(), key))).get(),
                theirs().fold(1, mix)
            );
            let passing = p.model.iter().enumerate().filter(|(_, key)| d.passes(**key));
            let least = passing.min_by_key(|(_, key)| *key % 7).map(|(index, _)| index);
            assert_eq!(ours().argmin_by_key(|key| key % 7), least);
        }),
        ("chains that stop early", |p, d| {
            let ours = || p.soa.views().map(|row| tracked(T::key(row)));
            let (wanted, theirs) =
                (p.model.get(d.place(p.model.len())).copied(), || p.model.iter());
            let is_wanted = |key: u32| Some(key) == wanted;
            assert_eq!(
                ours().position(|it| is_wanted(it.get())),
                theirs().position(|&it| is_wanted(it))
            );
            assert_eq!(ours().any(|it| d.test(it.get())), theirs().any(|&it| d.passes(it)));
            assert_eq!(ours().all(|it| d.test(it.get())), theirs().all(|&it| d.passes(it)));
            let taken = ours().filter(|it| d.test(it.get())).into_iter().take(d.count());
            let expected = theirs().copied().filter(|&it| d.passes(it)).take(d.count());
            assert_eq!(values(taken), Vec::from_iter(expected));
        }),
        ("chains that collect", |p, d| {
            let passing = Vec::from_iter(p.model.iter().copied().filter(|&key| d.passes(key)));
            let ours = || p.soa.views().map(|row| T::key(row));
            let mut out = vec![tracked(7)];
            ours().filter_map(|key| d.test(key).then(|| tracked(key))).append_to(&mut out);
            assert_eq!(values(out), [&[7], &passing[..]].concat());
            let remake = |key| rows_of::<T>(&[key]).next().unwrap();
            assert_eq!(keys(ours().map(remake).collect::<SoaVec<_>>().as_slice()), p.model);
            let some: SoaVec<T> = ours().filter(|&key| d.test(key)).map(remake).collect();
            assert_eq!(keys(some.as_slice()), passing);
        }),
        ("gather", |p, d| {
            let table = Vec::from_iter(0..d.count() as u32 + 1);
            let place = |key: u32| key % table.len() as u32;
            let found = (p.soa.views().map(|row| tracked(T::key(row))))
                .enumerate()
                .filter(|(_, it)| d.test(it.get()))
                .gather(&table, |(_, it)| place(tracked(it.get()).get()))
                .gather(&table, |(_, first)| [*first as usize, 0])
                .map(|(((index, it), first), second)| (index, it.get(), first, second));
            let passing = p.model.iter().enumerate().filter(|(_, key)| d.passes(**key));
            let expected = passing.map(|(index, &key)| (index, key, place(key), [place(key), 0]));
            assert_eq!(found.collect::<Vec<_>>(), Vec::from_iter(expected));
        }),
        ("rows_mut, zip, filter, gather", |p, d| {
            let new = Vec::from_iter((0..p.model.len()).map(|_| p.fresh()));
            let mut others = SoaVec::from_iter(rows_of::<T>(&new));
            let (zipped, old) = (p.soa.rows_mut().zip(others.rows_mut()), p.model.clone());
            let due = zipped.enumerate().filter(|&(index, _)| d.test(old[index]));
            due.gather(&new, |&(index, _)| index).for_each(|((index, (row, other)), key)| {
                std::mem::swap(row, other);
                tick();
                assert_eq!(key, new[index]);
            });
            let chosen = |swapped: bool| {
                let pairs = old.iter().zip(&new);
                Vec::from_iter(
                    pairs.map(|(&old, &new)| if d.passes(old) == swapped { new } else { old }),
                )
            };
            assert_eq!(keys(others.as_slice()), chosen(false));
            p.model = chosen(true);
        }),
        ("views_mut, for_each_then", |p, d| {
            let new = Vec::from_iter((0..p.model.len()).map(|_| p.fresh()));
            let odd = p.soa.views_mut().zip(new.iter()).filter(|(_, key)| *key % 2 == 1);
            odd.for_each_then(
                |(row, _)| d.test(T::key_mut(&row)),
                |(mut row, &key)| drop(row.replace(T::new(key))),
            );
            for (old, new) in p.model.iter_mut().zip(new) {
                if new % 2 == 1 && d.passes(*old) {
                    *old = new;
                }
            }
        }),
    ]
}
