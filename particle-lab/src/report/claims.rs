//! The claims: ranked in one chart, and listed with their experiments.

use maud::{Markup, html};

use super::axis::Axis;
use super::bars::{self, Strip};
use crate::figures::times;
use crate::output::cells::{evidence, tally};
use crate::results::{Judgement, Outcome, Results, Verdict};

/// The rest of the ranking is folded away.
const SHOWN: usize = 12;

fn class(claim: &Judgement) -> &'static str {
    match claim.verdict {
        Verdict::Holds => "holds",
        Verdict::NoDifference => "equal",
        Verdict::Reversed | Verdict::NotEqual => "reversed",
        Verdict::Unclear => "unclear",
    }
}

fn verdict(claim: &Judgement) -> Markup {
    html! { b class=(class(claim)) { (claim.verdict.name()) } }
}

fn strip(outcome: &Outcome, claim: &Judgement) -> Strip {
    Strip {
        label: html! {
            a href={ "#" (outcome.id) } { (claim.text) }
            small { (verdict(claim)) " " (evidence(claim)) }
        },
        value: claim.ratio,
        value_text: times(claim.ratio),
        range: claim.interval,
        class: class(claim),
        published: claim.published_ratio,
        baseline: None,
    }
}

pub(super) fn ranking(results: &Results) -> Markup {
    let outcomes = results.experiments.iter();
    let mut strips =
        Vec::from_iter(outcomes.flat_map(|it| it.claims.iter().map(move |claim| strip(it, claim))));
    strips.sort_by(|a, b| b.value.ln().abs().total_cmp(&a.value.ln().abs()));
    let axis = Axis::logarithmic(bars::reach(&strips).chain([1.0]));
    let chart =
        |strips: &[Strip]| bars::chart(strips, &axis, Some(1.0), "speed-up (1 is no difference)");
    let (largest, rest) = strips.split_at(strips.len().min(SHOWN));
    html! {
        @if !strips.is_empty() {
            h2 #effects { "The effects, largest first" }
            p {
                "Each ratio is the speed-up of what the claim names first, so above 1 it is the "
                "faster. Two variants count as equal within 10%. "
                (tally(results))
            }
            figure.ranking { (chart(largest)) }
            (bars::legend(&strips, "", "95% confidence interval"))
            @if !rest.is_empty() {
                details {
                    summary { "The other " (rest.len()) " claims" }
                    figure.ranking { (chart(rest)) }
                }
            }
        }
    }
}

pub(super) fn list(claims: &[Judgement]) -> Markup {
    html! {
        ul.claims {
            @for claim in claims {
                li {
                    (verdict(claim))
                    span { (claim.text) small { (evidence(claim)) } small { (claim.compares) } }
                    span.value { (times(claim.ratio)) }
                }
            }
        }
    }
}
