//! The report for scripts. These fields and their order are the format.

use serde::Serialize;

use super::wording;
use crate::judge::{Finding, Report};
use crate::kernel::Kernel;
use crate::read::Place;

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    place: &'a Place,
    column: u32,
    method: &'a str,
    kernel: Option<Kernel>,
    verdict: &'static str,
    rows_at_a_time: Option<usize>,
    causes: Vec<Remark<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    advice: Vec<Remark<'a>>,
}

#[derive(Serialize)]
struct Remark<'a> {
    #[serde(flatten)]
    place: &'a Place,
    kind: &'static str,
    message: String,
    cure: String,
}

pub(super) fn line(Report { site, kernel, judgement }: &Report) -> serde_json::Result<String> {
    serde_json::to_string(&Line {
        place: &site.place,
        column: site.column,
        method: &site.method,
        kernel: *kernel,
        verdict: wording::verdict(judgement.verdict),
        rows_at_a_time: judgement.rows_at_a_time,
        causes: judgement.causes.iter().map(remark).collect(),
        advice: judgement.advice.iter().map(remark).collect(),
    })
}

fn remark(Finding { place, cause }: &Finding) -> Remark<'_> {
    let (message, cure) = wording::wording(cause);
    Remark { place, kind: wording::kind(cause), message, cure }
}
