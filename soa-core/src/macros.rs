//! `soa_vec!`, and the macros that this crate's modules share.

/// Creates a [`SoaVec`](crate::SoaVec), as `vec!` creates a `Vec`.
///
/// # Examples
///
/// ```
/// # use soa_core::prelude::*;
/// #[derive(Soa, Clone, Copy, Debug, PartialEq)]
/// struct Hp(i32);
///
/// assert_eq!(soa_vec![Hp(1), Hp(2)], [Hp(1), Hp(2)]);
/// assert_eq!(soa_vec![Hp(7); 2], [Hp(7), Hp(7)]);
/// ```
#[macro_export]
macro_rules! soa_vec {
    () => {
        $crate::SoaVec::new()
    };
    ($row:expr; $count:expr) => {
        $crate::__private::repeat($row, $count)
    };
    ($($row:expr),+ $(,)?) => {
        <$crate::SoaVec<_> as ::core::convert::From<_>>::from([$($row),+])
    };
}

/// Opens a doc example, with the row type that all of them use.
macro_rules! example {
    () => {
        "\n# Examples\n\n```\n# use soa_core::prelude::*;\n\
         # #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]\n\
         #[derive(Soa)]\nstruct Hp(i32);\n"
    };
}

/// Implements the iterator traits for a type whose field `$indices` is a `Range<usize>` of the
/// items still to come. `$make` gets each index at most once.
macro_rules! indexed_iterator {
    (
        impl[$($generics:tt)*] $iterator:ty, yields $item:ty,
        |$this:ident, $index:ident| $make:expr
    ) => {
        impl<$($generics)*> Iterator for $iterator {
            type Item = $item;

            // Spelled out, because `Range::next` is several calls deep in a debug build.
            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                let ($index, $this) = (self.indices.start, self);
                if $index < $this.indices.end {
                    $this.indices.start = $index + 1;
                    Some($make)
                } else {
                    None
                }
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<$item> {
                let ($index, $this) = (self.indices.nth(skipped)?, self);
                Some($make)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }

            #[inline]
            fn count(self) -> usize {
                self.indices.len()
            }

            #[inline]
            fn last(mut self) -> Option<$item> {
                self.next_back()
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $iterator {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                let ($index, $this) = (self.indices.next_back()?, self);
                Some($make)
            }

            #[inline]
            fn nth_back(&mut self, skipped: usize) -> Option<$item> {
                let ($index, $this) = (self.indices.nth_back(skipped)?, self);
                Some($make)
            }
        }

        impl<$($generics)*> ExactSizeIterator for $iterator {}
        impl<$($generics)*> core::iter::FusedIterator for $iterator {}
    };
}

/// Implements the iterator traits for a type that passes on the items of its field `$inner`.
macro_rules! forwarding_iterator {
    (impl[$($generics:tt)*] $iterator:ty, yields $item:ty, from $($inner:ident).+) => {
        impl<$($generics)*> Iterator for $iterator {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.$($inner).+.next()
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<$item> {
                self.$($inner).+.nth(skipped)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.$($inner).+.size_hint()
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $iterator {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.$($inner).+.next_back()
            }

            #[inline]
            fn nth_back(&mut self, skipped: usize) -> Option<$item> {
                self.$($inner).+.nth_back(skipped)
            }
        }

        impl<$($generics)*> ExactSizeIterator for $iterator {}
        impl<$($generics)*> core::iter::FusedIterator for $iterator {}
    };
}

/// Implements `Debug` as the type's name alone, so that it asks nothing of the row or a closure.
macro_rules! opaque_debug {
    (impl[$($generics:tt)*] $name:ident<$($argument:tt),*>) => {
        impl<$($generics)*> core::fmt::Debug for $name<$($argument),*> {
            fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                out.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
