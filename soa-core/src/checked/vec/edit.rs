//! Adding and removing single rows, and cutting the end off.

use crate::checked::SoaVec;
use crate::row::Soa;

#[cold]
#[inline(never)]
#[track_caller]
fn bad_index(what: &str, index: usize, relation: &str, len: usize) -> ! {
    panic!("{what} index (is {index}) should be {relation} len (is {len})")
}

impl<T: Soa> SoaVec<T> {
    /// Adds a row at the end. Amortised O(1).
    ///
    /// # Panics
    ///
    /// If growing takes more than `isize::MAX` bytes.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.push(Hp(2));
    /// assert_eq!(v, [Hp(1), Hp(2)]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn push(&mut self, row: T) {
        let len = self.len;
        if len == self.capacity() {
            self.reserve(1);
        }
        // SAFETY: there is room at `len`, which holds no row.
        unsafe { self.buffer.first().add(len).write(row) };
        self.len = len + 1;
    }

    /// Removes the last row, if there is one. O(1).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// assert_eq!((v.pop(), v.pop()), (Some(Hp(1)), None));
    /// ```
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        // SAFETY: that row was live, and has just left the container.
        Some(unsafe { self.buffer.first().add(self.len).read() })
    }

    /// Puts a row at `index`, and shifts the later ones up. O(n - index).
    ///
    /// # Panics
    ///
    /// If `index > len`.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(3)];
    /// v.insert(1, Hp(2));
    /// assert_eq!(v, [Hp(1), Hp(2), Hp(3)]);
    /// ```
    #[track_caller]
    pub fn insert(&mut self, index: usize, row: T) {
        let len = self.len;
        if index > len {
            bad_index("insertion", index, "<=", len);
        }
        self.reserve(1);
        // A `Mirror` may call `exit` during the write, when the row at `index` is there twice.
        self.shorten_before_user_code(index);
        // SAFETY: there is room for one more row, and the shift vacates `index`.
        unsafe {
            let place = self.buffer.first().add(index);
            place.copy_to(&place.add(1), len - index);
            place.write(row);
        }
        self.len = len + 1;
    }

    /// Takes out the row at `index`, and shifts the later ones down. O(n - index).
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
    /// assert_eq!(v.remove(0), Hp(1));
    /// assert_eq!(v, [Hp(2), Hp(3)]);
    /// ```
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        if index >= self.len {
            bad_index("removal", index, "<", self.len);
        }
        self.len -= 1;
        // SAFETY: the row is live, and the shift fills its place.
        unsafe {
            let place = self.buffer.first().add(index);
            let row = place.read();
            place.add(1).copy_to(&place, self.len - index);
            row
        }
    }

    /// Takes out the row at `index`, and puts the last one there. O(1), but at a random index each
    /// column is a cache miss, so this is slower than `Vec`'s unless the fields are grouped.
    ///
    /// # Panics
    ///
    /// If `index >= len`.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2), Hp(3)];
    /// assert_eq!(v.swap_remove(0), Hp(1));
    /// assert_eq!(v, [Hp(3), Hp(2)]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> T {
        if index >= self.len {
            bad_index("swap_remove", index, "<", self.len);
        }
        let (first, last) = (self.buffer.first(), self.len - 1);
        self.len = last;
        // SAFETY: both rows are live. The copy fills the place, and may be onto itself.
        unsafe {
            let place = first.add(index);
            let row = place.read();
            first.add(last).copy_to(&place, 1);
            row
        }
    }

    /// Drops the rows from `len` on, first to last. O(1) if rows need no drop, else O(dropped).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// v.truncate(1);
    /// assert_eq!(v, [Hp(1)]);
    /// ```
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if let Some(dropped) = self.len.checked_sub(len) {
            self.shorten_before_user_code(len);
            // SAFETY: those rows were live, and have just left the container.
            unsafe { self.buffer.first().add(len).drop_rows(dropped) }
        }
    }

    /// Drops all rows, and keeps the capacity. O(1) if rows need no drop, else O(n).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1)];
    /// v.clear();
    /// assert!(v.is_empty());
    /// ```
    #[inline]
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Moves the rows from `at` on to a new container. O(n - at).
    ///
    /// # Panics
    ///
    /// If `at > len`.
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(1), Hp(2)];
    /// assert_eq!(v.split_off(1), [Hp(2)]);
    /// assert_eq!(v, [Hp(1)]);
    /// ```
    #[must_use = "use `truncate` if the other half is not needed"]
    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Self {
        let Some(count) = self.len.checked_sub(at) else {
            bad_index("`at` split", at, "<=", self.len)
        };
        let mut tail = Self::with_capacity(count);
        self.len = at;
        // SAFETY: those rows were live, and have just left this container.
        unsafe { tail.append_bitwise(self.buffer.first().add(at), count) };
        tail
    }
}
