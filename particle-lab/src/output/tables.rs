//! Tables for a terminal. They have colour only on one.

use comfy_table::presets::UTF8_FULL_CONDENSED;
use comfy_table::{Cell, CellAlignment, Color, ContentArrangement, Table};

use super::cells;
use super::figures::rounded;
use crate::experiments;
use crate::results::{Outcome, Results, Verdict};

fn table<'a>(headings: impl IntoIterator<Item = &'a str>) -> Table {
    let mut table = Table::new();
    table.load_style(UTF8_FULL_CONDENSED).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(Vec::from_iter(headings));
    table
}

fn number(text: String) -> Cell {
    Cell::new(text).set_alignment(CellAlignment::Right)
}

pub(crate) fn list() -> String {
    experiments::ALL.iter().map(|it| format!("{:<15}{}\n", it.id, it.title)).collect()
}

pub(crate) fn tables(results: &Results) -> String {
    let machine =
        cells::machine(&results.machine).map(|(name, value)| format!("{name}: {value}\n"));
    let rows: String = results.experiments.iter().map(rows).collect();
    format!("{}{rows}\nClaims\n{}\n", machine.concat(), claims(results))
}

fn rows(outcome: &Outcome) -> String {
    let mut text = format!("\n{}: {}\n", outcome.id, outcome.title);
    if !outcome.rows.is_empty() {
        let columns = cells::columns(outcome);
        let mut table = table(columns.iter().map(|column| column.heading));
        for row in &outcome.rows {
            table.add_row(columns.iter().map(|column| match column.numeric {
                true => number((column.cell)(row)),
                false => Cell::new((column.cell)(row)),
            }));
        }
        text += &format!("{table}\n");
    }
    text.extend(outcome.skipped.iter().map(|skipped| cells::skipped(skipped) + "\n"));
    text
}

fn claims(results: &Results) -> Table {
    let mut table = table(["Experiment", "Claim", "Ratio", "Published", "Verdict"]);
    for outcome in &results.experiments {
        for claim in &outcome.claims {
            let colour = match claim.verdict {
                Verdict::Holds => Color::Green,
                Verdict::Reversed => Color::Red,
                Verdict::Unclear => Color::Yellow,
            };
            table.add_row([
                Cell::new(&outcome.id),
                Cell::new(&claim.text),
                number(rounded(claim.ratio)),
                number(cells::optional(claim.published_ratio)),
                Cell::new(claim.verdict.name()).fg(colour),
            ]);
        }
    }
    table
}
