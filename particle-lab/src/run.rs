//! A run, from its options to its output.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::{Format, RunOptions};
use crate::experiment::Experiment;
use crate::experiments::mesh::{self, Mesh};
use crate::files::{self, OutFolder};
use crate::output::figures::printable;
use crate::results::{Outcome, Results, SCHEMA, Settings};
use crate::worker::Request;
use crate::{experiments, machine, output, report};

pub(crate) fn run(options: &RunOptions) -> Result<()> {
    // Every input is checked before any timing.
    let baseline = options.baseline.as_deref().map(files::read_baseline).transpose()?;
    let mesh = options.mesh.as_deref().map(mesh::obj::read).transpose()?;
    let folder = OutFolder::prepare(&options.out)?;

    let (machine, settings) = (machine::describe(), settings(options));
    if machine.debug_build {
        output::remark(
            "warning: this is a debug build, so its figures mean little. Add `--release`.",
        );
    }
    let mut results = Results { schema: SCHEMA, machine, settings, experiments: Vec::new() };
    let chosen = chosen(options);
    // It has no ticker, so it draws only between experiments, and only on a terminal.
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {msg}")?;
    let progress = ProgressBar::new(chosen.len() as u64).with_style(style);
    for experiment in chosen {
        progress.set_message(experiment.id);
        let mut outcome = measure(experiment, &results.settings, mesh.as_ref())
            .with_context(|| format!("the experiment `{}` failed", experiment.id))?;
        for row in &mut outcome.rows {
            let earlier = baseline.as_ref().and_then(|it| it.counterpart(experiment.id, row));
            row.baseline = earlier.map(|earlier| earlier.best);
        }
        results.experiments.push(outcome);
        folder.save(&results, &report::render(&results))?;
        progress.inc(1);
    }
    progress.finish_and_clear();

    let mut rows = results.experiments.iter().flat_map(|outcome| &outcome.rows);
    if baseline.is_some() && rows.all(|row| row.baseline.is_none()) {
        output::remark("warning: the baseline has none of these rows at these counts");
    }
    output::print(&match options.format {
        Format::Table => output::tables(&results),
        Format::Json => files::to_json(&results)?,
        Format::Csv => output::csv(&results)?,
    })?;
    output::remark(&format!("The report is in {}", folder.report_path().display()));
    Ok(())
}

fn settings(options: &RunOptions) -> Settings {
    let RunOptions { quick, count, tries, seed, cache_size, .. } = *options;
    let name = options.mesh.as_ref().and_then(|path| path.file_name());
    let mesh = name.map(|name| printable(&name.to_string_lossy()));
    Settings { quick, count, tries, seed, mesh, cache_size }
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

fn measure(experiment: &Experiment, settings: &Settings, mesh: Option<&Mesh>) -> Result<Outcome> {
    let (id, title) = (experiment.id.into(), experiment.title.into());
    let mut outcome = Outcome { id, title, ..Outcome::default() };
    for count in counts(experiment, settings) {
        let mesh = mesh.filter(|_| experiment.id == experiments::TAKES_MESH).cloned();
        let request =
            Request { experiment: experiment.id.into(), count, settings: settings.clone(), mesh };
        let part = request.delegate()?;
        outcome.rows.extend(part.rows);
        outcome.skipped.extend(part.skipped);
    }
    outcome.claims = experiment.claims.iter().filter_map(|it| it.judge(&outcome.rows)).collect();
    Ok(outcome)
}
