//! What is said about one fast loop. These fields and their order are the JSON format.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::cause::Cause;
use crate::find::Kernel;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Place {
    /// From the root of the workspace.
    pub(crate) file: PathBuf,
    pub(crate) line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file.display(), self.line)
    }
}

/// The user's call of a fast loop.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Site {
    #[serde(flatten)]
    pub(crate) place: Place,
    pub(crate) column: u32,
    pub(crate) method: String,
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub(crate) enum Verdict {
    Vectorised,
    PartlyVectorised,
    NotVectorised,
    Unknown,
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Vectorised => "vectorised",
            Verdict::PartlyVectorised => "partly vectorised",
            Verdict::NotVectorised => "not vectorised",
            Verdict::Unknown => "unknown",
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Finding {
    #[serde(flatten)]
    pub(crate) place: Place,
    #[serde(flatten)]
    pub(crate) cause: Cause,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    pub(crate) site: Site,
    pub(crate) kernel: Kernel,
    pub(crate) verdict: Verdict,
    /// How many rows one instruction works on.
    pub(crate) rows_at_a_time: Option<usize>,
    pub(crate) causes: Vec<Finding>,
}
