//! The command line.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use clap::{Parser, ValueEnum};
use soa_benches::Group;
use soa_core::Kernel;

use crate::job::{Job, Size};
use crate::kernels;

/// Times soa-core against Vec, its peers and stronger rivals, after checking that all agree.
#[derive(Parser)]
#[command(name = "scoreboard")]
pub(crate) struct Options {
    /// Run the cases whose names contain one of these words, and the groups that they name
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Run only cases of these groups [default: all, but only `debug` in a debug build]
    #[arg(long = "group", value_name = "GROUP", value_delimiter = ',')]
    groups: Vec<Group>,
    /// Measure everything in this many processes, which the confidence intervals then cover
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = within(1, 1000))]
    pub(crate) runs: usize,
    /// Force baseline, avx2 or avx512. Several, or `all`, are timed side by side [default: widest]
    #[arg(long = "kernel", value_name = "KERNEL", value_delimiter = ',')]
    #[arg(value_parser = kernels::parse)]
    kernels: Vec<Vec<Kernel>>,
    /// Use this many rows in place of each case's own number. The programs follow --scale
    #[arg(long, value_name = "N", value_parser = within(1, 100_000_000))]
    rows: Option<usize>,
    /// Give the programs this many times their usual rows, at the same density
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1, 10))]
    scale: usize,
    /// Spend a tenth of the usual time on each case
    #[arg(long)]
    pub(crate) quick: bool,
    /// Also print the time of every variant
    #[arg(long)]
    pub(crate) variants: bool,
    /// List the cases, and run none
    #[arg(long)]
    pub(crate) list: bool,
    /// Run the group `layouts`, and draw the README's chart into this SVG file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["words", "groups", "list"])]
    pub(crate) chart: Option<PathBuf>,
}

impl Options {
    pub(crate) fn size(&self) -> Size {
        Size { rows: self.rows, scale: self.scale }
    }

    /// The kernels to time, from the narrowest to the widest.
    pub(crate) fn kernels(&self) -> Vec<Kernel> {
        if self.kernels.is_empty() {
            return Vec::from_iter(Kernel::supported().last());
        }
        let asked_for = self.kernels.concat();
        Kernel::supported().filter(|kernel| asked_for.contains(kernel)).collect()
    }

    /// The numbers of the cases to run. There is at least one.
    pub(crate) fn select(&self, cases: &[Job]) -> Result<Vec<usize>> {
        let matches =
            |case: &Job, word: &String| case.name.contains(word) || *word == group_name(case.group);
        let candidates = || cases.iter().enumerate().filter(|(_, case)| self.includes(case.group));
        ensure!(candidates().next().is_some(), "only a debug build has the group `debug`");
        for word in &self.words {
            let hint = if cfg!(debug_assertions) && self.groups.is_empty() {
                "A debug build runs only the group `debug`: build with --release"
            } else {
                "--list shows them"
            };
            let found = candidates().any(|(_, case)| matches(case, word));
            ensure!(found, "no case or group matches `{word}`. {hint}");
        }
        let wanted =
            |case| self.words.is_empty() || self.words.iter().any(|word| matches(case, word));
        Ok(candidates().filter(|(_, case)| wanted(case)).map(|(number, _)| number).collect())
    }

    fn includes(&self, group: Group) -> bool {
        if self.chart.is_some() {
            group == Group::Layouts
        } else if self.groups.is_empty() {
            (group == Group::Debug) == cfg!(debug_assertions)
        } else {
            self.groups.contains(&group)
        }
    }
}

pub(crate) fn group_name(group: Group) -> String {
    group.to_possible_value().expect("no group is hidden").get_name().into()
}

fn within(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}
