//! The stage that lends each row a generator.

use core::marker::PhantomData;

use super::sources::{Item, Items};
use super::stages::{Run, Turn, stage};
use super::{Chain, Serial};
use crate::random::{Key, Random, RowRng};
use crate::raw::simd::operands::Fixed;

/// The stage of a [`Random`], whose items are `&mut RowRng`s.
pub struct Draws(pub(super) Key);

impl<'r> Items<'r> for Draws {
    type Item = &'r mut RowRng;
}

impl Draws {
    /// How far on a row's second turn draws, if the first takes the generator with it.
    pub(super) const SECOND_TURN: u32 = 1 << 31;
}

stage! {
    impl[] Draws {
        type Start = (Fixed<Key>, usize);
        type Closures = ();
        type Guard = ();
        /// Whether a row of the block has asked for a bad range.
        type Prepared = *mut bool;
        /// The number of draws so far.
        type Kept = u32;
        const BLOCK: usize = 1 << (if usize::BITS > 16 { 30 } else { 15 });
        const FILTERS: bool = false;
    }
    into_parts: |Self(key)| ((Fixed(key), 0), (), ()),
    prepare: |_, _, _, then| {
        let mut has_bad_range = false;
        then(&raw mut has_bad_range);
        assert!(!has_bad_range, "a row drew from a range that is empty, or whose bounds are not finite");
    },
    visit: |turn, visit| Self::revisit(turn.start, turn.prepared, turn.offset, 0, visit),
    keep: |rng| rng.drawn(),
    revisit: |&(Fixed(key), first), has_bad_range, offset, drawn, visit| {
        let mut rng = RowRng::new(key, first as u64, offset as u32, drawn);
        let rng = &raw mut rng;
        visit(&mut *rng);
        *has_bad_range |= (*rng).has_bad_range();
    },
}

impl Random {
    /// Starts a [chain](crate::chain) of `count` generators, to spawn rows with.
    ///
    /// # Examples
    ///
    /// ```
    /// # use soa_core::{Random, prelude::*};
    /// #[derive(Soa)]
    /// struct Spark { speed: f32, life: f32 }
    ///
    /// let (mut sparks, mut random) = (SoaVec::new(), Random::new(7));
    /// let spawned = random.take(500).map(|rng| Spark { speed: rng.normal(), life: rng.range(1.0..2.0) });
    /// spawned.append_to(&mut sparks);
    /// assert!(sparks.len() == 500 && sparks.views().all(|spark| *spark.life >= 1.0));
    /// ```
    #[inline]
    pub fn take(&mut self, count: usize) -> Chain<Draws, Serial> {
        Chain { stage: Draws(self.next_key()), len: count, mode: PhantomData }
    }
}
