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
mod figures;
mod files;
mod harness;
mod machine;
mod measure;
mod mesh;
mod output;
mod overtime;
mod report;
mod request;
mod results;
mod run;
mod text;
mod upgrade;
mod workload;

use std::process::ExitCode;

use clap::Parser;
use soa_timing::worker;

use crate::cli::{Cli, Command};
use crate::request::Request;

/// Runs the command line of this process.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let measure = |request: Request| request.measure(machine::memory_budget());
    if let Some(status) = worker::serve_if_asked(measure) {
        return status;
    }
    let outcome = match Cli::parse().command.unwrap_or_default() {
        Command::List => output::print(&output::tables::list()),
        Command::Run(options) => run::run(&options),
        Command::Report { results } => run::redraw(&results),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::remark(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
