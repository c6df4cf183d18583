//! Makes `v[i]`, which cannot work, fail with the advice of what to write.

use core::ops::{Index, IndexMut};

use crate::row::Soa;

/// No type implements it, and no other crate can name it.
#[diagnostic::on_unimplemented(
    message = "`[]` needs a `&T` to return, and rows in columns have none",
    label = "write `.at(i)` or `.at_mut(i)`, or for a range `.slice(a..b)` or `.slice_mut(a..b)`",
    note = "`v.replace(i, row)` assigns a row, and `v.update_at(i, |row| ..)` lends it as `&mut T`"
)]
pub trait Subscript {
    fn never<R>(self) -> R;
}

macro_rules! refuse_subscripts {
    ($container:ty) => {
        #[doc(hidden)]
        impl<T: Soa, I: Subscript> Index<I> for $container {
            type Output = T;

            fn index(&self, index: I) -> &T {
                index.never()
            }
        }

        #[doc(hidden)]
        impl<T: Soa, I: Subscript> IndexMut<I> for $container {
            fn index_mut(&mut self, index: I) -> &mut T {
                index.never()
            }
        }
    };
}
for_each_container!(refuse_subscripts);
