//! Runs each form of a whole program once, and checks its summary against the baseline's.

use anyhow::{Result, anyhow};
use soa_benches::Side;
use soa_core::Kernel;
use soa_programs::Entry;

use super::Contestant;
use crate::kernels;
use crate::results::Time;

/// One turn is enough, as a run is the mean of many frames. The interval comes from more processes.
pub(super) fn measure(entry: &Entry, scale: usize, kernels: &[Kernel]) -> Result<Vec<Time>> {
    let forms = [
        ("Vec", Side::Vec, Some(entry.on_vec)),
        ("annotated", Side::VectorizedVec, Some(entry.annotated)),
        ("ported", Side::Ours, Some(entry.ported)),
        ("approximated", Side::Ours, entry.approximated),
    ];
    let in_each = |(name, side, form): (&'static str, Side, Option<_>)| {
        Some(Contestant::in_each(kernels, name, side, entry.rows * scale, form?))
    };
    let contestants = Vec::from_iter(forms.into_iter().filter_map(in_each).flatten());
    let runs = Vec::from_iter(contestants.iter().map(|it| it.prepare()(scale)));

    let mut times = Vec::new();
    for (contestant, run) in contestants.iter().zip(&runs) {
        runs[0].check(run).map_err(|difference| {
            let (program, form) = (entry.name, contestant.name);
            let kernel = contestant.kernel.map(|it| format!(" ({})", kernels::name(it)));
            let kernel = kernel.unwrap_or_default();
            anyhow!("in `{program}`, `{form}` disagrees with `Vec`: {difference}{kernel}")
        })?;
        times.push(contestant.time(&[run.frame.as_secs_f64()]));
    }
    Ok(times)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use soa_programs::{Figure, Form, Run};

    use super::*;

    fn run<const MILLISECONDS: u64, const HEAT: u8>(scale: usize) -> Run {
        let heat = Figure { name: "heat", value: HEAT.into(), tolerance: 0.05 };
        Run { frame: Duration::from_millis(MILLISECONDS * scale as u64), summary: vec![heat] }
    }

    fn measure_with(approximated: Option<Form>) -> Result<Vec<Time>> {
        let (on_vec, annotated, ported) = (run::<8, 100>, run::<4, 100>, run::<2, 104>);
        let entry = Entry {
            name: "kettle",
            about: "",
            rows: 1000,
            on_vec,
            annotated,
            ported,
            approximated,
        };
        measure(&entry, 10, &[Kernel::Baseline])
    }

    #[test]
    fn each_form_has_the_time_of_its_frame_for_one_row() {
        let times = measure_with(None).unwrap();
        let found = times.iter().map(|it| (it.variant.as_str(), it.ns_per_row().round()));
        let expected = [("Vec", 8000.0), ("annotated", 4000.0), ("ported", 2000.0)];
        assert_eq!(Vec::from_iter(found), expected);
    }

    #[test]
    fn a_form_with_another_summary_is_an_error() {
        let error = measure_with(Some(run::<1, 106>)).err().unwrap().to_string();
        let expected = "in `kettle`, `approximated` disagrees with `Vec`: its heat is 106";
        assert!(error.starts_with(expected), "{error}");
    }
}
