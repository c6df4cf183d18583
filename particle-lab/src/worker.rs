//! Measures each experiment, at each count, in a process of its own.
//!
//! Heap fragmentation from one experiment would decide where the next one's boxes land, and so how
//! fast it runs. A new process has a new heap, and its crash does not end the run.

use std::io::{self, Read, Write};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::experiments::mesh::Mesh;
use crate::harness::Harness;
use crate::results::Settings;
use crate::turns::{self, Measured, Schedule};
use crate::{experiments, machine, output};

pub(crate) const COMMAND: &str = "internal-worker";

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) experiment: String,
    pub(crate) count: usize,
    /// Most claims are judged at the largest count only.
    pub(crate) is_largest: bool,
    pub(crate) schedule: Schedule,
    pub(crate) settings: Settings,
    pub(crate) mesh: Option<Mesh>,
}

impl Request {
    /// Has a new process measure this.
    pub(crate) fn delegate(&self) -> Result<Measured> {
        let line = serde_json::to_string(self)? + "\n";
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start a process to measure in")?;
        // Held open to the end: the worker stops when it closes, however this process dies.
        let mut lifeline = child.stdin.take().context("no pipe to the process")?;
        // A worker that died before reading has a better reason to give than the broken pipe.
        let sent = lifeline.write_all(line.as_bytes());
        let ended = child.wait_with_output()?;
        ensure!(ended.status.success(), cause_of_death(&ended));
        sent?;
        Ok(serde_json::from_slice(&ended.stdout)?)
    }

    pub(crate) fn measure(self, free_bytes: u64) -> Result<Measured> {
        let experiment = experiments::find(&self.experiment).context("no such experiment")?;
        let claims = experiment.claims.iter();
        let claims =
            Vec::from_iter(claims.filter(|it| it.is_judged_at(self.count, self.is_largest)));
        let mut harness = Harness::new(self.count, self.settings, self.mesh, free_bytes);
        (experiment.variants)(&mut harness);
        let mut measured = turns::measure(harness, self.schedule, &claims)?;
        for variant in &mut measured.variants {
            variant.published =
                variant.published.or(experiment.published(&variant.id, variant.count));
        }
        (experiment.annotate)(&mut measured.variants);
        Ok(measured)
    }
}

/// What the worker said, on one line and without a backtrace, and how it ended.
fn cause_of_death(Output { status, stderr, .. }: &Output) -> String {
    let said = String::from_utf8_lossy(stderr);
    let is_cause = |line: &&str| !line.to_lowercase().contains("backtrace");
    let lines = said.lines().take_while(is_cause).filter(|line| !line.is_empty());
    match Vec::from_iter(lines).join(" ").trim_start_matches("error: ") {
        "" => format!("its process was stopped ({status})"),
        cause => format!("{cause} ({status})"),
    }
}

pub(crate) fn serve() -> Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request: Request = serde_json::from_str(&line)?;
    let watch_parent = || {
        _ = io::stdin().read(&mut [0]);
        std::process::exit(1)
    };
    std::thread::Builder::new().spawn(watch_parent).context("cannot start a thread")?;
    output::print(&serde_json::to_string(&request.measure(machine::memory_budget())?)?)
}
