//! The radix sorts against std's stable sort, on each type of key and each shape of input.

use std::cmp::Reverse;

use soa_core::prelude::*;

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Entry {
    bits: u64,
    serial: u32,
}

fn scramble(index: usize) -> u64 {
    let mixed = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) ^ mixed >> 40
}

fn check<K: Ord>(entries: &[Entry], key: impl Fn(u64) -> K) {
    let mut expected = entries.to_vec();
    expected.sort_by_key(|entry| key(entry.bits));
    let mut rows = SoaVec::from(entries);
    let order = rows.argsort_by_key(|entry| key(*entry.bits));
    assert!(order.into_iter().map(|row| entries[row]).eq(expected.iter().copied()));
    rows.sort_by_key(|entry| key(*entry.bits));
    assert!(rows == expected, "{}", std::any::type_name::<K>());
}

fn entries(len: usize, bits: impl Fn(usize) -> u64) -> Vec<Entry> {
    (0..len).map(|index| Entry { bits: bits(index), serial: index as u32 }).collect()
}

#[test]
fn each_integer_type_keeps_its_order() {
    let entries = entries(if cfg!(miri) { 9 } else { 700 }, scramble);
    macro_rules! check_each {
        ($($integer:ty),*) => {$(
            check(&entries, |bits| bits as $integer);
            check(&entries, |bits| Reverse(bits as $integer));
        )*};
    }
    check_each!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
    check(&entries, |bits| bits % 2 == 0);
    check(&entries, |bits| Reverse(char::from_u32(bits as u32 % 0xd000).unwrap()));
}

#[test]
fn a_key_that_only_looks_like_an_integer_uses_its_own_order() {
    let entries = entries(300, scramble);
    check(&entries, |bits| (bits as u16, (bits >> 16) as u16));
    check(&entries, |bits| (bits as u32).to_be_bytes());
    check(&entries, |bits| &["b", "a", "c"][bits as usize % 3]);
}

#[test]
#[cfg_attr(miri, ignore = "the radix sort has no unsafe code")]
fn each_shape_of_input_sorts_stably() {
    for len in [0, 1, 2, 127, 128, 5000, 60_001] {
        let shapes: [&dyn Fn(usize) -> usize; 9] = [
            &|_| 7,
            &|index| index / 3,
            &|index| len - index,
            &|index| (len - index) / 3,
            &|index| index % (len / 2 + 1),
            &|index| if index < len - len / 50 { index } else { scramble(index) as usize % len },
            &|index| if index % 97 == 0 { scramble(index) as usize % len } else { index },
            &|index| index % (len / 9 + 1) * 1000,
            &|index| if index == len / 2 { 0 } else { len - index },
        ];
        for shape in shapes {
            check(&entries(len, |index| shape(index) as u64), |bits| bits as u32);
        }
        let random = entries(len, scramble);
        for width in [3, 12, 17, 20, 22, 24, 25, 32] {
            check(&random, |bits| (bits >> (64 - width)) as u32);
        }
        // Keys that crowd into a few values of their top byte.
        for scale in [800.0, 1e9] {
            check(&random, |bits| (1.0 + (bits >> 40) as f32 / 16e6 * scale).to_bits());
        }
        check(&random, |bits| bits);
        // Keys that tie in their top 32 bits.
        check(&random, |bits| (bits % 5) << 60 | bits >> 56);
    }
}

#[test]
fn floats_sort_as_total_cmp_does() {
    let specials = [f64::NAN, -f64::NAN, f64::INFINITY, 0.0, -0.0, f64::NEG_INFINITY, 1e-310, -1.0];
    let bits = |index: usize| specials.get(index % 20).map_or(scramble(index), |it| it.to_bits());
    let mut expected = entries(if cfg!(miri) { 30 } else { 900 }, bits);
    let mut rows = SoaVec::from(expected.clone());
    let narrow = |bits: u64| f32::from_bits((bits >> 32) as u32);
    rows.sort_by_float_key(|entry| narrow(*entry.bits));
    expected.sort_by(|a, b| narrow(a.bits).total_cmp(&narrow(b.bits)));
    assert_eq!(rows, expected);
    rows.sort_by_float_key(|entry| -f64::from_bits(*entry.bits));
    expected.sort_by(|a, b| (-f64::from_bits(a.bits)).total_cmp(&-f64::from_bits(b.bits)));
    assert_eq!(rows, expected);
}

#[test]
fn reversed_rows_and_short_tails_sort_stably_by_comparison() {
    for len in [128, 129, if cfg!(miri) { 200 } else { 5000 }] {
        let shapes: [&dyn Fn(usize) -> usize; 5] = [
            &|index| len - index,
            &|index| (len - index).max(2),
            &|index| {
                if index < len - len / 20 { index / 3 } else { scramble(index) as usize % len / 2 }
            },
            &|index| if index + 1 < len { index + 1 } else { 0 },
            &|index| index.min(len - 3) - usize::from(index + 1 == len),
        ];
        for shape in shapes {
            let mut expected = entries(len, |index| shape(index) as u64);
            check(&expected, |bits| bits);
            check(&expected, |bits| (bits,));
            let mut rows = SoaVec::from(expected.clone());
            rows.sort_by(|a, b| a.bits.cmp(b.bits));
            expected.sort_by_key(|entry| entry.bits);
            assert!(rows == expected);
        }
    }
}
