//! The operations that copy or compare rows.

use soa_core::SoaVec;

use crate::harness::{Operation, keys, rows_of};
use crate::rows::Cloned;

pub(crate) fn operations<T: Cloned>() -> Vec<Operation<T>> {
    vec![
        ("clone", |p, _| {
            let copy = p.soa.clone();
            assert_eq!(keys(copy.as_slice()), p.model);
            assert!(copy == p.soa);
        }),
        ("clone_from", |p, d| {
            let new = p.many(d.count());
            p.soa.clone_from(&rows_of(&new).collect());
            p.model = new;
        }),
        ("to_vec", |p, _| {
            let rows = p.soa.to_vec();
            assert!(p.soa == rows && rows.into_iter().map(T::into_key).eq(p.model.iter().copied()));
        }),
        ("resize", |p, d| {
            let (len, key) = (d.place(p.model.len()) + d.count() / 2, p.fresh());
            p.soa.resize(len, T::new(key));
            p.model.resize(len, key);
        }),
        ("fill", |p, d| {
            let (range, key) = (d.range(p.model.len()), p.fresh());
            p.soa.slice_mut(range.clone()).fill(T::new(key));
            p.model[range].fill(key);
        }),
        ("extend_from_slice", |p, d| {
            let new = p.many(d.count());
            p.soa.extend_from_slice(&Vec::from_iter(rows_of(&new)));
            p.model.extend(new);
        }),
        ("extend_from_soa_slice", |p, d| {
            let new = p.many(d.count());
            let range = d.range(new.len());
            p.soa.extend_from_soa_slice(SoaVec::from_iter(rows_of(&new)).slice(range.clone()));
            p.model.extend(&new[range]);
        }),
        ("extend_from_within", |p, d| {
            let range = d.range(p.model.len());
            p.soa.extend_from_within(range.clone());
            p.model.extend_from_within(range);
        }),
        ("dedup", |p, _| {
            p.soa.dedup();
            p.model.dedup();
        }),
        ("contains", |p, d| {
            let key = p.model.get(d.place(p.model.len())).copied().unwrap_or(T::stored(1));
            assert_eq!(p.soa.contains(&T::new(key)), p.model.contains(&key));
        }),
    ]
}
