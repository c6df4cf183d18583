//! How generated code shows its physical columns to the containers.

use crate::row::Pointers;

/// One physical column.
#[derive(Clone, Copy)]
pub struct Column {
    /// The bytes of one row.
    pub(crate) size: usize,
    /// What the column's start must be a multiple of. A `u32` keeps the struct to two words.
    pub(crate) align: u32,
    pub(crate) cold: bool,
    /// Whether its values look like a small enum with a payload.
    pub(crate) tagged: bool,
    /// Whether it is far into a flattened array.
    pub(crate) late: bool,
}

/// Is shown a column and its address in two sets of pointers, and answers with a new address.
pub trait Visit: FnMut(Column, *mut u8, *mut u8) -> *mut u8 {}

impl<V: FnMut(Column, *mut u8, *mut u8) -> *mut u8> Visit for V {}

/// Stable Rust takes an attribute on a closure only where that is an argument.
#[inline(always)]
pub(crate) fn visitor<V: FnMut(Column, *mut u8, *mut u8) -> *mut u8>(visit: V) -> V {
    visit
}

/// Visits the column of one field.
#[inline(always)]
pub fn column<F>(visit: &mut impl Visit, this: *mut F, other: *mut F, align: u32) -> *mut F {
    let natural = const { align_of::<F>() as u32 };
    let align = if align > natural { align } else { natural };
    // A tag has room for two more variants. A pointer, which is never null, has room for one.
    let tagged = const {
        let size = size_of::<F>();
        align_of::<F>() < size && size <= 16 && size == size_of::<Option<Option<F>>>()
    };
    visit(
        Column { size: size_of::<F>(), align, cold: false, tagged, late: false },
        this as *mut u8,
        other as *mut u8,
    ) as *mut F
}

/// Visits a column of records `R`, given pointers to the field that lies `offset` bytes into one.
#[inline(always)]
pub fn record<R, F>(
    visit: &mut impl Visit,
    this: *mut F,
    other: *mut F,
    offset: usize,
    cold: bool,
) -> *mut u8 {
    let column = Column {
        size: size_of::<R>(),
        align: align_of::<R>() as u32,
        cold,
        tagged: false,
        late: false,
    };
    visit(column, this.cast::<u8>().wrapping_sub(offset), other.cast::<u8>().wrapping_sub(offset))
}

/// The field `offset` bytes into a record. It wraps, because an empty column's address dangles.
#[inline(always)]
pub fn member<F>(record: *mut u8, offset: usize) -> *mut F {
    record.wrapping_add(offset).cast()
}

/// Holds the derive's checks that a row, its records and its views have the same fields.
pub trait Agreement {
    /// Is never called.
    fn check(pointers: Self);
}

/// Compiles only if the two types are the same: `*mut` allows no coercion and no subtyping.
pub fn same_type<F>(_: *mut F, _: *mut F) {}

/// `COLUMNS` of the pointers that `_` picks. Their type is not spelled a second time, because a
/// macro in it could expand differently.
pub const fn columns_of<S, P: Pointers>(_: fn(&S) -> *const P) -> usize {
    P::COLUMNS
}

/// As `columns_of`, for `HAS_RECORDS`.
pub const fn has_records<S, P: Pointers>(_: fn(&S) -> *const P) -> bool {
    P::HAS_RECORDS
}

/// As `columns_of`, for `IS_OPEN`. No slice vouches for a flattened field that has no column.
pub const fn is_open<S, P: Pointers>(_: fn(&S) -> *const P) -> bool {
    P::IS_OPEN && P::COLUMNS != 0
}

/// The least and the greatest length of the slices seen.
pub struct Lengths {
    shortest: usize,
    longest: usize,
}

impl Lengths {
    pub(crate) const NONE: Self = Self { shortest: usize::MAX, longest: 0 };

    /// The length of every slice, if there were some and they agree.
    pub(crate) fn common(&self) -> Option<usize> {
        (self.shortest == self.longest).then_some(self.longest)
    }

    #[inline]
    fn note(&mut self, len: usize) {
        self.shortest = self.shortest.min(len);
        self.longest = self.longest.max(len);
    }
}

/// Where a slice starts, to read it.
#[inline]
pub fn start<F>(column: &[F], lengths: &mut Lengths) -> *mut F {
    lengths.note(column.len());
    column.as_ptr().cast_mut()
}

/// Where a slice starts, to read and write it.
#[inline]
pub fn start_mut<F>(column: &mut [F], lengths: &mut Lengths) -> *mut F {
    lengths.note(column.len());
    column.as_mut_ptr()
}
