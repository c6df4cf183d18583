//! One line for each row, for spreadsheets.

use anyhow::Result;

use super::cells::notes;
use crate::results::{Results, Variant};

const HEADER: [&str; 12] = [
    "experiment",
    "id",
    "label",
    "count",
    "unit",
    "best",
    "median",
    "spread",
    "published",
    "baseline",
    "checksum",
    "notes",
];

/// A file's name is only ever inside a label, after our own words, so no cell starts a formula.
pub(crate) fn csv(results: &Results) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADER)?;
    for outcome in &results.experiments {
        for row @ Variant { id, label, count, unit, best, median, checksum, .. } in &outcome.rows {
            let figures = (best, median, row.spread(), row.published, row.baseline);
            writer.serialize((
                &outcome.id,
                id,
                label,
                count,
                unit,
                figures,
                checksum,
                notes(row),
            ))?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
