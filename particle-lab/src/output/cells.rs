//! The text that the terminal and the report both show.

use super::figures::{bytes, grouped, rounded, short};
use crate::results::{Machine, Outcome, Skipped, Variant};

pub(crate) struct Column {
    pub(crate) heading: &'static str,
    pub(crate) numeric: bool,
    pub(crate) cell: fn(&Variant) -> String,
}

/// The columns that have anything to show for this experiment.
pub(crate) fn columns(outcome: &Outcome) -> Vec<Column> {
    let text = |heading, cell| Column { heading, numeric: false, cell };
    let number = |heading, cell| Column { heading, numeric: true, cell };
    let all = [
        text("Variant", |row| row.id.clone()),
        number("Count", |row| grouped(row.count)),
        number("Best", |row| rounded(row.best)),
        number("Published", |row| optional(row.published)),
        number("Median", |row| rounded(row.median)),
        text("Unit", |row| row.unit.clone()),
        number("Spread", |row| format!("{:.0}%", row.spread() * 100.0)),
        number("Baseline", |row| optional(row.baseline)),
        number("Change", |row| {
            let change =
                row.baseline.filter(|&earlier| earlier > 0.0).map(|it| row.best / it - 1.0);
            change.map_or(String::new(), |change| format!("{:+.0}%", change * 100.0))
        }),
        text("Notes", notes),
    ];
    let is_used = |column: &Column| outcome.rows.iter().any(|row| !(column.cell)(row).is_empty());
    all.into_iter().filter(is_used).collect()
}

pub(crate) fn optional(figure: Option<f64>) -> String {
    figure.map_or(String::new(), rounded)
}

pub(crate) fn notes(row: &Variant) -> String {
    Vec::from_iter(row.extras.iter().map(|(name, value)| format!("{name}: {}", short(*value))))
        .join("; ")
}

pub(crate) fn skipped(Skipped { id, count, reason }: &Skipped) -> String {
    format!("Skipped {id} at {}: {reason}.", grouped(*count))
}

pub(crate) fn machine(machine: &Machine) -> [(&'static str, String); 6] {
    let caches =
        machine.caches.iter().map(|it| format!("L{} {}", it.level, bytes(it.bytes as u64)));
    let list =
        |items: &[String]| if items.is_empty() { "unknown".into() } else { items.join(", ") };
    [
        ("Processor", format!("{}, {} threads", machine.processor, machine.cores)),
        ("Caches", list(&Vec::from_iter(caches))),
        ("Vector instructions", list(&machine.vector_instructions)),
        ("System", format!("{}, {}", machine.system, bytes(machine.memory_bytes))),
        ("Compiler", machine.compiler.clone()),
        ("Build profile", machine.profile.clone()),
    ]
}
