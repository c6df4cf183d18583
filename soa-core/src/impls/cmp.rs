//! Equality, order and hashing, with the results of `Vec<T>`.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use crate::checked::{SoaSlice, SoaSliceMut, SoaVec};
use crate::row::{SoaPartialEq, SoaWhole, row_equals, rows_equal, with_row, with_rows};

fn equal<T: SoaPartialEq + PartialEq>(a: SoaSlice<'_, T>, b: SoaSlice<'_, T>) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| rows_equal::<T>(a, b))
}

fn equals_structs<T: SoaPartialEq + PartialEq>(rows: SoaSlice<'_, T>, structs: &[T]) -> bool {
    rows.len() == structs.len() && rows.iter().zip(structs).all(|(a, b)| row_equals(a, b))
}

/// How the first two rows that differ compare, or else the lengths.
fn lexicographic<T: SoaWhole, O: From<Ordering> + PartialEq>(
    a: SoaSlice<'_, T>,
    b: SoaSlice<'_, T>,
    compare: impl Fn(&T, &T) -> O,
) -> O {
    let mut orders = a.iter().zip(b).map(|(a, b)| with_rows(a, b, &compare));
    let unequal = orders.find(|order| *order != Ordering::Equal.into());
    unequal.unwrap_or_else(|| a.len().cmp(&b.len()).into())
}

macro_rules! with_columns {
    ($container:ty: $($other:ty),*) => {$(
        impl<T: SoaPartialEq + PartialEq> PartialEq<$other> for $container {
            fn eq(&self, other: &$other) -> bool {
                equal(self.as_slice(), other.as_slice())
            }
        }
    )*};
}

macro_rules! with_structs {
    ($container:ty: $([$($generics:tt)*] $other:ty),*) => {$(
        impl<T: SoaPartialEq + PartialEq, $($generics)*> PartialEq<$other> for $container {
            fn eq(&self, other: &$other) -> bool {
                equals_structs(self.as_slice(), &other[..])
            }
        }

        impl<T: SoaPartialEq + PartialEq, $($generics)*> PartialEq<$container> for $other {
            fn eq(&self, other: &$container) -> bool {
                equals_structs(other.as_slice(), &self[..])
            }
        }
    )*};
}

macro_rules! comparisons {
    ($container:ty) => {
        with_columns!($container: SoaVec<T>, SoaSlice<'_, T>, SoaSliceMut<'_, T>);
        with_structs!(
            $container: [] Vec<T>, [] [T], [] &[T], [] &mut [T],
            [const N: usize] [T; N], [const N: usize] &[T; N]
        );

        impl<T: SoaPartialEq + Eq> Eq for $container {}

        impl<T: SoaWhole + PartialOrd> PartialOrd for $container {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                lexicographic(self.as_slice(), other.as_slice(), T::partial_cmp)
            }
        }

        impl<T: SoaWhole + Ord> Ord for $container {
            fn cmp(&self, other: &Self) -> Ordering {
                lexicographic(self.as_slice(), other.as_slice(), T::cmp)
            }
        }

        impl<T: SoaWhole + Hash> Hash for $container {
            fn hash<H: Hasher>(&self, state: &mut H) {
                state.write_usize(self.len());
                self.iter().for_each(|row| with_row(row, |row: &T| row.hash(state)));
            }
        }
    };
}
for_each_container!(comparisons);
