//! Times the cases, and prints a Markdown table for each group. `--help` lists the options.

mod chart;
mod cli;
mod results;
mod tables;
mod worker;

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use soa_benches::Case;

use self::cli::Options;
use self::results::Measured;

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let mut cases = soa_benches::all(cfg!(debug_assertions));
    if let Some(rows) = options.rows {
        cases.iter_mut().for_each(|case| case.rows = rows);
    }
    if !options.one_case.is_empty() {
        return worker::serve(&cases, options);
    }

    let selected = options.select(&cases)?;
    if options.list {
        let cases = Vec::from_iter(selected.iter().map(|&number| &cases[number]));
        println!("{}", tables::list(&cases));
        return Ok(());
    }
    let measured = measure(&cases, &selected, options)?;
    print!("{}", tables::report(&measured, options));
    if let Some(path) = &options.chart {
        let svg = chart::draw(&measured[0], options);
        fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Each run goes through all the cases, so that a noisy minute spoils at most one time of each.
fn measure<'a>(
    cases: &'a [Case],
    selected: &[usize],
    options: &Options,
) -> Result<Vec<Measured<'a>>> {
    let mut measured = Vec::from_iter(selected.iter().map(|&number| Measured::new(&cases[number])));
    let share_a_process = |&a: &usize, &b: &usize| {
        cases[a].group == cases[b].group && worker::takes_turns(cases[a].group)
    };
    for run in 1..=options.runs {
        let mut pending = measured.iter_mut();
        for batch in selected.chunk_by(share_a_process) {
            let Case { group, name, rows, .. } = cases[batch[0]];
            let what = if batch.len() > 1 { &cli::group_name(group) } else { name };
            eprintln!("run {run} of {}: {what}, {} rows", options.runs, tables::thousands(rows));
            for (times, case) in worker::spawn(batch, options)?.into_iter().zip(&mut pending) {
                case.add_run(times);
            }
        }
    }
    Ok(measured)
}
