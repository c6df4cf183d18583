//! Times cases in a process of their own, so that none inherits a heap that another has shaped.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use soa_benches::{Case, Group, Variant};
use soa_core::Kernel;

use crate::cli::{Options, kernel_name};
use crate::results::Time;

const FEWEST_TRIES: usize = 7;
const TIME_PER_CASE: Duration = Duration::from_secs(2);
const TIME_PER_SHORT_LOOP: Duration = Duration::from_millis(400);

/// Whether a group's cases take turns in one process, which makes it harder for the branch
/// predictor to learn the rows of any one.
pub(crate) fn takes_turns(group: Group) -> bool {
    matches!(group, Group::Chains | Group::Everyday | Group::Rivals)
}

/// Has a new process measure the cases with these numbers, and returns the times of each.
pub(crate) fn spawn(numbers: &[usize], options: &Options) -> Result<Vec<Vec<Time>>> {
    let mut worker = Command::new(std::env::current_exe()?);
    worker.args(numbers.iter().map(|number| format!("--one-case={number}")));
    worker.args(options.kernels().into_iter().map(|it| format!("--kernel={}", kernel_name(it))));
    worker.args(options.rows.map(|rows| format!("--rows={rows}")));
    worker.args(options.quick.then_some("--quick"));
    let output = worker.stderr(Stdio::inherit()).output().context("cannot start a worker")?;
    ensure!(output.status.success(), "the case could not be measured ({})", output.status);
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Checks and times the cases that `spawn` asked for, and prints their times for it.
pub(crate) fn serve(all: &[Case], options: &Options) -> Result<()> {
    let kernels = options.kernels();
    let mut cases = Vec::new();
    for &number in &options.one_case {
        let case = all.get(number).with_context(|| format!("there is no case {number}"))?;
        let variants = (case.variants)(case.rows);
        for &kernel in &kernels {
            kernel.force();
            case.check(&variants).map_err(|it| anyhow!("{it} ({})", kernel_name(kernel)))?;
        }
        cases.push((case, variants));
    }

    let budget: Duration = cases.iter().map(|(case, _)| time_for(case, options)).sum();
    let mut entries =
        Vec::from_iter(cases.iter().map(|(case, variants)| entries(case, variants, &kernels)));
    let (started, mut tries) = (Instant::now(), 0);
    while tries < FEWEST_TRIES || started.elapsed() < budget {
        for entries in &mut entries {
            // Each try starts with another variant, so that none always runs first.
            let count = entries.len();
            (0..count).for_each(|turn| entries[(turn + tries) % count].sample());
        }
        tries += 1;
    }

    let times = entries.iter().map(|entries| Vec::from_iter(entries.iter().map(Entry::time)));
    println!("{}", serde_json::to_string(&Vec::from_iter(times))?);
    Ok(())
}

fn time_for(case: &Case, options: &Options) -> Duration {
    let is_short = matches!(case.group, Group::Chains | Group::Everyday);
    let usual = if is_short { TIME_PER_SHORT_LOOP } else { TIME_PER_CASE };
    if options.quick { usual / 10 } else { usual }
}

/// A variant in one kernel, or in any if the kernel does not affect it, and its best time so far.
struct Entry<'a> {
    variant: &'a Variant,
    kernel: Option<Kernel>,
    rows: usize,
    best: Duration,
}

fn entries<'a>(case: &Case, variants: &'a [Variant], kernels: &[Kernel]) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for variant in variants {
        let entry = |kernel| Entry { variant, kernel, rows: case.rows, best: Duration::MAX };
        if variant.side.follows_kernel() {
            entries.extend(kernels.iter().copied().map(Some).map(entry));
        } else {
            entries.push(entry(None));
        }
    }
    entries
}

impl Entry<'_> {
    fn sample(&mut self) {
        if let Some(kernel) = self.kernel {
            kernel.force();
        }
        self.best = self.best.min(self.variant.time(self.rows));
    }

    fn time(&self) -> Time {
        Time {
            variant: self.variant.name.clone(),
            side: self.variant.side,
            kernel: self.kernel.map(|kernel| kernel_name(kernel).into()),
            ns_per_row: self.best.as_secs_f64() * 1e9 / self.rows as f64,
        }
    }
}
