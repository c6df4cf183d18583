//! Capacity, alignment, failed allocations, and how much memory a container takes.

mod support;

use soa_core::prelude::*;
use support::allocator::{bytes, refusing_after};
use support::{panic_message, panics};

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
struct Split {
    flag: bool,
    key: u32,
    #[soa(align = 128)]
    byte: u8,
    large: [u64; 9],
    #[soa(cold)]
    history: [u16; 7],
}

fn split(key: usize) -> Split {
    let (byte, large, history) = (key as u8, [key as u64; 9], [key as u16; 7]);
    Split { flag: key.is_multiple_of(2), key: key as u32, byte, large, history }
}

#[derive(Soa, Clone, Copy, Default)]
struct Particle(f32, f32, f32, f32, f32, [u8; 4], f32);

fn heap_of<R>(make: impl FnOnce() -> R) -> usize {
    let before = bytes();
    let _kept = make();
    (bytes() - before) as usize
}

#[test]
fn a_refused_block_leaves_the_container_as_it_was() {
    let sizes = [(0, 5), (3, 5), (3, 900), (300, 900), (1000, 1)];
    for &(len, more) in if cfg!(miri) { &[(0, 5), (3, 5), (3, 260), (256, 1)][..] } else { &sizes }
    {
        for granted in [0, 1] {
            let before = bytes();
            let mut rows = SoaVec::from(Vec::from_iter((0..len).map(split)));
            let (capacity, more) = (rows.capacity(), rows.capacity() - len + more);
            // Again and again, because each failure may leave the hot block at a new address.
            for _ in 0..4 {
                let error = refusing_after(granted, || rows.try_reserve(more)).unwrap_err();
                assert!(error.to_string().contains("the allocator refused"));
                assert!(refusing_after(granted, || rows.try_reserve_exact(more)).is_err());
                assert_eq!(rows.capacity(), capacity);
                assert_eq!(rows.columns().byte.as_ptr().addr() % 128, 0);
            }
            rows.extend((len..len + more).map(split));
            rows.truncate(len + 1);
            refusing_after(granted, || rows.shrink_to_fit());
            assert!(rows.into_iter().eq((0..=len).map(split)));
            assert_eq!(bytes(), before);
        }
    }
}

#[test]
fn a_refused_cold_block_gives_the_grown_hot_one_back() {
    let mut rows = SoaVec::from_iter((0..256).map(split));
    let before = bytes();
    assert!(refusing_after(1, || rows.try_reserve(10_000)).is_err());
    assert_eq!(bytes(), before);
    assert!(rows.into_iter().eq((0..256).map(split)));
}

#[test]
fn a_capacity_that_overflows_is_refused() {
    let mut rows = SoaVec::from_iter((0..3).map(split));
    let most = usize::MAX;
    for more in [most, most - 1, most - 3, most - 4, most - 70, most / 2, most / 78 + 1, most / 100]
    {
        assert_eq!(panic_message(|| rows.reserve(more)), "capacity overflow");
        assert_eq!(panic_message(|| rows.reserve_exact(more)), "capacity overflow");
        assert!(panics(|| SoaVec::<Split>::with_capacity(more)));
        assert!(rows.try_reserve(more).unwrap_err().to_string().contains("maximum"));
    }
    assert_eq!(rows, [0, 1, 2].map(split));
}

/// A sanitizer cannot see one column run into the next, as both are in one block.
#[test]
fn full_columns_are_aligned_and_apart_at_every_capacity() {
    let capacities = (0..40).chain(250..260).chain([1023, 1024, 4096]);
    for capacity in capacities.filter(|&it| !cfg!(miri) || it < 6 || it == 256) {
        let mut rows = SoaVec::with_capacity(capacity);
        let capacity = rows.capacity();
        rows.extend((0..capacity).map(split));
        assert_eq!(rows.capacity(), capacity);
        assert!(rows.iter().map(|row| row.to_row()).eq((0..capacity).map(split)));
        let columns = rows.columns();
        assert!(columns.key.as_ptr().is_aligned() && columns.large.as_ptr().is_aligned());
        assert_eq!(columns.byte.as_ptr().addr() % 128, 0);
    }
}

#[test]
fn large_columns_start_on_cache_lines_in_different_sets() {
    let rows = SoaVec::<Particle>::with_capacity(4096);
    let ParticleColumns(a, b, c, d, e, _, g) = rows.columns();
    let mut lines = [a, b, c, d, e, g].map(|column| column.as_ptr().addr() % 4096);
    lines.sort_unstable();
    let line = if cfg!(all(target_arch = "aarch64", target_vendor = "apple")) { 128 } else { 64 };
    assert!(lines.iter().all(|offset| offset % line == 0) && lines.is_sorted_by(|a, b| a < b));
}

#[test]
fn zero_sized_rows_take_no_memory_and_cannot_overflow() {
    #[derive(Soa, Clone, Copy)]
    struct Unit;

    assert_eq!(heap_of(|| soa_vec![Unit; 1000]), 0);
    let mut rows = soa_vec![Unit];
    rows.shrink_to_fit();
    assert_eq!(rows.capacity(), usize::MAX);
    while rows.len() <= usize::MAX / 2 {
        rows.extend_from_within(..);
    }
    assert_eq!(panic_message(|| rows.extend_from_within(..)), "capacity overflow");
    assert_eq!(rows.iter().nth(1 << 20).map(|_| ()), Some(()));
}

#[test]
fn the_overhead_is_small() {
    #[derive(Soa, Clone, Copy, Default)]
    struct Byte(u8);
    #[derive(Soa, Clone, Copy, Default)]
    struct Ragged(u8, u128, u8, u64, #[soa(cold)] u8);

    fn check<T: Soa + Copy + Default>(field_bytes: usize) {
        assert!(size_of::<SoaVec<T>>() <= 32);
        assert_eq!(heap_of(SoaVec::<T>::new), 0);
        let mut four = SoaVec::new();
        let pushed = heap_of(|| (0..4).for_each(|_| four.push(T::default())));
        assert!(pushed <= 2 * heap_of(|| vec![T::default(); 4]));
        let million = heap_of(|| SoaVec::<T>::with_capacity(1_000_000));
        assert!((field_bytes * 1_000_000..field_bytes * 1_000_500).contains(&million));
    }

    check::<Particle>(28);
    check::<Byte>(1);
    check::<Ragged>(27);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_huge_field_takes_no_stack_in_for_each_mut() {
    #[derive(Soa)]
    struct Huge(u32, [u8; 3 << 20]);

    let on_stack = |size| std::thread::Builder::new().stack_size(size);
    let build = || (0..2).map(|id| Huge(id, [0; 3 << 20])).collect::<SoaVec<_>>();
    let mut rows = on_stack(256 << 20).spawn(build).unwrap().join().unwrap();
    let visit = move || {
        rows.for_each_mut(|row| row.1[5] = *row.0 as u8 + 1);
        rows.swap(0, 1);
        rows.retain(|row| row.1[5] == 1);
        Vec::from_iter(rows.iter().map(|row| *row.0))
    };
    assert_eq!(on_stack(256 << 10).spawn(visit).unwrap().join().unwrap(), [0]);
}
