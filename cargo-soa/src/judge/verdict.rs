//! What is said about one loop.

use super::cause::Cause;
use crate::find::Site;
use crate::kernel::Kernel;
use crate::read::Place;

/// Those of compiled fast loops go from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Vectorised,
    PartlyVectorised,
    NotVectorised,
    Unknown,
    NotChecked,
    PlainLoop,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Finding {
    pub(crate) place: Place,
    pub(crate) cause: Cause,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Judgement {
    pub(crate) verdict: Verdict,
    /// How many rows one instruction works on.
    pub(crate) rows_at_a_time: Option<usize>,
    pub(crate) causes: Vec<Finding>,
    /// What may be slow, but has no bearing on the verdict.
    pub(crate) advice: Vec<Finding>,
}

impl Judgement {
    pub(super) fn new(
        verdict: Verdict,
        rows_at_a_time: Option<usize>,
        causes: Vec<Finding>,
    ) -> Self {
        Self { verdict, rows_at_a_time, causes, advice: Vec::new() }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Report {
    pub(crate) site: Site,
    /// The one that was judged, if any.
    pub(crate) kernel: Option<Kernel>,
    pub(crate) judgement: Judgement,
}
