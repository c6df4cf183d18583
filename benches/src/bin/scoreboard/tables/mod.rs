//! The scoreboard's output, in Markdown.

mod everyday;

use comfy_table::presets::ASCII_MARKDOWN;
use comfy_table::{CellAlignment, Table};
use soa_benches::{Case, Group, Side};

use crate::cli::{Options, group_name, kernel_name};
use crate::results::{Measured, Time, geometric_mean, median, range};

pub(crate) fn report(measured: &[Measured], options: &Options) -> String {
    let kernels = Vec::from_iter(options.kernels().into_iter().map(kernel_name)).join(", ");
    let mut parts = vec![format!(
        "Kernel: {kernels}. Times are in nanoseconds a row. A speed-up below 1 is a slowdown."
    )];
    if options.runs > 1 {
        parts.push(noise(measured, options.runs));
    }
    for cases in measured.chunk_by(|a, b| a.case.group == b.case.group) {
        let group = cases[0].case.group;
        parts.push(format!("## {}", group_name(group)));
        parts.push(match group {
            Group::Everyday => everyday::table(cases),
            Group::Frame | Group::Entities | Group::Rivals => against_each_rival(cases),
            _ => against_the_fastest(cases),
        });
        if group == Group::Chains {
            parts.extend(means(cases));
        }
        if group == Group::Rivals {
            parts.push(match soa_benches::ISPC_VERSION {
                Some(version) => format!("ISPC is version {version}."),
                None => "ISPC is left out: build with `ispc` on PATH, or set ISPC to it.".into(),
            });
        }
    }
    if options.variants {
        parts.extend(["## Every variant".into(), every_variant(measured)]);
    }
    parts.join("\n\n") + "\n"
}

pub(crate) fn list(cases: &[&Case]) -> String {
    let line = |case: &&Case| vec![group_name(case.group), case.name.into(), thousands(case.rows)];
    markdown(&["Group", "Case", "Rows"], cases.iter().map(line).collect())
}

fn noise(measured: &[Measured], runs: usize) -> String {
    let spreads = || measured.iter().flat_map(Measured::spreads).map(|share| 100.0 * share);
    let (usual, [_, worst]) = (median(spreads()), range(spreads()));
    format!(
        "Each time is the median of {runs} runs. A variant's fastest and slowest run typically \
        differed by {usual:.0}%, and at most by {worst:.0}%."
    )
}

const FIRST_COLUMNS: [&str; 6] = ["Case", "Rows", "Ours", "Kernel", "Time", "Speed-up over Vec"];

/// A line for each of our variants: the `FIRST_COLUMNS`, and then the cells that `more` returns.
fn our_lines(
    cases: &[Measured],
    more: impl Fn(&Measured, &Time) -> Vec<String>,
) -> Vec<Vec<String>> {
    let line = |measured: &Measured, ours: &Time| {
        let vec = measured.on(Side::Vec).next();
        [describe(measured.case, ours), vec![speed_up(ours, vec)], more(measured, ours)].concat()
    };
    cases.iter().flat_map(|it| it.on(Side::Ours).map(move |ours| line(it, ours))).collect()
}

fn against_the_fastest(cases: &[Measured]) -> String {
    let other = if cases[0].case.group == Group::Limits { "rival" } else { "peer" };
    let more = [format!("Over the fastest {other}"), format!("That {other}")];
    let lines = our_lines(cases, |measured, ours| {
        let fastest = measured.fastest(ours, |it| matches!(it.side, Side::Peer | Side::Rival));
        vec![speed_up(ours, fastest), fastest.map_or(NONE.into(), |it| it.variant.clone())]
    });
    markdown(&[&FIRST_COLUMNS.map(String::from)[..], &more].concat(), lines)
}

fn against_each_rival(cases: &[Measured]) -> String {
    let rivals = distinct(cases.iter().flat_map(|it| it.on(Side::Rival)).map(|it| &it.variant));
    let mut header = FIRST_COLUMNS.map(String::from).to_vec();
    header.extend(rivals.iter().map(|name| format!("Over {name}")));
    let lines = our_lines(cases, |measured, ours| {
        let over =
            |name: &&String| speed_up(ours, measured.fastest(ours, |it| it.variant == **name));
        rivals.iter().map(over).collect()
    });
    markdown(&header, lines)
}

/// A line for each kernel, with the geometric mean and the lowest of the speed-ups over `Vec`.
fn means(cases: &[Measured]) -> Vec<String> {
    let line = |kernel: &Option<String>| {
        let speed_ups = cases.iter().filter_map(|measured| {
            let ours = measured.on(Side::Ours).find(|it| it.kernel == *kernel)?;
            Some(measured.on(Side::Vec).next()?.ns_per_row / ours.ns_per_row)
        });
        let (mean, [lowest, _]) =
            (geometric_mean(&Vec::from_iter(speed_ups.clone())), range(speed_ups));
        let kernel = kernel.as_deref().unwrap_or(NONE);
        format!("With {kernel}, the geometric mean is {mean:.2}, and the lowest {lowest:.2}.")
    };
    cases[0].on(Side::Ours).map(|ours| line(&ours.kernel)).collect()
}

fn every_variant(cases: &[Measured]) -> String {
    let lines = cases.iter().flat_map(|it| it.times.iter().map(|time| describe(it.case, time)));
    markdown(&["Case", "Rows", "Variant", "Kernel", "Time"], lines.collect())
}

fn describe(case: &Case, time: &Time) -> Vec<String> {
    let kernel = time.kernel.clone().unwrap_or(NONE.into());
    vec![case.name.into(), thousands(case.rows), time.variant.clone(), kernel, nanoseconds(time)]
}

/// A cell that does not apply.
const NONE: &str = "-";

fn speed_up(ours: &Time, other: Option<&Time>) -> String {
    other.map_or(NONE.into(), |other| format!("{:.2}", other.ns_per_row / ours.ns_per_row))
}

fn nanoseconds(time: &Time) -> String {
    let decimals = if time.ns_per_row < 1.0 { 3 } else { 2 };
    format!("{:.decimals$}", time.ns_per_row)
}

pub(crate) fn thousands(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        high => format!("{},{:03}", thousands(high), number % 1000),
    }
}

/// The first of each, in order.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

/// Leaves out the columns that have nothing in them, and aligns numbers on the right.
fn markdown(header: &[impl AsRef<str>], lines: Vec<Vec<String>>) -> String {
    let cells = |column: usize| lines.iter().map(move |line| line[column].as_str());
    let used = Vec::from_iter((0..header.len()).filter(|&it| cells(it).any(|cell| cell != NONE)));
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
