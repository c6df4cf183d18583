//! `cargo soa`: reports whether each of soa-core's fast loops was vectorised, and why not.
//!
//! `compile` builds the workspace and keeps its optimised LLVM IR, `ir` reads that, `find` picks out
//! the fast loops, `judge` gives each a verdict, and `print` writes the report.

mod cause;
mod cli;
mod compile;
mod deny;
mod find;
mod ir;
mod judge;
mod origin;
mod print;
mod report;

use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::cli::Options;
use crate::compile::{Build, Workspace, wrapper};
use crate::deny::Denial;
use crate::find::Kernel;
use crate::ir::Program;
use crate::origin::Origins;
use crate::report::Report;

const DENIED: u8 = 1;
/// The same as clap's code for bad arguments.
const FAILED: u8 = 2;

const NO_LOOPS: &str = "found no fast loop, such as `update` or `sum_of`, in this build. Generic \
    and `#[inline]` code is compiled only where it is used, so select a target that uses it, with \
    `--bin`, `--example` or `--tests`";

fn main() -> ExitCode {
    let outcome = match wrapper::Settings::inherited() {
        Some(settings) => wrapper::run_rustc(&settings),
        None => run(&Options::from_command_line()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(FAILED)
    })
}

fn run(options: &Options) -> Result<ExitCode> {
    let denial = options.deny.as_deref().map(Denial::new).transpose()?;
    let workspace = Workspace::load(options)?;
    let build = Build::run(options, &workspace)?;
    let reports = examine(&build, &workspace, options.kernel)?;
    if reports.is_empty() {
        // A guard that checks nothing must not pass.
        ensure!(denial.is_none(), NO_LOOPS);
        eprintln!("note: {NO_LOOPS}");
        return Ok(ExitCode::SUCCESS);
    }
    print::reports(&reports, options.message_format)?;
    let Some(denial) = denial else { return Ok(ExitCode::SUCCESS) };
    let denied = denial.failures(&reports, &workspace.root)?;
    print::denied(&denied);
    Ok(if denied.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(DENIED) })
}

fn examine(build: &Build, workspace: &Workspace, widest: Option<Kernel>) -> Result<Vec<Report>> {
    // Without `std`, soa-core cannot ask the processor, and uses what the build's flags enable.
    let default = if build.detects_processor { Kernel::Avx2 } else { Kernel::Baseline };
    let sources = build.read_ir()?;
    let program = Program::parse(&sources)?;
    let origins = Origins::new(workspace);
    let loops = find::fast_loops(&program, &origins, widest.unwrap_or(default));
    let mut reports: Vec<Report> =
        loops.iter().map(|fast_loop| judge::judge(&program, &origins, fast_loop)).collect();
    // One call can be compiled many times: for each type, caller or binary.
    reports.sort();
    reports.dedup();
    Ok(reports)
}
