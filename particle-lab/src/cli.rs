//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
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
    /// Print a stored run's tables, and draw its report again beside it
    Report {
        /// A results file, or a folder that holds a results.json
        #[arg(value_name = "RESULTS.json")]
        results: PathBuf,
    },
}

impl Default for Command {
    fn default() -> Self {
        Self::Run(RunOptions::parse_from(["run"]))
    }
}

#[derive(Parser)]
pub(crate) struct RunOptions {
    /// The experiments to run [default: all]
    #[arg(value_name = "EXPERIMENT", value_parser = experiment())]
    pub(crate) experiments: Vec<&'static Experiment>,
    /// Use small counts and few tries. Most data then fits in the cache
    #[arg(long)]
    pub(crate) quick: bool,
    /// Use this many items, from 1 to 100M, in place of each experiment's own counts
    #[arg(long, value_name = "N", value_parser = within(1, 100_000_000))]
    pub(crate) count: Option<usize>,
    /// Time each variant exactly this often, from 1 to 10000. Fewer than 6 decide no claim
    /// [default: 9 to 15, and more while a claim is open]
    #[arg(long, value_name = "N", value_parser = within(1, 10_000))]
    pub(crate) tries: Option<usize>,
    /// The seed of all random data
    #[arg(long, value_name = "N", default_value_t = 29)]
    pub(crate) seed: u64,
    /// The folder for results.json and report.html. A run that is already there moves to earlier/
    #[arg(long, value_name = "DIR", default_value = "lab-report")]
    pub(crate) out: PathBuf,
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub(crate) format: Format,
    /// Show an earlier run beside this one: its results.json, or the folder that holds it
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

fn experiment() -> impl TypedValueParser<Value = &'static Experiment> {
    PossibleValuesParser::new(experiments::ALL.iter().map(|experiment| experiment.id))
        .try_map(|id| experiments::find(&id).ok_or("no such experiment"))
}

fn within(least: usize, most: usize) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| match whole_number(text) {
        Some(number) if (least as f64..=most as f64).contains(&number) => Ok(number as usize),
        Some(_) => Err(format!("{text} is not in {least}..={most}")),
        None => Err("write a whole number, such as 1000, 1,000, 1_000, 100k, 2.5M or 1e6".into()),
    }
}

/// `None` for `1,5` and `1.000` too, whose meaning depends on the writer's country.
fn whole_number(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase().replace('_', "");
    let (digits, exponent) = match (text.strip_suffix('k'), text.strip_suffix('m')) {
        (Some(digits), _) => (digits, "3"),
        (_, Some(digits)) => (digits, "6"),
        _ => text.split_once('e').unwrap_or((&text, "0")),
    };
    let whole_part = digits.split('.').next()?;
    let commas_mark_thousands = whole_part.split(',').skip(1).all(|group| group.len() == 3);
    let has_stray_point = exponent == "0" && digits.contains('.');
    let number: f64 = format!("{}e{exponent}", digits.replace(',', "")).parse().ok()?;
    (commas_mark_thousands && !has_stray_point && number.fract() == 0.0).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::whole_number;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for text in ["1100000", "1,100,000", "1_100_000", "1100k", "1,100K", "1.1M", "1.1e6"] {
            assert_eq!(whole_number(text), Some(1_100_000.0), "{text}");
        }
        for text in ["", "k", "1,5", "1,5k", "1.000", "1.5", "1e-1", "1.0005k", "nan", "inf", "1e"]
        {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
