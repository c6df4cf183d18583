//! The command line.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Parser, Subcommand, ValueEnum};

use crate::experiment::Experiment;
use crate::experiments;

/// Reruns published data-locality experiments on this machine. With no command, it runs them all.
#[derive(Parser)]
#[command(version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the experiments
    List,
    /// Run experiments, and write results.json and report.html
    Run(RunOptions),
    /// Measure one experiment for the process that started this one
    #[command(name = crate::worker::COMMAND, hide = true)]
    Worker,
}

impl Default for Command {
    fn default() -> Self {
        Self::Run(RunOptions::parse_from(["run"]))
    }
}

#[derive(Parser)]
pub(crate) struct RunOptions {
    /// The experiments to run [default: all]
    #[arg(value_name = "EXPERIMENT", value_parser = experiment)]
    pub(crate) experiments: Vec<&'static Experiment>,
    /// Use small counts and few tries. Most data then fits in the cache
    #[arg(long)]
    pub(crate) quick: bool,
    /// Use this many items, from 1 to 100000000, in place of each experiment's own counts
    #[arg(long, value_name = "N", value_parser = within(1, 100_000_000))]
    pub(crate) count: Option<usize>,
    /// Time each row this often, from 1 to 10000 [default: 15]
    #[arg(long, value_name = "N", value_parser = within(1, 10_000))]
    pub(crate) tries: Option<usize>,
    /// The seed of all random data
    #[arg(long, value_name = "N", default_value_t = 29)]
    pub(crate) seed: u64,
    /// The folder for results.json and report.html
    #[arg(long, value_name = "DIR", default_value = "lab-report")]
    pub(crate) out: PathBuf,
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub(crate) format: Format,
    /// Show an earlier run's results.json beside this run
    #[arg(long, value_name = "FILE")]
    pub(crate) baseline: Option<PathBuf>,
    /// The mesh for `indices` [default: a generated sphere]
    #[arg(long, value_name = "FILE.obj")]
    pub(crate) mesh: Option<PathBuf>,
    /// The entries of the vertex cache that `indices` simulates, from 3 to 1024
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = within(3, 1024))]
    pub(crate) cache_size: usize,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Table,
    Json,
    Csv,
}

fn within(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

fn experiment(name: &str) -> Result<&'static Experiment, String> {
    experiments::find(name).ok_or_else(|| {
        let likeness = |id: &&str| strsim::jaro_winkler(&name.to_lowercase(), id);
        let ids = experiments::ALL.iter().map(|experiment| experiment.id);
        let nearest = ids.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
        format!("no such experiment. Did you mean `{nearest}`? `particle-lab list` shows them all")
    })
}
