//! `cargo soa`: reports whether each of soa-core's fast loops was vectorised, and why not.
//!
//! Data flows one way, and each stage imports only those before it. `compile` builds the workspace,
//! `read` parses its IR and its source, `find` picks out the loops, `judge` gives each a verdict,
//! and `report` writes those out.

mod cli;
mod compile;
mod find;
mod judge;
mod kernel;
mod read;
mod report;

use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::cli::Options;
use crate::compile::{Build, Workspace, wrapper};
use crate::judge::{Report, Verdict};
use crate::kernel::Kernel;
use crate::read::Code;
use crate::report::{Denial, print};

const DENIED: u8 = 1;
/// The same as clap's code for bad arguments.
const FAILED: u8 = 2;

const NO_LOOPS: &str = "found no fast loop, such as `update` or `sum_of`, in this build. To check \
    other code, select it with `--workspace`, `--package`, `--example`, `--tests` or `--features`";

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
    let workspace = Workspace::load(&options.cargo)?;
    let build = compile::compile(&options.cargo, &workspace)?;
    let reports = examine(&build, &workspace, options.kernel)?;
    print::reports(&reports, options.message_format)?;
    let is_fast = |report: &&Report| report.judgement.verdict != Verdict::PlainLoop;
    let fast_loops: Vec<&Report> = reports.iter().filter(is_fast).collect();
    if fast_loops.is_empty() {
        // A guard that checks nothing must not pass.
        ensure!(denial.is_none(), NO_LOOPS);
        eprintln!("note: {NO_LOOPS}");
    }
    let Some(denial) = denial else { return Ok(ExitCode::SUCCESS) };
    let denied = denial.failures(&fast_loops, &workspace.root)?;
    print::denied(&denied);
    Ok(if denied.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(DENIED) })
}

fn examine(build: &Build, workspace: &Workspace, widest: Option<Kernel>) -> Result<Vec<Report>> {
    // Without `std`, soa-core cannot ask the processor, and uses what the build's flags enable.
    let default = if build.detects_processor { Kernel::Avx2 } else { Kernel::Baseline };
    let files = read::ir_files(build)?;
    let code = Code::new(workspace, build, &files)?;
    let loops = find::loops(&code, build, widest.unwrap_or(default))?;
    Ok(judge::reports(&code, loops))
}
