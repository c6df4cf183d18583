//! `report.html`: one file, which loads nothing.

mod bars;
mod lines;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::experiment::{Chart, Experiment};
use crate::experiments;
use crate::output::cells;
use crate::output::figures::rounded;
use crate::results::{Judgement, Outcome, Results, Variant, Verdict};

pub(crate) fn render(results: &Results) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "particle-lab report" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { "When does data layout pay on this machine?" }
                (machine(results))
                (summary(results))
                @for outcome in &results.experiments {
                    @if let Some(experiment) = experiments::find(&outcome.id) {
                        (section(experiment, outcome, results))
                    }
                }
            }
        }
    };
    page.into_string()
}

fn machine(Results { machine, settings, .. }: &Results) -> Markup {
    html! {
        dl {
            @for (name, value) in cells::machine(machine) { dt { (name) } dd { (value) } }
            dt { "Seed" } dd { (settings.seed) }
        }
        @if machine.debug_build {
            p.warning {
                "This is a debug build, so its figures mean little. Run it with --release."
            }
        }
        @if settings.quick {
            p.warning {
                "This is a quick run. Most of its data fits in the cache, where layout matters less."
            }
        }
    }
}

fn summary(results: &Results) -> Markup {
    let all = Vec::from_iter(results.experiments.iter().flat_map(|outcome| &outcome.claims));
    html! {
        h2 { "The claims" }
        p { "In all: " (tally(&all)) }
        p {
            "A ratio is one row's best figure over another's. A row's spread runs from its best try "
            "to the one that three in four matched, and a claim is unclear where the spreads overlap."
        }
        @for Outcome { id, title, claims, .. } in &results.experiments {
            details open[claims.iter().any(|claim| claim.verdict == Verdict::Reversed)] {
                summary { a href={ "#" (id) } { (title) } " " (tally(&Vec::from_iter(claims))) }
                (claim_list(claims, false))
            }
        }
    }
}

fn tally(claims: &[&Judgement]) -> Markup {
    html! {
        @for verdict in [Verdict::Holds, Verdict::Reversed, Verdict::Unclear] {
            @let count = claims.iter().filter(|claim| claim.verdict == verdict).count();
            @if count != 0 {
                span class={ "tally " (verdict.name()) } { (verdict.name()) " " (count) } " "
            }
        }
    }
}

fn claim_list(claims: &[Judgement], in_full: bool) -> Markup {
    html! {
        ul.claims {
            @for claim in claims {
                li {
                    span class={ "verdict " (claim.verdict.name()) } { (claim.verdict.name()) }
                    span { (claim.text) @if in_full { small { (claim.compares) } } }
                    span.ratio {
                        (rounded(claim.ratio)) "×"
                        @if let Some(ratio) = claim.published_ratio {
                            small { "published " (rounded(ratio)) "×" }
                        }
                    }
                }
            }
        }
    }
}

fn section(experiment: &Experiment, outcome: &Outcome, results: &Results) -> Markup {
    let one_count = outcome.rows.iter().all(|row| row.count == outcome.rows[0].count);
    html! {
        section id=(outcome.id) {
            h2 { (outcome.title) " " code { (outcome.id) } }
            p { (experiment.about) }
            (claim_list(&outcome.claims, true))
            @if !outcome.rows.is_empty() {
                @match experiment.chart {
                    Chart::Ladder => (lines::ladder(&outcome.rows, &results.machine.caches)),
                    Chart::Lines if !one_count => (lines::over_count(&outcome.rows)),
                    Chart::Lines | Chart::Bars => (bars::chart(&outcome.rows)),
                }
                (table(outcome))
            }
            @for skipped in &outcome.skipped { p.warning { (cells::skipped(skipped)) } }
            p.credit { "After: " (experiment.sources.join("; ")) "." }
        }
    }
}

fn table(outcome: &Outcome) -> Markup {
    let columns = cells::columns(outcome);
    html! {
        div.scroll tabindex="0" {
            table {
                thead {
                    tr {
                        @for column in &columns { th.number[column.numeric] { (column.heading) } }
                    }
                }
                tbody {
                    @for row in &outcome.rows {
                        tr title=(row.label) {
                            @for column in &columns {
                                td.number[column.numeric] { ((column.cell)(row)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The rows that share a key, in the order in which the keys first come.
fn group_by<'a, K: PartialEq>(
    rows: impl IntoIterator<Item = &'a Variant>,
    key: impl Fn(&'a Variant) -> K,
) -> Vec<Vec<&'a Variant>> {
    let mut groups: Vec<Vec<&Variant>> = Vec::new();
    for row in rows {
        match groups.iter_mut().find(|group| key(group[0]) == key(row)) {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups
}

/// A horizontal place in a chart. Charts stretch with the page, while their text keeps its size.
fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}
