//! Random numbers for vector loops: each draw is a hash of where and when it is drawn.
#![forbid(unsafe_code)]

mod normal;
#[cfg(feature = "rand")]
mod rand_core;
mod range;
mod row_rng;
mod stream;

pub use self::range::RangeNumber;
pub use self::row_rng::RowRng;
pub(crate) use self::stream::Key;

#[doc = include_str!("../../docs/random.md")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Random {
    seed: u64,
    /// How many chains it has served.
    chains: u64,
}

impl Random {
    /// Any seed is as good as any other, and neighbouring seeds give unrelated numbers.
    pub const fn new(seed: u64) -> Self {
        Self { seed, chains: 0 }
    }

    #[inline]
    pub(crate) fn next_key(&mut self) -> Key {
        let key = Key::new(self.seed, self.chains);
        self.chains = self.chains.wrapping_add(1);
        key
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Random {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let halves = |number: u64| [number as u32, (number >> 32) as u32];
        [halves(self.seed), halves(self.chains)].serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Random {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let whole = |[low, high]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
        let [seed, chains] = <[[u32; 2]; 2]>::deserialize(deserializer)?.map(whole);
        Ok(Self { seed, chains })
    }
}
