//! Times the cases, and prints a Markdown table for each group. `--help` lists the options.

mod chart;
mod cli;
mod job;
mod kernels;
mod measure;
mod results;
mod tables;

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use soa_benches::Group;
use soa_timing::{grouped, worker};

use self::cli::Options;
use self::job::Job;
use self::measure::Request;
use self::results::{Measured, Time};

fn main() -> ExitCode {
    if let Some(status) = worker::serve_if_asked(measure::measure) {
        return status;
    }
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let jobs = job::all(options.size());
    let selected = options.select(&jobs)?;
    if options.list {
        let jobs = Vec::from_iter(selected.iter().map(|&number| &jobs[number]));
        println!("{}", tables::list(&jobs));
        return Ok(());
    }
    let measured = run_workers(&jobs, &selected, options)?;
    print!("{}", tables::report(&measured, options));
    if let Some(path) = &options.chart {
        let svg = chart::draw(&measured[0], options);
        fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Each run goes through all the jobs, so that a noisy minute spoils at most one time of each.
fn run_workers<'a>(
    jobs: &'a [Job],
    selected: &[usize],
    options: &Options,
) -> Result<Vec<Measured<'a>>> {
    let unmeasured = |&number: &usize| Measured { job: &jobs[number], times: Vec::new() };
    let mut measured = Vec::from_iter(selected.iter().map(unmeasured));
    let share_a_process =
        |&a: &usize, &b: &usize| jobs[a].group == jobs[b].group && takes_turns(jobs[a].group);
    let kernels = Vec::from_iter(options.kernels().into_iter().map(|it| kernels::name(it).into()));
    for run in 1..=options.runs {
        let mut pending = measured.iter_mut();
        for batch in selected.chunk_by(share_a_process) {
            let Job { group, name, rows, .. } = jobs[batch[0]];
            let what = if batch.len() > 1 { &cli::group_name(group) } else { name };
            eprintln!("run {run} of {}: {what}, {} rows", options.runs, grouped(rows));
            let (size, kernels, quick) = (options.size(), kernels.clone(), options.quick);
            let request = Request { jobs: batch.into(), size, kernels, quick };
            let answer: Vec<Vec<Time>> = worker::delegate(&request)?;
            answer.into_iter().zip(&mut pending).for_each(|(times, job)| job.add_run(times));
        }
    }
    Ok(measured)
}

/// Whether a group's cases take turns in one process, which makes it harder for the branch
/// predictor to learn the rows of any one.
fn takes_turns(group: Group) -> bool {
    matches!(group, Group::Chains | Group::Everyday | Group::Rivals)
}
