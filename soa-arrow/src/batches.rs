//! Walks the batches of a reader a few rows at a time, so that converted values stay in the cache.

use arrow::array::{RecordBatch, StructArray};
use arrow::error::ArrowError;
use soa_core::SoaVec;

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
    for batch in batches {
        let batch = batch?;
        let len = batch.num_rows();
        if rows.capacity() - rows.len() < len {
            // A reader does not say how much is to come. Doubling could take twice the rows' memory.
            rows.reserve_exact(len.max(rows.len() / 8 * 7));
        }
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
    Ok(rows)
}
