//! The report for scripts. These fields and their order are the format.

use serde::Serialize;

use super::wording;
use crate::judge::{Cause, Finding, Report};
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
    Remark { place, kind: kind(cause), message, cure }
}

/// The name that scripts see.
fn kind(cause: &Cause) -> &'static str {
    match cause {
        Cause::Maths { .. } => "maths-call",
        Cause::NoInstruction(_) | Cause::WideConversion | Cause::WideInteger => "no-instruction",
        Cause::SaturatingCast(_) => "saturating-cast",
        Cause::IntegerDivision => "integer-division",
        Cause::NotInlined(_)
        | Cause::NotForced(_)
        | Cause::ClosureNotInlined
        | Cause::NeverInlined(_) => "not-inlined",
        Cause::Call(_) => "call",
        Cause::Allocation(_) => "allocation",
        Cause::IndirectCall => "indirect-call",
        Cause::HashTable => "hash-table",
        Cause::Barrier(_) | Cause::SharedPointer => "barrier",
        Cause::Panic(_) => "panic",
        Cause::Match(_) | Cause::Jump(_) => "match",
        Cause::InnerLoop => "inner-loop",
        Cause::SimdType(_) => "simd-type",
        Cause::FloatSum => "float-sum",
        Cause::BestSoFar => "best-so-far",
        Cause::Carried | Cause::Generator => "carried-value",
        Cause::CapturedWrite => "captured-write",
        Cause::CapturedRead => "captured-read",
        Cause::ComputedWrite => "computed-write",
        Cause::ComputedRead => "computed-read",
        Cause::ConditionalAccess | Cause::ConditionalColumn => "conditional-access",
        Cause::CompoundColumn => "compound-column",
        Cause::LargeCopy => "large-copy",
        Cause::ScalarWork => "scalar-work",
        Cause::OutsideKernel => "outside-kernel",
        Cause::OptLevel(_) | Cause::UnoptimisedRow => "opt-level",
        Cause::NoLoop => "no-loop",
        Cause::Unchecked(_) => "not-compiled",
        Cause::Plain(_) => "plain-loop",
        Cause::MaskedStore { .. } => "masked-store",
    }
}
