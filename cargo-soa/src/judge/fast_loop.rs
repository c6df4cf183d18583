//! Gives a fast loop its verdict, and looks for the causes of a bad one.

use super::body::Body;
use super::cause::Cause;
use super::verdict::{Finding, Judgement, Verdict};
use super::width::{self, Width};
use super::{calls, carried, control, masks, memory, operations};
use crate::find::{self, FastLoop, Shape};
use crate::read::Code;

pub(super) fn judge<'a>(code: &'a Code<'a>, fast_loop: &FastLoop<'a>) -> Judgement {
    let kernel = fast_loop.scope.definition;
    let at_site = |cause| Finding { place: fast_loop.site.place.clone(), cause };
    let only = |verdict, cause| Judgement::new(verdict, None, vec![at_site(cause)]);
    match kernel.module.codegen.opt_level.as_str() {
        low @ ("0" | "1") => return only(Verdict::NotVectorised, Cause::OptLevel(low.to_owned())),
        size @ ("s" | "z") => {
            return only(Verdict::NotVectorised, Cause::OptLevel(format!("{size:?}")));
        }
        _ if fast_loop.is_unoptimised => {
            return only(Verdict::NotVectorised, Cause::UnoptimisedRow);
        }
        _ => {}
    }
    let regions = find::regions(&code.program, &code.origins, fast_loop.scope);
    let judgements = regions.iter().filter_map(|region| {
        let mut judgement = judge_body(&Body::new(code, region, fast_loop))?;
        let lacks_features = region.scope.definition.target_features() != kernel.target_features();
        if lacks_features && judgement.verdict != Verdict::NotVectorised {
            judgement.verdict = Verdict::PartlyVectorised;
            judgement.causes.push(at_site(Cause::OutsideKernel));
        }
        Some(judgement)
    });
    judgements.reduce(worse).unwrap_or_else(|| only(Verdict::Unknown, Cause::NoLoop))
}

/// Any copy of the loop may be the one that runs, so the worst decides.
fn worse(mut one: Judgement, other: Judgement) -> Judgement {
    one.verdict = one.verdict.max(other.verdict);
    let widths = one.rows_at_a_time.into_iter().chain(other.rows_at_a_time);
    one.rows_at_a_time = widths.min().filter(|_| one.verdict != Verdict::NotVectorised);
    one.causes.extend(other.causes);
    one.advice.extend(other.advice);
    one
}

/// `None` if the region turns out to do nothing.
fn judge_body(body: &Body<'_>) -> Option<Judgement> {
    Some(match width::measure(body) {
        Width::Rows { rows, scalar_work } => {
            let mut causes = operations::lane_by_lane(body);
            causes.extend(calls::calls(body));
            causes.extend(memory::conditional_lanes(body));
            if let Some(work) = scalar_work.filter(|_| causes.is_empty()) {
                causes = memory::table_lanes(body);
                if causes.is_empty() {
                    causes.push(body.finding(work, Cause::ScalarWork));
                }
            }
            let verdict =
                if causes.is_empty() { Verdict::Vectorised } else { Verdict::PartlyVectorised };
            Judgement {
                verdict,
                rows_at_a_time: Some(rows),
                causes,
                advice: masks::masked_stores(body),
            }
        }
        Width::OneRow => Judgement::new(Verdict::NotVectorised, None, obstacles(body)),
        Width::NoWork => {
            body.instructions().find(|it| it.is_fill_or_copy())?;
            Judgement::new(Verdict::Vectorised, None, Vec::new())
        }
    })
}

fn obstacles(body: &Body<'_>) -> Vec<Finding> {
    // Its probing would be reported as several obstacles, none of which the user can cure.
    if let Some(lookup) = calls::hash_table(body) {
        return vec![lookup];
    }
    let mut causes = calls::calls(body);
    // Around a call, state goes through memory, and that is the call's doing.
    let has_calls = !causes.is_empty();
    causes.extend(control::exits(body));
    causes.extend(operations::simd_type(body));
    causes.extend(operations::barriers(body));
    if let Shape::Scalar(rows) | Shape::Widened(rows, _) = &body.region.shape {
        causes.extend(control::inner_loops(body, rows));
        if !has_calls {
            let carried = carried::carried_values(body, rows);
            let mut writes = memory::writes(body);
            writes.retain(|write| write.cause != Cause::CapturedWrite || carried.is_empty());
            causes.extend(carried.into_iter().chain(writes));
        }
    }
    causes.extend(operations::lane_by_lane(body));
    // A jump that the user did not write is mostly part of something else, such as an inner loop.
    let is_jump = |it: &Finding| matches!(it.cause, Cause::Jump(_));
    if !causes.iter().all(is_jump) {
        causes.retain(|it| !is_jump(it));
    }
    // These only make vector code expensive, and many vectorised loops have them.
    if causes.is_empty() {
        causes.extend(memory::expensive_accesses(body));
    }
    if causes.is_empty() {
        causes.extend(memory::conditional_column(body));
    }
    causes
}
