//! The scoreboard's output, in Markdown.

mod cells;
mod columns;

use soa_benches::{Group, Side};
use soa_timing::grouped;
use soa_timing::statistics::{median, range};

use self::cells::{NONE, distinct, markdown, nanoseconds, with_interval, with_margin};
use crate::cli::{Options, group_name};
use crate::job::Job;
use crate::kernels;
use crate::results::{Measured, SpeedUp, Time};

pub(crate) fn report(measured: &[Measured], options: &Options) -> String {
    let kernels = Vec::from_iter(options.kernels().into_iter().map(kernels::name)).join(", ");
    let mut parts = vec![
        format!(
            "Kernel: {kernels}. Times are in nanoseconds a row. A speed-up below 1 is a slowdown."
        ),
        noise(measured, options.runs),
    ];
    for cases in measured.chunk_by(|a, b| a.job.group == b.job.group) {
        let group = cases[0].job.group;
        parts.push(format!("## {}", group_name(group)));
        parts.push(match group {
            Group::Everyday | Group::Programs => columns::table(cases),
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

pub(crate) fn list(jobs: &[&Job]) -> String {
    let line = |job: &&Job| vec![group_name(job.group), job.name.into(), grouped(job.rows)];
    markdown(&["Group", "Case", "Rows"], jobs.iter().map(line).collect())
}

fn noise(measured: &[Measured], runs: usize) -> String {
    if runs == 1 {
        return "The 95% confidence intervals cover only the noise within one process.".into();
    }
    let times = measured.iter().flat_map(|it| &it.times);
    let spreads = Vec::from_iter(times.map(|time| 100.0 * time.spread()));
    let (usual, [_, worst]) = (median(&spreads), range(&spreads));
    format!(
        "Each time is the median of {runs} runs, and the 95% confidence intervals are over those \
        runs. A variant's fastest and slowest run typically differed by {usual:.0}%, and at most \
        by {worst:.0}%."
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
        [describe(measured.job, ours), vec![speed_up(ours, vec)], more(measured, ours)].concat()
    };
    cases.iter().flat_map(|it| it.on(Side::Ours).map(move |ours| line(it, ours))).collect()
}

fn against_the_fastest(cases: &[Measured]) -> String {
    let other = if cases[0].job.group == Group::Limits { "rival" } else { "peer" };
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
            Some(SpeedUp { of: ours, over: measured.on(Side::Vec).next()? })
        });
        let speed_ups = Vec::from_iter(speed_ups);
        let mean = with_interval(SpeedUp::mean(&speed_ups));
        let [lowest, _] = range(&Vec::from_iter(speed_ups.iter().map(|it| it.estimate().ratio)));
        let kernel = kernel.as_deref().unwrap_or(NONE);
        format!("With {kernel}, the geometric mean is {mean}, and the lowest {lowest:.2}.")
    };
    cases[0].on(Side::Ours).map(|ours| line(&ours.kernel)).collect()
}

fn every_variant(cases: &[Measured]) -> String {
    let lines = cases.iter().flat_map(|it| it.times.iter().map(|time| describe(it.job, time)));
    markdown(&["Case", "Rows", "Variant", "Kernel", "Time"], lines.collect())
}

fn describe(job: &Job, time: &Time) -> Vec<String> {
    let kernel = time.kernel.clone().unwrap_or(NONE.into());
    vec![job.name.into(), grouped(job.rows), time.variant.clone(), kernel, nanoseconds(time)]
}

fn speed_up(of: &Time, over: Option<&Time>) -> String {
    over.map_or(NONE.into(), |over| with_margin(SpeedUp { of, over }.estimate()))
}
