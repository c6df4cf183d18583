//! The everyday loops and the programs: a line for each, a column for each variant and kernel, and
//! then the range and mean of each column.

use soa_benches::{Group, Side};
use soa_timing::grouped;
use soa_timing::statistics::range;

use super::cells::{NONE, distinct, markdown, nanoseconds, with_interval, with_margin};
use crate::results::{Measured, SpeedUp, Time};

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

    /// `None` if the job does not have this column's variant.
    fn speed_up<'m>(&self, measured: &'m Measured) -> Option<SpeedUp<'m>> {
        let in_kernel = |kernel: Option<&str>| {
            let wanted = |it: &&Time| it.variant == self.variant && it.kernel.as_deref() == kernel;
            measured.times.iter().find(wanted)
        };
        let over = match self.over_kernel {
            Some(kernel) => in_kernel(Some(kernel)),
            None => measured.on(Side::Vec).next(),
        };
        Some(SpeedUp { of: in_kernel(self.kernel)?, over: over? })
    }

    /// A job without this variant counts with its first `SoaVec` one, so that all means are over
    /// the same jobs.
    fn speed_ups<'m>(&self, jobs: &'m [Measured]) -> Option<Vec<SpeedUp<'m>>> {
        let or_first = |measured: &'m Measured| {
            let variant = &measured.on(Side::Ours).next()?.variant;
            self.speed_up(measured).or_else(|| Column { variant, ..*self }.speed_up(measured))
        };
        jobs.iter().map(or_first).collect()
    }
}

fn columns<'a>(jobs: &'a [Measured]) -> Vec<Column<'a>> {
    let compared = || jobs.iter().flat_map(|it| &it.times).filter(|it| it.side != Side::Vec);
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

pub(super) fn table(jobs: &[Measured]) -> String {
    let are_programs = jobs[0].job.group == Group::Programs;
    let (introduction, first_titles, stand_in) = if are_programs {
        let introduction = "Speed-ups of a whole frame over the program on a Vec. `annotated` \
            keeps the Vec, and adds only #[vectorize]. The programs were model-written.";
        (introduction.into(), ["Program", "Simulates", "Rows", "Vec's frame, in ms"], "the port")
    } else {
        let introduction = format!(
            "Speed-ups over the unchanged loop on a Vec of {} rows. The loops were model-written \
            to cover common obstacles.",
            grouped(jobs[0].job.rows)
        );
        (introduction, ["Loop", "Has", "Rows", "Vec's time"], "SoaVec")
    };
    let columns = columns(jobs);
    let mut header = first_titles.map(String::from).to_vec();
    header.extend(columns.iter().map(Column::title));

    let mut lines = Vec::new();
    let mut add_line = |start: [&str; 4], cell: &dyn Fn(&Column) -> Option<String>| {
        let cells = columns.iter().map(|column| cell(column).unwrap_or(NONE.into()));
        lines.push(start.map(String::from).into_iter().chain(cells).collect());
    };
    for measured in jobs {
        let job = measured.job;
        let [rows, time] = match measured.on(Side::Vec).next() {
            Some(vec) if are_programs => {
                [grouped(job.rows), format!("{:.3}", vec.ns_per_row() * job.rows as f64 / 1e6)]
            }
            vec => [NONE.into(), vec.map_or(NONE.into(), nanoseconds)],
        };
        let cell = |column: &Column| Some(with_margin(column.speed_up(measured)?.estimate()));
        add_line([job.name, job.about, &rows, &time], &cell);
    }
    for (end, title) in ["lowest", "highest"].into_iter().enumerate() {
        add_line([title, "", "", ""], &|column| {
            let ratios = column.speed_ups(jobs)?.into_iter().map(|it| it.estimate().ratio);
            Some(format!("{:.2}", range(&Vec::from_iter(ratios))[end]))
        });
    }
    add_line(["geometric mean", "", "", ""], &|column| {
        Some(with_interval(SpeedUp::mean(&column.speed_ups(jobs)?)))
    });

    let has_gaps = columns.iter().any(|column| jobs.iter().any(|it| column.speed_up(it).is_none()));
    let gaps = format!(" In the last three lines, a dash counts as {stand_in}'s figure.");
    format!("{introduction}{}\n\n{}", if has_gaps { &gaps } else { "" }, markdown(&header, lines))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{self, Size};

    fn time(variant: &str, side: Side, runs: [f64; 3]) -> Time {
        let kernel = side.follows_kernel().then(|| "avx2".into());
        Time { variant: variant.into(), side, kernel, runs: runs.map(|it| vec![it]).into() }
    }

    #[test]
    fn the_programs_end_with_the_mean_and_its_interval() {
        let jobs = job::all(Size { rows: None, scale: 10 });
        let program =
            |name| jobs.iter().find(|it| it.group == Group::Programs && it.name == name).unwrap();
        let vec = || time("Vec", Side::Vec, [80.0; 3]);
        let emitter = vec![
            vec(),
            time("ported", Side::Ours, [40.0; 3]),
            time("approximated", Side::Ours, [10.0; 3]),
        ];
        let flock = vec![vec(), time("ported", Side::Ours, [10.0 / 1.21, 10.0, 12.1])];
        let text = table(&[
            Measured { job: program("emitter"), times: emitter },
            Measured { job: program("flock"), times: flock },
        ]);
        let cells = |line: &str| Vec::from_iter(line.split('|').map(str::trim)).join("|");
        let lines = Vec::from_iter(text.lines().map(cells));
        assert!(lines.contains(&"|flock|boids|50,000|4.000|8.00 ±61%|-|".into()), "{text}");
        // The runs' means are 4.4, 4 and 4 / 1.1, and Student's t is 4.303.
        let last = "|geometric mean||||4.00 (3.16–5.07)|8.00 (6.31–10.14)|";
        assert_eq!(lines.last().unwrap(), last);
    }
}
