//! Reserving and releasing memory.

use crate::checked::SoaVec;
use crate::error::TryReserveError;
use crate::row::Soa;

impl<T: Soa> SoaVec<T> {
    /// An empty container with room for at least `capacity` rows. It allocates once, or twice if
    /// the row has cold fields.
    ///
    /// # Panics
    ///
    /// If that takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// assert!(SoaVec::<Hp>::with_capacity(10).capacity() >= 10);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut rows = Self::new();
        rows.reserve_exact(capacity);
        rows
    }

    /// How many rows fit without allocating. From 256 rows on it is rounded up, by fewer than 128,
    /// so that the columns spread over the cache. O(1).
    #[doc = example!()]
    /// assert_eq!(SoaVec::<Hp>::new().capacity(), 0);
    /// ```
    #[inline]
    pub const fn capacity(&self) -> usize {
        self.buffer.capacity()
    }

    /// Makes room for `additional` more rows, and at least doubles the capacity if it has to grow.
    /// O(n) when it grows.
    ///
    /// # Panics
    ///
    /// If that takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.reserve(10);
    /// assert!(v.capacity() >= 11);
    /// ```
    #[inline]
    #[track_caller]
    pub fn reserve(&mut self, additional: usize) {
        if let Err(error) = self.try_reserve(additional) {
            error.raise();
        }
    }

    /// Makes room for `additional` more rows, with none to spare but the rounding that
    /// [`capacity`](Self::capacity) describes. O(n) when it grows.
    ///
    /// # Panics
    ///
    /// If that takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.reserve_exact(10);
    /// assert!(v.capacity() >= 11);
    /// ```
    #[inline]
    #[track_caller]
    pub fn reserve_exact(&mut self, additional: usize) {
        if let Err(error) = self.try_reserve_exact(additional) {
            error.raise();
        }
    }

    /// As [`reserve`](Self::reserve), but returns a failure. O(n) when it grows.
    ///
    /// # Errors
    ///
    /// If the size overflows or the allocator refuses. The rows and the capacity are as they were.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// assert!(v.try_reserve(10).is_ok());
    /// assert!(v.try_reserve(usize::MAX).is_err());
    /// ```
    #[inline]
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        let smallest = if size_of::<T>() <= 1024 { 4 } else { 1 };
        self.grow(additional, self.capacity().saturating_mul(2).max(smallest))
    }

    /// As [`reserve_exact`](Self::reserve_exact), but returns a failure. O(n) when it grows.
    ///
    /// # Errors
    ///
    /// If the size overflows or the allocator refuses. The rows and the capacity are as they were.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// assert!(v.try_reserve_exact(10).is_ok());
    /// assert!(v.try_reserve_exact(usize::MAX).is_err());
    /// ```
    #[inline]
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.grow(additional, 0)
    }

    /// Releases the spare capacity. O(n): the rows move to a new allocation.
    #[doc = example!()]
    /// let mut v = SoaVec::<Hp>::with_capacity(10);
    /// v.shrink_to_fit();
    /// assert_eq!(v.capacity(), 0);
    /// ```
    pub fn shrink_to_fit(&mut self) {
        self.shrink_to(0);
    }

    /// Releases the capacity beyond `min_capacity` and the length. O(n): the rows move to a new
    /// allocation. If the allocator refuses that, the container stays as it is.
    #[doc = example!()]
    /// let mut v = SoaVec::<Hp>::with_capacity(10);
    /// v.shrink_to(4);
    /// assert!((4..10).contains(&v.capacity()));
    /// ```
    pub fn shrink_to(&mut self, min_capacity: usize) {
        let rows = min_capacity.max(self.len);
        if rows < self.capacity() {
            // SAFETY: `len` is at most `rows` and the capacity. A failure loses only the saving.
            _ = unsafe { self.buffer.resize(rows, self.len) };
        }
    }

    #[inline(always)]
    fn grow(&mut self, additional: usize, at_least: usize) -> Result<(), TryReserveError> {
        if additional <= self.capacity() - self.len {
            return Ok(());
        }
        let needed = self.len.checked_add(additional).ok_or(TryReserveError::OVERFLOW)?;
        // SAFETY: `len` is at most `needed` and the capacity.
        unsafe { self.buffer.resize(needed.max(at_least), self.len) }
    }
}
