//! The commands `run` and `report`, from their options to their output.

use std::path::Path;
use std::time::{Instant, SystemTime};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use soa_timing::worker;

use crate::baseline::Baseline;
use crate::cli::{Format, RunOptions};
use crate::experiment::Experiment;
use crate::figures::{grouped, printable};
use crate::files::{self, OutFolder};
use crate::measure::{Measured, Schedule};
use crate::mesh::{self, Mesh};
use crate::output::tables;
use crate::overtime::Overtime;
use crate::request::Request;
use crate::results::{Outcome, Results, SCHEMA, Settings};
use crate::{experiments, machine, output, report};

/// The fewest that can decide a claim.
const QUICK_TURNS: usize = 6;

pub(crate) fn run(options: &RunOptions) -> Result<()> {
    // Every input is checked before any timing.
    let baseline = options.baseline.as_deref().map(Baseline::read).transpose()?;
    let mesh = options.mesh.as_deref().map(mesh::obj::read).transpose()?;
    let mut folder = OutFolder::prepare(&options.out)?;

    let (chosen, started) = (chosen(options), Instant::now());
    let mut results = empty_results(options, &chosen, baseline.as_ref());
    let print_table = |text: String| match options.format {
        Format::Table => output::print(&text),
        Format::Json | Format::Csv => Ok(()),
    };
    output::cells::cautions(&results).iter().for_each(|it| output::warn(it));
    print_table(tables::heading(&results))?;

    // It has no ticker, so it draws only between experiments, and only on a terminal.
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {msg}")?;
    let progress = ProgressBar::new(chosen.len() as u64).with_style(style);
    let mut overtime = Overtime::new(&results.settings);
    for experiment in chosen {
        progress.set_message(experiment.id);
        let mut outcome = measure(experiment, &results.settings, mesh.as_ref(), &mut overtime);
        if let Some(baseline) = &baseline {
            baseline.annotate(&mut outcome);
        }
        let table = tables::experiment(&outcome);
        results.record(outcome, started.elapsed());
        let kept = folder.save(&mut results, report::render)?;
        progress.suspend(|| {
            if let Some(kept) = kept {
                output::remark(&format!("The previous run is kept in {}", kept.display()));
            }
            print_table(table)
        })?;
        progress.inc(1);
    }
    progress.finish_and_clear();

    if baseline.is_some() && results.variants().all(|variant| variant.baseline.is_none()) {
        output::warn("The baseline has none of these variants at these counts.");
    }
    output::print(&match options.format {
        Format::Table => tables::summary(&results),
        Format::Json => files::to_json(&results)?,
        Format::Csv => output::csv(&results)?,
    })?;
    output::remark(&format!("The report is in {}", folder.report_path().display()));
    let failures = Vec::from_iter(results.experiments.iter().filter_map(output::cells::failure));
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

pub(crate) fn redraw(path: &Path) -> Result<()> {
    let path = files::results_file(path);
    let results = files::read_results(&path)?;
    let saved = files::save_report_beside(&path, &report::render(&results))?;
    output::cells::cautions(&results).iter().for_each(|it| output::warn(it));
    let experiments = String::from_iter(results.experiments.iter().map(tables::experiment));
    output::print(&[tables::heading(&results), experiments, tables::summary(&results)].concat())?;
    if let Some(kept) = saved.kept {
        output::remark(&format!("The previous report is kept in {}", kept.display()));
    }
    output::remark(&format!("The report is in {}", saved.path.display()));
    Ok(())
}

fn empty_results(
    options: &RunOptions,
    chosen: &[&Experiment],
    baseline: Option<&Baseline>,
) -> Results {
    let RunOptions { quick, count, tries, seed, cache_size, .. } = *options;
    let name = options.mesh.as_ref().and_then(|path| path.file_name());
    let mesh = name.map(|name| printable(&name.to_string_lossy()));
    let settings = Settings { quick, count, tries, seed, mesh, cache_size };
    let machine = machine::describe();
    Results {
        schema: SCHEMA,
        started: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
        seconds: None,
        complete: Some(false),
        pending: chosen.iter().map(|experiment| experiment.id.into()).collect(),
        notes: Vec::new(),
        baseline: baseline.map(|baseline| baseline.describe(&machine, &settings)),
        machine,
        settings,
        experiments: Vec::new(),
    }
}

/// In the order given, and each once.
fn chosen(options: &RunOptions) -> Vec<&'static Experiment> {
    let named =
        if options.experiments.is_empty() { experiments::ALL } else { &options.experiments[..] };
    let mut chosen: Vec<&Experiment> = Vec::new();
    for experiment in named {
        if chosen.iter().all(|earlier| earlier.id != experiment.id) {
            chosen.push(experiment);
        }
    }
    chosen
}

fn counts(experiment: &Experiment, settings: &Settings) -> Vec<usize> {
    let most = if settings.quick { experiment.quick_count } else { usize::MAX };
    let mut own = Vec::from_iter(experiment.counts.iter().map(|&count| count.min(most)));
    own.dedup();
    settings.count.map_or(own, |count| vec![count])
}

/// If a worker fails, the outcome says why, and keeps the counts that ended before.
fn measure(
    experiment: &Experiment,
    settings: &Settings,
    mesh: Option<&Mesh>,
    overtime: &mut Overtime,
) -> Outcome {
    let (id, title) = (experiment.id.into(), experiment.title.into());
    let mut outcome = Outcome { id, title, ..Outcome::default() };
    let turns =
        settings.tries.unwrap_or(if settings.quick { QUICK_TURNS } else { experiment.turns });
    let counts = counts(experiment, settings);
    for &count in &counts {
        let request = Request {
            experiment: experiment.id.into(),
            count,
            is_largest: counts.last() == Some(&count),
            schedule: Schedule { turns, overtime: overtime.allowance() },
            settings: settings.clone(),
            mesh: mesh.filter(|_| experiment.id == experiments::TAKES_MESH).cloned(),
        };
        match worker::delegate::<Measured>(&request) {
            Ok(measured) => {
                outcome.variants.extend(measured.variants);
                outcome.skipped.extend(measured.skipped);
                overtime.spend(measured.overtime_used);
            }
            Err(error) => {
                outcome.failure = Some(format!("at a count of {}, {error:#}", grouped(count)));
                break;
            }
        }
    }
    for claim in experiment.claims.iter().filter_map(|claim| claim.judge(&outcome.variants)) {
        // With `--count`, a claim about a fixed count can coincide with one about the largest.
        if outcome.claims.iter().all(|earlier| earlier.text != claim.text) {
            outcome.claims.push(claim);
        }
    }
    outcome
}
