//! Binary search.

use core::cmp::Ordering;
use core::hint::select_unpredictable;

use crate::checked::SoaSlice;
use crate::row::{Ref, Soa};

/// Of several matches it finds the last, as std does.
#[inline]
pub(crate) fn binary_search<'a, T: Soa>(
    rows: SoaSlice<'a, T>,
    mut compare: impl FnMut(Ref<'a, T>) -> Ordering,
) -> Result<usize, usize> {
    if rows.is_empty() {
        return Err(0);
    }
    let (mut low, mut candidates) = (0, rows.len());
    while candidates > 1 {
        let probe = low + candidates / 2;
        low = select_unpredictable(compare(rows.at(probe)).is_gt(), low, probe);
        candidates -= candidates / 2;
    }
    match compare(rows.at(low)) {
        Ordering::Less => Err(low + 1),
        Ordering::Equal => Ok(low),
        Ordering::Greater => Err(low),
    }
}
