//! What a worker process does: it checks and times the jobs of one request.

mod cases;
mod programs;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use soa_benches::Side;
use soa_core::Kernel;

use crate::job::{self, Size, Work};
use crate::kernels;
use crate::results::Time;

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    /// One program, or the cases that take turns.
    pub(crate) jobs: Vec<usize>,
    pub(crate) size: Size,
    pub(crate) kernels: Vec<String>,
    pub(crate) quick: bool,
}

/// Returns the times of each job.
pub(crate) fn measure(request: Request) -> Result<Vec<Vec<Time>>> {
    let is_wanted = |&kernel: &Kernel| request.kernels.contains(&kernels::name(kernel).into());
    let kernels = Vec::from_iter(Kernel::supported().filter(is_wanted));
    let (jobs, mut cases) = (job::all(request.size), Vec::new());
    for &number in &request.jobs {
        match &jobs.get(number).with_context(|| format!("there is no job {number}"))?.work {
            Work::Case(case) => cases.push(case),
            Work::Program(entry) => {
                return Ok(vec![programs::measure(entry, request.size.scale, &kernels)?]);
            }
        }
    }
    cases::measure(&cases, &kernels, request.quick)
}

/// A variant in one kernel, or in any if the kernel does not affect it.
struct Contestant<'a, Code> {
    name: &'a str,
    side: Side,
    kernel: Option<Kernel>,
    rows: usize,
    code: Code,
}

impl<'a, Code: Copy> Contestant<'a, Code> {
    fn in_each(
        kernels: &[Kernel],
        name: &'a str,
        side: Side,
        rows: usize,
        code: Code,
    ) -> Vec<Self> {
        let contestant = |kernel| Self { name, side, kernel, rows, code };
        match side.follows_kernel() {
            true => kernels.iter().copied().map(Some).map(contestant).collect(),
            false => vec![contestant(None)],
        }
    }

    /// Forces the kernel, and returns what to run in it.
    fn prepare(&self) -> Code {
        if let Some(kernel) = self.kernel {
            kernel.force();
        }
        self.code
    }

    fn time(&self, seconds: &[f64]) -> Time {
        Time {
            variant: self.name.into(),
            side: self.side,
            kernel: self.kernel.map(|kernel| kernels::name(kernel).into()),
            runs: vec![seconds.iter().map(|it| it * 1e9 / self.rows as f64).collect()],
        }
    }
}
