//! What the scoreboard can time: the library's cases, and the whole programs.

use serde::{Deserialize, Serialize};
use soa_benches::{Case, Group};
use soa_programs::{Entry, PROGRAMS};

/// A case or a program, at the size that was asked for.
pub(crate) struct Job {
    pub(crate) group: Group,
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) rows: usize,
    pub(crate) work: Work,
}

pub(crate) enum Work {
    Case(Case),
    Program(Entry),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Size {
    /// In place of each case's own number.
    pub(crate) rows: Option<usize>,
    /// Of the programs.
    pub(crate) scale: usize,
}

/// The order is the same in every process, so a worker is told its jobs by their numbers.
pub(crate) fn all(size: Size) -> Vec<Job> {
    let cases = soa_benches::all(cfg!(debug_assertions)).into_iter().map(|case| {
        let case = Case { rows: size.rows.unwrap_or(case.rows), ..case };
        let Case { group, name, about, rows, .. } = case;
        Job { group, name, about, rows, work: Work::Case(case) }
    });
    let programs = PROGRAMS.into_iter().map(|entry| {
        let (name, about, rows) = (entry.name, entry.about, entry.rows * size.scale);
        Job { group: Group::Programs, name, about, rows, work: Work::Program(entry) }
    });
    cases.chain(programs).collect()
}
