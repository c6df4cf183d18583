//! Each instruction set's compaction against `Vec::retain`.

use std::vec::Vec;

use crate::Soa;
use crate::checked::SoaVec;
use crate::raw::simd::compact::BLOCK;
use crate::raw::simd::isa::Isa;

/// A column of each size that has its own path, one with padding, and one of pointers.
#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Sizes(
    u32,
    u8,
    u16,
    &'static u8,
    (u8, u16),
    [u8; 3],
    [u32; 3],
    u128,
    [u64; 3],
    [u64; 4],
    [u16; 50],
    (),
);

fn row(key: u32) -> Sizes {
    static BYTES: [u8; 7] = [0, 1, 2, 3, 4, 5, 6];
    let (byte, short, long) = (key as u8, key as u16, u64::from(key));
    let pointer = &BYTES[key as usize % 7];
    Sizes(
        key,
        byte,
        short,
        pointer,
        (byte, short),
        [byte; 3],
        [key; 3],
        key.into(),
        [long; 3],
        [long; 4],
        [short; 50],
        (),
    )
}

#[test]
fn runs_of_columns_of_one_size_move_together() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    struct Runs(u32, u32, u32, u32, u32, u32, u8, u8, u8, u64, u64, u16, u16, u16, u16);

    let row = |key: u32| {
        let [a, b, c, d, e, f] = [0, 1, 2, 3, 4, 5].map(|step| key + step);
        let [g, h, i, j] = [a, b, c, d].map(|value| value as u16);
        Runs(a, b, c, d, e, f, a as u8, b as u8, c as u8, a.into(), b.into(), g, h, i, j)
    };
    let len = if cfg!(miri) { 70 } else { BLOCK as u32 + 200 };
    let mut rows = SoaVec::from_iter((0..len).map(row));
    rows.retain(|row| row.0 % 7 % 3 != 0);
    assert!(rows.into_iter().eq((0..len).filter(|key| key % 7 % 3 != 0).map(row)));
}

#[test]
fn compaction_equals_vec_at_every_remainder() {
    let tests: [fn(u32) -> bool; 6] = [
        |_| true,
        |_| false,
        |key| key != 0,
        |key| key % 67 != 66,
        |key| key.wrapping_mul(0x9e37_79b9) >> 31 == 0,
        // Every mask of eight rows, over 2,048 rows.
        |key| (key / 8) >> (key % 8) & 1 == 1,
    ];
    let around =
        [4, 8, super::SHORT, 64, BLOCK].map(|width| [0, width - 1, width, width + 1, 2 * width]);
    let lens = if cfg!(miri) { &[0, 9, 68] } else { around.as_flattened() };
    Isa::with_each(|| {
        for &len in lens {
            for test in tests {
                let mut expected = Vec::from_iter((0..len as u32).map(row));
                let mut found = SoaVec::from(&expected[..]);
                expected.retain(|row| test(row.0));
                found.retain(|row| test(*row.0));
                assert_eq!(found, expected);
            }
        }
    });
}
