//! Moves chosen rows next to each other for a while, or for good.

use alloc::vec::Vec;
use core::mem::MaybeUninit;

use super::Picks;
use crate::checked::SoaSliceMut;
use crate::raw::gather::{gather_rows, reorder_with, scatter_rows, scratch_bytes};
use crate::raw::memory::layout::CACHE_LINE;
use crate::raw::row_ptr::RowPtr;
use crate::row::derived::columns::visitor;
use crate::row::{Column, Pointers, Soa};

/// Memory for rows of any type. It holds none between calls.
#[derive(Default)]
pub(crate) struct Scratch(Vec<MaybeUninit<u8>>);

/// Moves the rows at `stage` back to where they came from.
struct Homecoming<'a, T: Soa> {
    home: RowPtr<T>,
    stage: RowPtr<T>,
    indices: &'a [u32],
}

impl<T: Soa> Drop for Homecoming<'_, T> {
    fn drop(&mut self) {
        // SAFETY: only `lend` makes one, from rows that it gathered with these indices.
        unsafe { scatter_rows(self.stage, self.home, self.indices) }
    }
}

/// Moves whole rows back to their columns.
struct WholeHomecoming<T: Soa> {
    home: RowPtr<T>,
    stage: *const T,
    len: usize,
}

impl<T: Soa> Drop for WholeHomecoming<T> {
    fn drop(&mut self) {
        for index in 0..self.len {
            // SAFETY: only `lend_whole` makes one, from that many rows that it moved.
            unsafe { self.home.0.add(index).write(self.stage.add(index)) }
        }
    }
}

impl Scratch {
    /// Makes room for that many rows.
    pub(crate) fn reserve<T: Soa>(&mut self, len: usize) {
        let mut bytes = Some(0_usize);
        RowPtr::<T>::null().for_each_column(|column, _| {
            let column_bytes = column.size.checked_mul(len);
            bytes = bytes.and_then(|it| it.checked_add(column_bytes?)?.checked_add(align(column)));
        });
        self.0.reserve(bytes.expect("capacity overflow"));
    }

    /// Gives `body` the rows of `picks`, in that order. They go back to their places afterwards,
    /// even if it panics.
    #[inline]
    pub(crate) fn lend<T: Soa, R>(
        &mut self,
        rows: SoaSliceMut<'_, T>,
        picks: Picks<'_>,
        body: impl FnOnce(SoaSliceMut<'_, T>) -> R,
    ) -> R {
        assert!(picks.bound() == rows.len);
        let (home, indices) = (rows.first, picks.indices());
        self.reserve::<T>(indices.len());
        let mut free = self.0.as_mut_ptr().cast::<u8>();
        let mut place = visitor(|column, _, _| {
            let start = free.wrapping_add(free.addr().wrapping_neg() % align(column));
            free = start.wrapping_add(column.size * indices.len());
            start
        });
        let stage = RowPtr(home.0.zip(&home.0, &mut place));
        // SAFETY: the slice is exclusive, and the picks are distinct rows of it. Each column of the
        // stage is aligned, and within the room that `reserve` made. The stage owns the rows until
        // the guard moves them back, and `body` cannot keep the slice.
        unsafe {
            gather_rows(home, stage, indices);
            let _guard = Homecoming { home, stage, indices };
            body(SoaSliceMut::from_raw(stage, indices.len()))
        }
    }

    /// Gives `body` all the rows as real structs, which is best for visits one row at a time. They go
    /// back to their columns afterwards, even if it panics.
    #[inline]
    pub(crate) fn lend_whole<T: Soa, R>(
        &mut self,
        rows: SoaSliceMut<'_, T>,
        body: impl FnOnce(&mut [T]) -> R,
    ) -> R {
        let (home, len, align) = (rows.first, rows.len, CACHE_LINE.max(align_of::<T>()));
        let bytes = size_of::<T>().checked_mul(len).and_then(|it| it.checked_add(align));
        self.0.reserve(bytes.expect("capacity overflow"));
        let free = self.0.as_mut_ptr().cast::<u8>();
        let stage = free.wrapping_add(free.addr().wrapping_neg() % align).cast::<T>();
        // SAFETY: the slice is exclusive, and the stage is aligned and has room. It owns the rows until
        // the guard moves them back, and `body` cannot keep the slice.
        unsafe {
            (0..len).for_each(|index| home.0.add(index).read_into::<false>(stage.add(index)));
            let _guard = WholeHomecoming { home, stage, len };
            body(core::slice::from_raw_parts_mut(stage, len))
        }
    }

    /// Makes row `k` the old row at place `k` of `order`, which has them all.
    pub(crate) fn reorder<T: Soa>(&mut self, rows: SoaSliceMut<'_, T>, order: Picks<'_>) {
        assert!(order.bound() == rows.len && order.indices().len() == rows.len);
        // Rows that are in order need no room, but the next call may.
        self.0.reserve(scratch_bytes(rows.first, rows.len));
        // SAFETY: so many distinct indices below that bound are a permutation.
        unsafe { reorder_with(rows.first, order.indices(), &mut self.0) }
    }
}

fn align(column: Column) -> usize {
    CACHE_LINE.max(column.align as usize)
}
