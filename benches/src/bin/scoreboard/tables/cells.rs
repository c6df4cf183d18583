//! How figures and tables are written.

use comfy_table::presets::ASCII_MARKDOWN;
use comfy_table::{CellAlignment, Table};
use soa_timing::Estimate;

use crate::results::Time;

/// A cell that does not apply.
pub(super) const NONE: &str = "-";

pub(super) fn with_interval(Estimate { ratio, interval }: Estimate) -> String {
    let interval = interval.map(|[low, high]| format!(" ({low:.2}–{high:.2})"));
    format!("{ratio:.2}{}", interval.unwrap_or_default())
}

/// The margin reaches the farther end of the interval.
pub(super) fn with_margin(Estimate { ratio, interval }: Estimate) -> String {
    let percent = interval.map(|[low, high]| 100.0 * (high - ratio).max(ratio - low) / ratio);
    format!("{ratio:.2}{}", percent.map(|it| format!(" ±{it:.0}%")).unwrap_or_default())
}

pub(super) fn nanoseconds(time: &Time) -> String {
    let nanoseconds = time.ns_per_row();
    let decimals = if nanoseconds < 1.0 { 3 } else { 2 };
    format!("{nanoseconds:.decimals$}")
}

/// The first of each, in order.
pub(super) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

/// Leaves out the columns that have nothing in them, and aligns numbers on the right.
pub(super) fn markdown(header: &[impl AsRef<str>], lines: Vec<Vec<String>>) -> String {
    let cells = |column: usize| lines.iter().map(move |line| line[column].as_str());
    let is_used = |&column: &usize| cells(column).any(|cell| !["", NONE].contains(&cell));
    let used = Vec::from_iter((0..header.len()).filter(is_used));
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(used.iter().map(|&it| header[it].as_ref()));
    table.add_rows(lines.iter().map(|line| used.iter().map(|&column| &line[column])));
    for (column, &index) in table.column_iter_mut().zip(&used) {
        if cells(index).all(|cell| !cell.contains(char::is_alphabetic)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.to_string()
}
