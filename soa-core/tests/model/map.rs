//! Random sequences on a `SoaMap` and on a `DenseSlotMap` of the rows' values.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use proptest::prelude::*;
use slotmap::{DefaultKey, DenseSlotMap, Key};
use soa_core::{RowMut, SoaMap};

use crate::harness::{Dice, runner};
use crate::rows::{Aliased, Cloned, Empty, Mixed, Plain};
use crate::support::tracked::{Blown, live, set_fuse, tick};

/// A row's key in each map. The two agree until the maps free their slots in different orders.
#[derive(Clone, Copy, Default)]
struct Keys {
    ours: DefaultKey,
    theirs: DefaultKey,
}

struct Maps<T: Cloned> {
    soa: SoaMap<T>,
    model: DenseSlotMap<DefaultKey, u32>,
    /// Every key that was issued, so many are stale.
    issued: Vec<Keys>,
}

type Operation<T> = (&'static str, fn(&mut Maps<T>, Dice));

fn value<T: Cloned>(dice: Dice) -> u32 {
    T::stored(dice.0[1] as u32)
}

fn made<T: Cloned>(value: u32) -> T {
    tick();
    T::new(value)
}

impl<T: Cloned> Maps<T> {
    fn pick(&self, die: usize) -> Keys {
        self.issued.get(die % (self.issued.len() + 1)).copied().unwrap_or_default()
    }

    fn issue(&mut self, ours: DefaultKey, value: u32) {
        assert!(!ours.is_null() && self.issued.iter().all(|keys| keys.ours != ours));
        self.issued.push(Keys { ours, theirs: self.model.insert(value) });
    }

    fn step(&mut self, (name, operation): Operation<T>, dice: Dice, fuse: Option<u32>) {
        set_fuse(fuse);
        let outcome = catch_unwind(AssertUnwindSafe(|| operation(self, dice)));
        set_fuse(None);
        match outcome {
            Ok(()) => {}
            // Rows may have gone, but each that is left must still have its key and its value.
            Err(payload) if payload.is::<Blown>() => {
                if ["retain", "update_retain", "remove", "clear", "drain"].contains(&name) {
                    let gone = self.issued.iter().filter(|keys| !self.soa.contains_key(keys.ours));
                    gone.for_each(|keys| _ = self.model.remove(keys.theirs));
                }
            }
            Err(payload) => resume_unwind(payload),
        }
        assert_eq!(self.soa.len(), self.model.len(), "after {name}");
        assert_eq!(live(), self.model.len() * T::TRACKED, "values leaked or died in {name}");
        for &Keys { ours, theirs } in &self.issued {
            let expected = self.model.get(theirs).copied();
            assert_eq!(self.soa.get(ours).map(T::key), expected, "after {name}");
        }
        for (index, (key, row)) in self.soa.iter().enumerate() {
            assert_eq!(self.soa.index_of(key), Some(index), "after {name}");
            assert_eq!(T::key(row), T::key(self.soa.as_slice().at(index)));
        }
    }
}

fn adding<T: Cloned>() -> Vec<Operation<T>> {
    vec![
        ("insert", |maps, dice| {
            for offset in 0..dice.count().min(if cfg!(miri) { 3 } else { 90 }) {
                let value = T::stored((dice.0[1] + offset) as u32);
                let key = maps.soa.insert(made(value));
                maps.issue(key, value);
            }
        }),
        ("try_insert_with_key", |maps, dice| {
            let mut offered = None;
            let outcome = maps.soa.try_insert_with_key(|key| {
                offered = Some(key);
                dice.test(1).then(|| made(value::<T>(dice))).ok_or(())
            });
            assert_eq!(outcome.ok(), offered.filter(|_| dice.passes(1)));
            outcome.into_iter().for_each(|key| maps.issue(key, value::<T>(dice)));
        }),
        ("detach and reattach", |maps, dice| {
            let Keys { ours, theirs } = maps.pick(dice.0[0]);
            let Some(row) = maps.soa.detach(ours) else {
                return assert!(!maps.model.contains_key(theirs));
            };
            assert!(maps.soa.get(ours).is_none() && maps.soa.len() + 1 == maps.model.len());
            maps.soa.reattach(ours, row);
        }),
        ("reserve", |maps, dice| {
            maps.soa.try_reserve(dice.count()).unwrap();
            assert!(maps.soa.try_reserve(usize::MAX / 2).is_err());
            assert!(maps.soa.capacity() >= maps.soa.len() + dice.count());
        }),
        ("clone", |maps, _| maps.soa = maps.soa.clone()),
    ]
}

fn removing<T: Cloned>() -> Vec<Operation<T>> {
    vec![
        ("remove", |maps, dice| {
            let Keys { ours, theirs } = maps.pick(dice.0[0]);
            assert_eq!(maps.soa.remove(ours).map(T::into_key), maps.model.remove(theirs));
        }),
        ("retain", |maps, dice| {
            maps.soa.retain(|_, row| dice.test(T::key_mut(&row)));
            maps.model.retain(|_, value| dice.passes(*value));
        }),
        ("update_retain", |maps, dice| {
            maps.soa.update_retain(|row| dice.test(row.clone().into_key()));
            maps.model.retain(|_, value| dice.passes(*value));
        }),
        ("clear", |maps, dice| {
            if dice.0[0].is_multiple_of(4) {
                maps.soa.clear();
                maps.model.clear();
            }
        }),
        ("drain", |maps, dice| {
            if dice.0[0].is_multiple_of(4) {
                for (key, row) in maps.soa.drain().take(dice.count()) {
                    let keys = maps.issued.iter().find(|keys| keys.ours == key).unwrap();
                    assert_eq!(Some(row.into_key()), maps.model.remove(keys.theirs));
                }
                maps.model.clear();
            }
        }),
    ]
}

fn changing<T: Cloned>() -> Vec<Operation<T>> {
    vec![
        ("get_mut", |maps, dice| {
            let (keys, value) = (maps.pick(dice.0[0]), value::<T>(dice));
            let old = maps.soa.get_mut(keys.ours).map(|mut row| row.replace(T::new(value)));
            let expected = maps.model.get_mut(keys.theirs).map(|it| std::mem::replace(it, value));
            assert_eq!(old.map(T::into_key), expected);
        }),
        ("update_at", |maps, dice| {
            let Keys { ours, theirs } = maps.pick(dice.0[0]);
            let found = maps.soa.update_at(ours, |row| row.clone().into_key());
            assert_eq!(found, maps.model.get(theirs).copied());
        }),
        ("update_pair", |maps, dice| {
            let (a, b) = (maps.pick(dice.0[0]), maps.pick(dice.0[1]));
            let swapped = maps.soa.update_pair(a.ours, b.ours, |a, b| {
                tick();
                std::mem::swap(a, b);
            });
            let values = maps.model.get_disjoint_mut([a.theirs, b.theirs]);
            assert_eq!(swapped, values.map(|[a, b]| std::mem::swap(a, b)));
        }),
        ("get_disjoint_mut", |maps, dice| {
            let keys = dice.0.map(|die| maps.pick(die));
            let rows = maps.soa.get_disjoint_mut(keys.map(|it| it.ours));
            let values = maps.model.get_disjoint_mut(keys.map(|it| it.theirs));
            let found = rows.map(|rows| rows.map(|row| T::key_mut(&row)));
            assert_eq!(found, values.map(|values| values.map(|it| *it)));
        }),
        ("update", |maps, _| maps.soa.update(|row| *row = row.clone())),
        ("for_each_mut", |maps, _| {
            maps.soa.for_each_mut(|mut row| drop(row.replace(made(T::key_mut(&row)))));
        }),
        ("sort_by", |maps, _| {
            maps.soa.sort_by(|a, b| {
                tick();
                T::key(b).cmp(&T::key(a))
            });
            assert!(maps.soa.values().map(T::key).is_sorted_by(|a, b| a >= b));
        }),
        ("sort_by_key", |maps, dice| {
            maps.soa.sort_by_key(|row| dice.test(T::key(row)));
            assert!(maps.soa.values().is_sorted_by_key(|row| dice.passes(T::key(row))));
        }),
    ]
}

fn run<T: Cloned>(more: &[Operation<T>]) {
    let operations = [&adding(), &adding()[..1], &removing(), &changing(), more].concat();
    let fuse = prop::option::weighted(0.3, prop_oneof![0..8_u32, 0..200_u32]);
    let step = (0..operations.len(), [0..1_usize << 20, 0..1 << 20, 0..1 << 20], fuse);
    let outcome = runner().run(&prop::collection::vec(step, 40), |steps| {
        let mut maps = Maps { soa: SoaMap::new(), model: DenseSlotMap::new(), issued: Vec::new() };
        for (choice, dice, fuse) in steps {
            maps.step(operations[choice], Dice(dice), fuse);
        }
        let keys = maps.soa.keys_as_slice().to_vec();
        assert!(maps.soa.into_iter().map(|(key, _)| key).eq(keys));
        assert_eq!(live(), 0);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn a_map_of_plain_rows() {
    run::<Plain>(&[]);
}

#[test]
fn a_map_of_cold_grouped_and_flattened_rows() {
    run::<Mixed>(&[]);
}

#[test]
fn a_map_of_zero_sized_rows() {
    run::<Empty>(&[]);
}

#[test]
fn a_map_that_is_saved_and_reloaded() {
    run::<Aliased>(&[
        #[cfg(feature = "serde")]
        ("reload", |maps, _| {
            let order = maps.soa.keys_as_slice().to_vec();
            maps.soa = postcard::from_bytes(&postcard::to_allocvec(&maps.soa).unwrap()).unwrap();
            assert_eq!(maps.soa.keys_as_slice(), order);
        }),
    ]);
}

#[cfg(feature = "serde")]
impl serde::Serialize for Aliased {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        tick();
        self.key.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Aliased {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u32::deserialize(deserializer).map(made)
    }
}

/// With no panics, and a reload after some steps, the keys are exactly those of a `DenseSlotMap`
/// that was never saved.
#[test]
#[cfg(feature = "serde")]
fn a_reloaded_map_hands_out_the_same_keys() {
    let step = (0..24_u8, 0..1_usize << 20, any::<bool>());
    let outcome = runner().run(&prop::collection::vec(step, 120), |steps| {
        let (mut ours, mut theirs) = (SoaMap::<Aliased>::new(), DenseSlotMap::new());
        let mut detached = Vec::new();
        for (choice, die, reload) in steps {
            let (value, dice) = (die as u32, Dice([die; 3]));
            let key = theirs.keys().nth(die % (theirs.len() + 1)).unwrap_or_default();
            match choice {
                0 => {
                    ours.clear();
                    theirs.clear();
                }
                1 => {
                    let drained = ours.drain().take(die % 4).map(|(key, _)| key);
                    assert!(drained.eq(theirs.drain().take(die % 4).map(|(key, _)| key)));
                }
                2 => {
                    ours.retain(|_, row| dice.passes(*row.key));
                    theirs.retain(|_, value| dice.passes(*value));
                }
                3 => ours = ours.clone(),
                4..8 => assert_eq!(ours.remove(key).map(|it| it.key), theirs.remove(key)),
                8..10 => {
                    detached.extend(ours.detach(key).zip(theirs.detach(key)).map(|it| (key, it)))
                }
                10..12 if !detached.is_empty() => {
                    let (key, (row, value)) = detached.swap_remove(die % detached.len());
                    ours.reattach(key, row);
                    theirs.reattach(key, value);
                }
                _ => assert_eq!(ours.insert(made(value)), theirs.insert(value)),
            }
            if reload {
                ours = postcard::from_bytes(&postcard::to_allocvec(&ours).unwrap()).unwrap();
            }
            let rows = ours.iter().map(|(key, row)| (key, row.key));
            assert!(rows.eq(&theirs), "after choice {choice}");
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
