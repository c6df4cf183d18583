//! The everyday loops: a line for each, and then the mean and range of each column.

use soa_benches::Side;

use super::{NONE, distinct, markdown, nanoseconds, thousands};
use crate::results::{Measured, Time, geometric_mean, range};

/// One variant's speed-up in one kernel: over `Vec`, or over itself in another kernel.
struct Column<'a> {
    variant: &'a str,
    kernel: Option<&'a str>,
    over_kernel: Option<&'a str>,
}

impl Column<'_> {
    fn title(&self) -> String {
        match (self.kernel, self.over_kernel) {
            (Some(kernel), Some(other)) => format!("{kernel} over {other}"),
            (Some(kernel), None) => format!("{}, {kernel}", self.variant),
            (None, _) => self.variant.into(),
        }
    }

    /// `None` if the loop does not have this column's variant.
    fn ratio(&self, measured: &Measured) -> Option<f64> {
        let in_kernel = |kernel: Option<&str>| {
            let wanted = |it: &&Time| it.variant == self.variant && it.kernel.as_deref() == kernel;
            measured.times.iter().find(wanted)
        };
        let other = match self.over_kernel {
            Some(kernel) => in_kernel(Some(kernel)),
            None => measured.on(Side::Vec).next(),
        };
        Some(other?.ns_per_row / in_kernel(self.kernel)?.ns_per_row)
    }

    /// A loop without this variant counts with its first `SoaVec` one, so that all means are over
    /// the same loops.
    fn ratio_for_summary(&self, measured: &Measured) -> Option<f64> {
        let variant = &measured.on(Side::Ours).next()?.variant;
        self.ratio(measured).or_else(|| Column { variant, ..*self }.ratio(measured))
    }
}

fn columns<'a>(loops: &'a [Measured]) -> Vec<Column<'a>> {
    let compared = || loops.iter().flat_map(|it| &it.times).filter(|it| it.side != Side::Vec);
    let mut columns = Vec::new();
    for variant in distinct(compared().map(|time| time.variant.as_str())) {
        let named = compared().filter(|time| time.variant == variant);
        let kernels = distinct(named.map(|time| time.kernel.as_deref()));
        columns.extend(kernels.iter().map(|&kernel| Column { variant, kernel, over_kernel: None }));
        if let [.., over_kernel, kernel] = kernels[..] {
            columns.push(Column { variant, kernel, over_kernel });
        }
    }
    columns
}

pub(super) fn table(loops: &[Measured]) -> String {
    let columns = columns(loops);
    let mut header = ["Loop", "Has", "Vec's time"].map(String::from).to_vec();
    header.extend(columns.iter().map(Column::title));

    let mut lines = Vec::new();
    let mut add_line = |start: [&str; 3], ratio: &dyn Fn(&Column) -> Option<f64>| {
        let cell = |column| ratio(column).map_or(NONE.into(), |ratio| format!("{ratio:.2}"));
        lines.push(start.map(String::from).into_iter().chain(columns.iter().map(cell)).collect());
    };
    for measured in loops {
        let vec = measured.on(Side::Vec).next().map_or(NONE.into(), nanoseconds);
        add_line([measured.case.name, measured.case.about, &vec], &|it| it.ratio(measured));
    }
    let all = |column: &Column| -> Option<Vec<f64>> {
        loops.iter().map(|measured| column.ratio_for_summary(measured)).collect()
    };
    add_line(["geometric mean", "", ""], &|column| Some(geometric_mean(&all(column)?)));
    add_line(["lowest", "", ""], &|column| Some(range(all(column)?.into_iter())[0]));
    add_line(["highest", "", ""], &|column| Some(range(all(column)?.into_iter())[1]));

    let has_gaps = columns.iter().any(|column| loops.iter().any(|it| column.ratio(it).is_none()));
    format!(
        "Speed-ups over the unchanged loop on a Vec of {} rows. The loops were model-written to \
        cover common obstacles.{}\n\n{}",
        thousands(loops[0].case.rows),
        if has_gaps { " In the last three lines, a dash counts as SoaVec's figure." } else { "" },
        markdown(&header, lines)
    )
}
