//! The everyday loops: a line for each, and then the mean and range of each column.

use soa_benches::Side;

use super::{NONE, distinct, markdown, nanoseconds, thousands};
use crate::results::{Measured, Time, geometric_mean, range};

/// A ratio for each loop that has the variants it needs.
struct Column {
    title: String,
    ratios: Vec<Option<f64>>,
}

pub(super) fn table(loops: &[Measured]) -> String {
    let columns = columns(loops);
    let mut header = ["Loop", "Has", "Vec's time"].map(String::from).to_vec();
    header.extend(columns.iter().map(|column| column.title.clone()));

    let cell = |ratio: Option<f64>| ratio.map_or(NONE.into(), |ratio| format!("{ratio:.2}"));
    let mut lines = Vec::new();
    for (index, measured) in loops.iter().enumerate() {
        let vec = measured.on(Side::Vec).next().map_or(NONE.into(), nanoseconds);
        let mut line = vec![measured.case.name.into(), measured.case.about.into(), vec];
        line.extend(columns.iter().map(|column| cell(column.ratios[index])));
        lines.push(line);
    }
    let mut summarise = |title: &str, statistic: fn(&[f64]) -> f64| {
        // A figure for only some of the loops could not be compared with its neighbours.
        let whole = |column: &Column| column.ratios.iter().copied().collect::<Option<Vec<_>>>();
        let mut line = vec![title.into(), String::new(), String::new()];
        line.extend(columns.iter().map(|column| cell(whole(column).map(|all| statistic(&all)))));
        lines.push(line);
    };
    summarise("geometric mean", geometric_mean);
    summarise("lowest", |ratios| range(ratios.iter().copied())[0]);
    summarise("highest", |ratios| range(ratios.iter().copied())[1]);

    let rows = thousands(loops[0].case.rows);
    format!(
        "Speed-ups over the unchanged loop on a Vec of {rows} rows. The loops were model-written to \
        cover common obstacles.\n\n{}",
        markdown(&header, lines)
    )
}

fn columns(loops: &[Measured]) -> Vec<Column> {
    let ratios = |faster: &dyn Fn(&Time) -> bool, slower: &dyn Fn(&Time) -> bool| {
        let ratio = |measured: &Measured| {
            let faster = measured.times.iter().find(|time| faster(time))?;
            let slower = measured.times.iter().find(|time| slower(time))?;
            Some(slower.ns_per_row / faster.ns_per_row)
        };
        loops.iter().map(ratio).collect()
    };
    let compared = || loops.iter().flat_map(|it| &it.times).filter(|it| it.side != Side::Vec);
    let mut columns = Vec::new();
    for name in distinct(compared().map(|time| &time.variant)) {
        let named = compared().filter(|time| time.variant == *name);
        let kernels = distinct(named.map(|time| time.kernel.as_deref()));
        let in_kernel =
            |kernel| move |it: &Time| it.variant == *name && it.kernel.as_deref() == kernel;
        for &kernel in &kernels {
            columns.push(Column {
                title: kernel.map_or(name.clone(), |kernel| format!("{name}, {kernel}")),
                ratios: ratios(&in_kernel(kernel), &|time| time.side == Side::Vec),
            });
        }
        if let [.., Some(narrower), Some(widest)] = kernels[..] {
            columns.push(Column {
                title: format!("{widest} over {narrower}"),
                ratios: ratios(&in_kernel(Some(widest)), &in_kernel(Some(narrower))),
            });
        }
    }
    columns
}
