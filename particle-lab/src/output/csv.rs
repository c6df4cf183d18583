//! One line for each variant, for spreadsheets.

use anyhow::Result;

use crate::figures::short;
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
        for variant @ Variant { id, label, count, unit, best, median, checksum, .. } in
            &outcome.variants
        {
            let figures = (best, median, variant.spread(), variant.published, variant.baseline);
            writer.serialize((
                &outcome.id,
                id,
                label,
                count,
                unit,
                figures,
                checksum,
                notes(variant),
            ))?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn notes(variant: &Variant) -> String {
    let note = |(name, value): (&String, &f64)| format!("{name}: {}", short(*value));
    Vec::from_iter(variant.extras.iter().map(note)).join("; ")
}
