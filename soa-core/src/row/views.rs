//! The methods of the generated views. They live in traits, so that the views have no inherent
//! methods to clash with the user's own.
#![allow(unsafe_code)]

use core::mem::{ManuallyDrop, transmute_copy};

use crate::row::{
    Columns, ColumnsMut, Lengths, Mut, Pointers, Ref, RowGuard, Soa, SoaAsRow, SoaClone, alias,
};

/// The methods of a [`Ref`].
///
/// # Safety
///
/// Only the derive may implement this trait.
pub unsafe trait RowRef<'a>: Copy {
    /// The struct that this is a view of.
    type Row: Soa + 'a;

    /// Pointers to the fields, valid to read for `'a`.
    #[doc(hidden)]
    fn __pointers(&self) -> <Self::Row as Soa>::__Pointers;

    /// The same view with a shorter lifetime. Only a view with a flattened field, or one in generic
    /// code, needs this: others shorten by themselves. O(1).
    #[doc = example!()]
    /// let v = soa_vec![Hp(3)];
    /// assert_eq!(*v.at(0).reborrow().0, 3);
    /// ```
    #[inline]
    fn reborrow<'b>(&self) -> Ref<'b, Self::Row>
    where
        'a: 'b,
    {
        // SAFETY: the fields are borrowed for `'a`, which outlives `'b`.
        unsafe { self.__pointers().row() }
    }

    /// A clone of the row.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(3)].at(0).to_row(), Hp(3));
    /// ```
    #[inline]
    fn to_row(&self) -> Self::Row
    where
        Self::Row: SoaClone,
    {
        // SAFETY: `self` borrows the fields.
        unsafe { super::CloneRow::__clone(&self.__pointers()) }
    }

    /// A guard that dereferences to the row, for calling its `&self` methods. It clones and
    /// allocates nothing, and an optimised build reads only the fields that an inlined method uses.
    ///
    /// The row must be `Copy` or list `#[soa(derive(AsRow))]`: see [`SoaAsRow`]. What a method
    /// borrows from the row lasts as long as the guard, and a field's address is not its column's.
    ///
    /// # Examples
    ///
    /// ```
    /// use soa_core::prelude::*;
    ///
    /// #[derive(Soa)]
    /// #[soa(derive(AsRow))]
    /// struct Unit { name: String, hp: i32 }
    ///
    /// impl Unit {
    ///     fn is_alive(&self) -> bool { self.hp > 0 }
    /// }
    ///
    /// let mut units = soa_vec![Unit { name: "scout".into(), hp: 0 }];
    /// units.retain(|unit| unit.as_row().is_alive());
    /// assert!(units.is_empty());
    /// ```
    #[inline(always)]
    fn as_row(&self) -> RowGuard<'a, Self::Row>
    where
        Self::Row: SoaAsRow,
    {
        // SAFETY: the fields are borrowed for `'a`.
        unsafe { alias(&self.__pointers()) }
    }
}

/// The methods of a [`Mut`].
///
/// # Safety
///
/// Only the derive may implement this trait.
pub unsafe trait RowMut<'a>: Sized {
    /// The struct that this is a view of.
    type Row: Soa + 'a;

    /// Pointers to the fields, valid to read until the view is next used to write.
    #[doc(hidden)]
    fn __pointers(&self) -> <Self::Row as Soa>::__Pointers;

    /// Pointers to the fields, valid to read and write until the view is next used.
    #[doc(hidden)]
    fn __pointers_mut(&mut self) -> <Self::Row as Soa>::__Pointers;

    /// A shorter view to pass on, which leaves this one usable afterwards. O(1).
    #[doc = example!()]
    /// fn heal(hp: HpMut<'_>) { *hp.0 += 1 }
    /// let mut v = soa_vec![Hp(3)];
    /// let mut hp = v.at_mut(0);
    /// heal(hp.reborrow());
    /// heal(hp);
    /// assert_eq!(v, [Hp(5)]);
    /// ```
    #[inline]
    fn reborrow<'b>(&'b mut self) -> Mut<'b, Self::Row>
    where
        'a: 'b,
    {
        // SAFETY: the new view holds the exclusive borrow of this one.
        unsafe { self.__pointers_mut().row_mut() }
    }

    /// A shared view of the same row. O(1).
    #[doc = example!()]
    /// assert_eq!(*soa_vec![Hp(3)].at_mut(0).as_ref().0, 3);
    /// ```
    #[inline]
    fn as_ref<'b>(&'b self) -> Ref<'b, Self::Row>
    where
        'a: 'b,
    {
        // SAFETY: the new view holds a shared borrow of this one.
        unsafe { self.__pointers().row() }
    }

    /// Turns this view into a shared one that keeps its lifetime. O(1).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(3)];
    /// let hp: HpRef<'_> = v.at_mut(0).into_ref();
    /// assert_eq!(*hp.0, 3);
    /// ```
    #[inline]
    fn into_ref(self) -> Ref<'a, Self::Row> {
        // SAFETY: `self` is given up, and a `Drop` that its user gave it does not run. So nothing
        // writes to the fields for `'a`.
        unsafe { Self::__pointers(&ManuallyDrop::new(self)).row() }
    }

    /// A clone of the row.
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(3)].at_mut(0).to_row(), Hp(3));
    /// ```
    #[inline]
    fn to_row(&self) -> Self::Row
    where
        Self::Row: SoaClone,
    {
        self.as_ref().to_row()
    }

    /// As [`RowRef::as_row`]. This view cannot write while the guard lasts.
    #[doc = example!()]
    /// assert_eq!(*soa_vec![Hp(3)].at_mut(0).as_row(), Hp(3));
    /// ```
    #[inline(always)]
    fn as_row<'b>(&'b self) -> RowGuard<'b, Self::Row>
    where
        'a: 'b,
        Self::Row: SoaAsRow,
    {
        // SAFETY: the guard holds a shared borrow of this view.
        unsafe { alias(&self.__pointers()) }
    }

    /// Puts `row` here and returns what was here. This is how to assign a flattened field. O(1).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(3)];
    /// assert_eq!(v.at_mut(0).replace(Hp(9)), Hp(3));
    /// assert_eq!(v, [Hp(9)]);
    /// ```
    #[inline]
    fn replace(&mut self, row: Self::Row) -> Self::Row {
        let (fields, row) = (self.__pointers_mut(), ManuallyDrop::new(row));
        // SAFETY: the fields are borrowed exclusively, and refilled before anything can panic.
        unsafe {
            let old = fields.read();
            fields.write(&*row);
            old
        }
    }

    /// Exchanges this row with another, which may be in another container. O(1).
    #[doc = example!()]
    /// let (mut a, mut b) = (soa_vec![Hp(1)], soa_vec![Hp(2)]);
    /// a.at_mut(0).swap(&mut b.at_mut(0));
    /// assert_eq!((a.pop(), b.pop()), (Some(Hp(2)), Some(Hp(1))));
    /// ```
    #[inline]
    fn swap<'b>(&mut self, other: &mut impl RowMut<'b, Row = Self::Row>)
    where
        Self::Row: 'b,
    {
        let (here, there) = (self.__pointers_mut(), other.__pointers_mut());
        // SAFETY: both rows are borrowed exclusively, and refilled before anything can panic.
        unsafe {
            let (first, second) = (ManuallyDrop::new(here.read()), ManuallyDrop::new(there.read()));
            here.write(&*second);
            there.write(&*first);
        }
    }
}

/// The methods of a [`Columns`].
///
/// # Safety
///
/// Only the derive may implement this trait.
pub unsafe trait ColumnsView<'a>: Copy {
    /// The struct that these are the columns of.
    type Row: Soa + 'a;

    /// Where each slice starts. Their lengths go to `lengths`.
    #[doc(hidden)]
    fn __pointers(&mut self, lengths: &mut Lengths) -> <Self::Row as Soa>::__Pointers;

    /// The same columns with a shorter lifetime. O(1).
    #[doc = example!()]
    /// assert_eq!(soa_vec![Hp(3)].columns().reborrow().0, [3]);
    /// ```
    #[inline]
    fn reborrow<'b>(&self) -> Columns<'b, Self::Row>
    where
        'a: 'b,
    {
        // SAFETY: the two types differ only in the lifetime of their shared borrows.
        unsafe { transmute_copy(self) }
    }
}

/// The methods of a [`ColumnsMut`].
///
/// # Safety
///
/// Only the derive may implement this trait.
pub unsafe trait ColumnsViewMut<'a>: Sized {
    /// The struct that these are the columns of.
    type Row: Soa + 'a;

    /// Where each slice starts. Their lengths go to `lengths`.
    #[doc(hidden)]
    fn __pointers(&mut self, lengths: &mut Lengths) -> <Self::Row as Soa>::__Pointers;

    /// Shorter-lived columns to pass on, which leave these usable afterwards. O(1).
    #[doc = example!()]
    /// let mut v = soa_vec![Hp(3)];
    /// let mut columns = v.columns_mut();
    /// columns.reborrow().0[0] = 4;
    /// assert_eq!(columns.0, [4]);
    /// ```
    #[inline]
    fn reborrow<'b>(&'b mut self) -> ColumnsMut<'b, Self::Row>
    where
        'a: 'b,
    {
        // SAFETY: the two types differ only in the lifetime of their borrows, and the copy holds
        // the exclusive borrow of the original.
        unsafe { transmute_copy(self) }
    }
}
