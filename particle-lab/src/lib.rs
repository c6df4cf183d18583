//! Reruns published data-locality experiments on this machine, with soa-core's generated types.
//!
//! The command line and `results.json` are the lab's interface: see `docs/lab.md`.
#![forbid(unsafe_code)]

mod baseline;
mod cache_lines;
mod checksum;
mod claim;
mod cli;
mod experiment;
mod experiments;
mod files;
mod harness;
mod judge;
mod machine;
mod output;
mod overtime;
mod report;
mod results;
mod run;
mod turns;
mod worker;
mod workload;
mod world;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::{Cli, Command};

/// Runs the command line of this process.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command.unwrap_or_default() {
        Command::List => output::print(&output::tables::list()),
        Command::Run(options) => run::run(&options),
        Command::Report { results } => run::redraw(&results),
        Command::Worker => worker::serve(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::remark(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
