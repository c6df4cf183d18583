//! Walks the batches of a reader a few rows at a time, so that converted values stay in the cache.

use arrow::array::{RecordBatch, StructArray};
use arrow::error::ArrowError;
use soa_core::{Soa, SoaVec};

use crate::fault::Fault;
use crate::finder::Finder;
use crate::import::{ImportRow, names_of};

const CHUNK_ROWS: usize = 4096;

/// `read_others` may first take the columns named `others` from each chunk.
pub(crate) fn read<T: ImportRow>(
    batches: impl IntoIterator<Item = Result<RecordBatch, ArrowError>>,
    others: &[&str],
    mut read_others: impl FnMut(&mut Finder<'_>) -> Result<(), Fault>,
) -> Result<SoaVec<T>, ArrowError> {
    let mut rows = SoaVec::new();
    let mut batches = batches.into_iter();
    while let Some(batch) = batches.next() {
        let batch = batch?;
        let len = batch.num_rows();
        make_room(&mut rows, len, batches.size_hint().0);
        // A batch with no rows still has its columns checked.
        for start in (0..len.max(1)).step_by(CHUNK_ROWS) {
            let chunk = StructArray::from(batch.slice(start, CHUNK_ROWS.min(len - start)));
            let mut columns = Finder::new(&chunk, names_of::<T>().chain(others.iter().copied()));
            let first_row = rows.len();
            read_others(&mut columns)
                .and_then(|()| T::__import(&mut columns, &mut rows))
                .map_err(|fault| fault.map_row(|row| first_row + row).into_error(chunk.fields()))?;
        }
    }
    if rows.capacity() / 2 > rows.len() {
        rows.shrink_to_fit();
    }
    Ok(rows)
}

/// Makes room for a batch of `len` rows. Each growth moves the columns, so it guesses at the rest too.
fn make_room<T: Soa>(rows: &mut SoaVec<T>, len: usize, batches_to_come: usize) {
    if rows.capacity() - rows.len() >= len {
        return;
    }
    // Doubling could take twice the rows' memory.
    let least = len.max(rows.len() / 8 * 7);
    // The first batch alone says little about the others.
    let guess = len.min(rows.len()).saturating_mul(batches_to_come).saturating_add(len);
    if rows.try_reserve_exact(guess.max(least)).is_err() {
        rows.reserve_exact(least);
    }
}
