//! Rows with flattened arrays and mirrors.

use glam::{DVec2, Vec3};
use soa_core::{Mirror, RowRef, Soa, SoaVec, Xy, Xyz};

use crate::rows::Specimen;
use crate::support::tracked::Tracked;

#[derive(Soa, Clone, PartialEq)]
#[soa(derive(Clone, PartialEq))]
pub(crate) struct Arrays {
    #[soa(flatten)]
    owned: [Tracked; 2],
    #[soa(flatten)]
    none: [u64; 0],
    key: u32,
    #[soa(flatten)]
    bytes: [u8; 5],
}

fn counting_from(key: u32) -> [u8; 5] {
    std::array::from_fn(|index| (key as u8).wrapping_add(index as u8))
}

impl Specimen for Arrays {
    const TRACKED: usize = 2;

    fn new(key: u32) -> Self {
        Self { owned: [key; 2].map(Tracked::new), none: [], key, bytes: counting_from(key) }
    }

    fn key(row: ArraysRef<'_>) -> u32 {
        assert_eq!(row.owned.0.map(Tracked::get), [*row.key; 2], "a torn row");
        assert_eq!(row.bytes.to_row(), counting_from(*row.key), "a torn row");
        *row.key
    }

    fn check_columns(rows: &SoaVec<Self>, keys: &[u32]) {
        let last = keys.iter().map(|&key| counting_from(key)[4]);
        assert!(rows.columns().bytes[4].iter().copied().eq(last));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Parity {
    Even(u32),
    Odd(u32),
}

#[derive(Soa, Clone, Copy)]
pub(crate) struct TagAndPayload {
    is_odd: bool,
    #[soa(cold)]
    half: u32,
}

impl Mirror for TagAndPayload {
    type Of = Parity;

    fn split(value: Parity) -> Self {
        let (Parity::Even(half) | Parity::Odd(half)) = value;
        Self { is_odd: value == Parity::Odd(half), half }
    }

    fn join(self) -> Parity {
        if self.is_odd { Parity::Odd(self.half) } else { Parity::Even(self.half) }
    }
}

#[derive(Soa, Clone, PartialEq)]
#[soa(derive(Clone, PartialEq))]
pub(crate) struct Mirrored {
    #[soa(flatten = Xyz<_>)]
    pos: Vec3,
    owned: Tracked,
    #[soa(flatten = TagAndPayload)]
    parity: Parity,
    #[soa(flatten = Xy<_, f64>)]
    chart: DVec2,
}

impl Specimen for Mirrored {
    const TRACKED: usize = 1;

    fn new(key: u32) -> Self {
        Self {
            pos: Vec3::new(0.0, 1.0, 2.0) + f32::from(key as u16),
            owned: Tracked::new(key),
            parity: TagAndPayload { is_odd: key % 2 == 1, half: key / 2 }.join(),
            chart: DVec2::new(key.into(), -1.0),
        }
    }

    fn key(row: MirroredRef<'_>) -> u32 {
        let key = row.owned.get();
        assert_eq!(row.pos.get(), Vec3::new(0.0, 1.0, 2.0) + f32::from(key as u16), "a torn row");
        assert_eq!(row.parity.half * 2 + u32::from(*row.parity.is_odd), key, "a torn row");
        assert_eq!(row.chart.get(), DVec2::new(key.into(), -1.0), "a torn row");
        key
    }

    fn check_columns(rows: &SoaVec<Self>, keys: &[u32]) {
        assert!(rows.columns().chart.x.iter().map(|&x| x as u32).eq(keys.iter().copied()));
    }
}

#[derive(Soa, Clone, Copy)]
pub(crate) struct Forgotten;

impl Mirror for Forgotten {
    type Of = u64;

    fn split(_: u64) -> Self {
        Self
    }

    fn join(self) -> u64 {
        0
    }
}

#[derive(Soa, Clone, Copy, PartialEq)]
pub(crate) struct Unstored(#[soa(flatten = Forgotten)] u64);

impl Specimen for Unstored {
    const TRACKED: usize = 0;

    fn new(_key: u32) -> Self {
        Self(0)
    }

    fn key(row: UnstoredRef<'_>) -> u32 {
        row.to_row().0 as u32
    }

    fn stored(_key: u32) -> u32 {
        0
    }
}
