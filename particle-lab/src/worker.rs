//! Measures each experiment, at each count, in a process of its own.
//!
//! The order of the free lists that an earlier experiment leaves on the heap decides where boxes
//! land, and so how fast a later one runs. A new process has a new heap.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::experiments::mesh::Mesh;
use crate::harness::Harness;
use crate::results::{Outcome, Settings};
use crate::{experiments, machine, output};

pub(crate) const COMMAND: &str = "internal-worker";
const QUICK_TRIES: usize = 5;

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) experiment: String,
    pub(crate) count: usize,
    pub(crate) settings: Settings,
    pub(crate) mesh: Option<Mesh>,
}

impl Request {
    /// The rows and the skipped ones, as a new process measures them.
    pub(crate) fn delegate(&self) -> Result<Outcome> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start a process to measure in")?;
        child
            .stdin
            .take()
            .context("no pipe to the process")?
            .write_all(&serde_json::to_vec(self)?)?;
        let ended = child.wait_with_output()?;
        let complaint = String::from_utf8_lossy(&ended.stderr);
        let complaint = complaint.trim().trim_start_matches("error: ");
        ensure!(ended.status.success(), "{complaint} ({})", ended.status);
        Ok(serde_json::from_slice(&ended.stdout)?)
    }

    pub(crate) fn measure(self, free_bytes: u64) -> Result<Outcome> {
        let experiment = experiments::find(&self.experiment).context("no such experiment")?;
        let most_tries = if self.settings.quick { QUICK_TRIES } else { usize::MAX };
        let tries = self.settings.tries.unwrap_or(experiment.tries.min(most_tries));
        let mut harness = Harness::new(self.count, self.settings, self.mesh, free_bytes);
        (experiment.rows)(&mut harness);
        let mut outcome = harness.measure(tries)?;
        for row in &mut outcome.rows {
            row.published = row.published.or(experiment.published(&row.id, row.count));
        }
        (experiment.annotate)(&mut outcome.rows);
        Ok(outcome)
    }
}

pub(crate) fn serve() -> Result<()> {
    let request: Request = serde_json::from_reader(io::stdin().lock())?;
    output::print(&serde_json::to_string(&request.measure(machine::memory_budget())?)?)
}
