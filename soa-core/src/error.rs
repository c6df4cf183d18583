//! The crate's errors.

use core::alloc::Layout;
use core::fmt::{self, Display, Formatter};

/// The error of [`SoaVec::try_reserve`](crate::SoaVec::try_reserve). The container is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryReserveError {
    /// What the allocator refused, or `None` if the size was too large to ask for.
    refused: Option<Layout>,
}

impl TryReserveError {
    pub(crate) const OVERFLOW: Self = Self { refused: None };

    pub(crate) fn refused(layout: Layout) -> Self {
        Self { refused: Some(layout) }
    }

    /// For a `Vec` that could not grow to `len` elements. Its own error does not say why.
    #[cfg(feature = "slotmap")]
    pub(crate) fn for_array<E>(len: usize) -> Self {
        Self { refused: Layout::array::<E>(len).ok() }
    }

    /// Fails as `Vec` does: a panic for an overflow, and the allocation handler otherwise.
    #[cold]
    #[track_caller]
    pub(crate) fn raise(self) -> ! {
        match self.refused {
            Some(layout) => alloc::alloc::handle_alloc_error(layout),
            None => panic!("capacity overflow"),
        }
    }
}

impl Display for TryReserveError {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("memory allocation failed because ")?;
        match self.refused {
            Some(layout) => write!(out, "the allocator refused {} bytes", layout.size()),
            None => out.write_str("the capacity exceeds the container's maximum"),
        }
    }
}

impl core::error::Error for TryReserveError {}

/// The error of [`SoaSlice::from_columns`](crate::SoaSlice::from_columns): the columns are not all
/// of one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthMismatch;

impl Display for LengthMismatch {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("the columns are not all of one length")
    }
}

impl core::error::Error for LengthMismatch {}
