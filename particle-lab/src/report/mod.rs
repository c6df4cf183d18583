//! `report.html`: one file, which loads nothing.

mod answer;
mod axis;
mod bars;
mod claims;
mod lines;
mod memory;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::experiment::Chart;
use crate::experiments;
use crate::output::cells;
use crate::results::{Outcome, Results, Variant};

const TITLE: &str = "When does data layout pay on this machine?";

pub(crate) fn render(results: &Results) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) " particle-lab" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (TITLE) }
                p.credit { (byline(results)) }
                (warnings(results))
                (answer::opening(results))
                (terms())
                (claims::ranking(results))
                (answer::sweep_chart(results))
                (memory::section(results))
                (this_run(results))
                @for outcome in &results.experiments { (section(outcome, results)) }
            }
        }
    };
    page.into_string()
}

/// Which machine "this machine" is, for a reader who was sent the page.
fn byline(Results { machine, started, .. }: &Results) -> Markup {
    let day = started.as_ref().and_then(|time| time.split('T').next());
    html! { (machine.processor) @if let Some(day) = day { ", " (day) } }
}

fn warnings(results: &Results) -> Markup {
    let quick =
        "This is a quick run. Most of its data fits in the cache, where layout matters less.";
    let quick = results.settings.quick.then(|| quick.into());
    let all =
        cells::incompleteness(results).into_iter().chain(cells::cautions(results)).chain(quick);
    html! { @for warning in all { p.warning { (warning) } } }
}

fn terms() -> Markup {
    html! {
        p.terms {
            b { "Fall" } " is one frame of a simulation: each 28-byte particle gains speed from "
            "gravity, ages, moves, and bounces off the walls of a box. "
            b { "Structs" } " keep each particle's fields together. "
            b { "Columns" } " keep an array for each field, in a SoaVec from " b { "soa-core" }
            ", a struct-of-arrays library for Rust. A " b { "scalar" } " loop handles one particle "
            "at a time, and a " b { "vectorised" } " one several. particle-lab made this report by "
            "rerunning published experiments; " a href="#this-run" { "see where and how" } "."
        }
    }
}

fn this_run(results: &Results) -> Markup {
    html! {
        h2 #this-run { "This run" }
        dl {
            @for (name, value) in cells::circumstances(results) { dt { (name) } dd { (value) } }
            @if let Some(seconds) = results.seconds {
                dt { "Duration" } dd { (format!("{seconds:.0} s")) }
            }
            dt { "Experiments" }
            dd { @for it in &results.experiments { a href={ "#" (it.id) } { (it.id) } " " } }
        }
        @if results.variants().any(|variant| !variant.tries.is_empty()) {
            p {
                "The variants of an experiment take turns, and every try starts from the same "
                "data. A claim's ratio is the median of the ratios within each turn. Its interval "
                "covers the noise within this run, so another run can fall outside it."
            }
        }
    }
}

fn has_several_counts(outcome: &Outcome) -> bool {
    outcome.variants.iter().any(|variant| variant.count != outcome.variants[0].count)
}

fn section(outcome: &Outcome, results: &Results) -> Markup {
    // A later lab's file may hold an experiment that this one does not know.
    let experiment = experiments::find(&outcome.id);
    let (variants, caches) = (&outcome.variants, &results.machine.caches);
    let chart = match experiment.map(|experiment| experiment.chart) {
        Some(Chart::Ladder) if variants.len() > 1 => lines::ladder(variants, caches),
        Some(Chart::Sweep) if has_several_counts(outcome) => lines::sweep(variants, caches),
        Some(Chart::Lines) if has_several_counts(outcome) => lines::over_count(variants),
        _ => bars::of_variants(variants),
    };
    html! {
        section id=(outcome.id) {
            h2 { (outcome.title) " " code { (outcome.id) } }
            @if let Some(experiment) = experiment { p { (experiment.about) } }
            @for omission in cells::omissions(outcome) { p.warning { (omission) } }
            (claims::list(&outcome.claims))
            @if !variants.is_empty() {
                (chart)
                details {
                    summary { "All figures" }
                    @for section in cells::sections(outcome) { (table(&section)) }
                }
            }
            @if let Some(experiment) = experiment {
                p.credit { "After: " (experiment.sources.join("; ")) "." }
            }
        }
    }
}

fn table(variants: &[&Variant]) -> Markup {
    let columns = cells::columns(variants);
    html! {
        div.scroll tabindex="0" {
            table {
                caption { (cells::caption(variants)) }
                thead { tr { @for column in &columns { th { (column.heading) } } } }
                tbody {
                    @for (index, variant) in variants.iter().enumerate() {
                        tr title=(variant.label) {
                            @for column in &columns { td { (column.cells[index]) } }
                        }
                    }
                }
            }
        }
    }
}
