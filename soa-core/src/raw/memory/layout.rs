//! Where columns lie in their block, as a function of the capacity alone.

use core::ptr::NonNull;

use crate::row::Column;

pub(crate) const CACHE_LINE: usize =
    if cfg!(all(target_arch = "aarch64", target_vendor = "apple")) { 128 } else { 64 };

/// From this capacity on, columns start on cache lines and blocks grow in place.
pub(crate) const LARGE: usize = 256;

/// The address of a column with no bytes. It suits any alignment that a type can have.
pub(crate) const DANGLING: NonNull<u8> = {
    let address = 1 << if usize::BITS >= 32 { 29 } else { usize::BITS - 1 };
    NonNull::new(core::ptr::without_provenance_mut(address)).unwrap()
};

/// Calls its argument with each column of one row type, always in the same order.
pub(crate) type Describe = fn(&mut dyn FnMut(Column));

/// Lays out the columns of one block, one after another.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    capacity: usize,
    end: usize,
}

impl Cursor {
    #[inline(always)]
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, end: 0 }
    }

    /// The offset of the next column. It wraps rather than checks: `Shape::size` has ruled out
    /// overflow for any capacity that a block has.
    #[inline(always)]
    pub(crate) fn place(&mut self, column: Column) -> usize {
        let padding = column.align as usize - 1;
        let start = self.end.wrapping_add(padding) & !padding;
        self.end = start.wrapping_add(self.capacity.wrapping_mul(column.size));
        start
    }
}

/// The columns of one block: a row type's hot ones or its cold ones, but none of size zero.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    describe: Describe,
    cold: bool,
    pub(crate) count: usize,
    pub(crate) align: usize,
    row_size: usize,
    most_padding: usize,
    /// The bits of all sizes together. The lowest is the largest power of two that divides each.
    size_bits: usize,
}

impl Shape {
    pub(crate) fn hot_and_cold(describe: Describe) -> [Self; 2] {
        let mut shapes = [false, true].map(|cold| Self {
            describe,
            cold,
            count: 0,
            align: 1,
            row_size: 0,
            most_padding: 0,
            size_bits: CACHE_LINE,
        });
        describe(&mut |column| {
            if column.size != 0 {
                let shape = &mut shapes[usize::from(column.cold)];
                shape.count += 1;
                shape.align = shape.align.max(column.align as usize);
                shape.row_size = shape.row_size.saturating_add(column.size);
                shape.most_padding = shape.most_padding.saturating_add(column.align as usize - 1);
                shape.size_bits |= column.size;
            }
        });
        shapes
    }

    pub(crate) fn for_each(&self, mut visit: impl FnMut(Column)) {
        (self.describe)(&mut |column| {
            if column.size != 0 && column.cold == self.cold {
                visit(column);
            }
        });
    }

    /// The bytes of a block of `capacity` rows, or `None` on overflow.
    pub(crate) fn size(&self, capacity: usize) -> Option<usize> {
        self.row_size.checked_mul(capacity)?.checked_add(self.most_padding)?;
        let mut cursor = Cursor::new(capacity);
        self.for_each(|column| _ = cursor.place(column));
        Some(cursor.end)
    }
}

/// The capacity to allocate for at least `rows` rows, or `None` on overflow.
///
/// A large one is an odd multiple of the fewest rows that fill whole cache lines in every column.
/// So each column starts on a line, and columns do not all fall on the same cache sets, as they
/// would at a power of two. Unlike a gap between columns, this costs `push` no instruction.
pub(crate) fn capacity_for(rows: usize, [hot, cold]: &[Shape; 2]) -> Option<usize> {
    if rows < LARGE {
        return Some(rows);
    }
    let step = CACHE_LINE >> (hot.size_bits | cold.size_bits).trailing_zeros();
    Some(rows.checked_next_multiple_of(step)? | step)
}
