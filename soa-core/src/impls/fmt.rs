//! `Debug`, as a list of rows.

use core::fmt::{self, Debug, Formatter};

use crate::row::{DebugRow, SoaDebug};

macro_rules! debug {
    ($container:ty) => {
        impl<T: SoaDebug + Debug> Debug for $container {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                out.debug_list().entries(self.iter().map(DebugRow::<T>)).finish()
            }
        }
    };
}
for_each_container!(debug);
