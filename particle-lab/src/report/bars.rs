//! Charts with a labelled strip for each figure: a bar on a linear axis, and a dot on a logarithmic
//! one, which has no zero for a bar to start from.

use maud::{Markup, html};

use super::axis::Axis;
use crate::figures::{abbreviated, rounded};
use crate::output::cells::{caption, group_by};
use crate::results::Variant;

pub(super) struct Strip {
    pub(super) label: Markup,
    pub(super) value: f64,
    pub(super) value_text: String,
    /// The ends of the whisker.
    pub(super) range: Option<[f64; 2]>,
    /// The CSS class that colours it.
    pub(super) class: &'static str,
    pub(super) published: Option<f64>,
    pub(super) baseline: Option<f64>,
}

impl Strip {
    pub(super) fn of_variant(variant: &Variant) -> Self {
        Self {
            label: html! { span title=(variant.id) { (variant.label) } },
            value: variant.median,
            value_text: rounded(variant.median),
            range: (variant.spread() > 0.0).then(|| variant.range()),
            class: "ours",
            published: variant.published,
            baseline: variant.baseline_median,
        }
    }
}

/// Every value that an axis has to reach.
pub(super) fn reach(strips: &[Strip]) -> impl Iterator<Item = f64> {
    strips.iter().flat_map(|it| {
        it.range.into_iter().flatten().chain([it.value]).chain(it.published).chain(it.baseline)
    })
}

/// A bar chart for each section at each count.
pub(super) fn of_variants(variants: &[Variant]) -> Markup {
    let panel = |variants: &[&Variant]| {
        let strips = Vec::from_iter(variants.iter().copied().map(Strip::of_variant));
        html! {
            figure {
                figcaption { (caption(variants)) }
                (chart(&strips, &Axis::linear(reach(&strips)), None, &variants[0].unit))
            }
        }
    };
    let all = Vec::from_iter(variants.iter().map(Strip::of_variant));
    let is_timed = all.iter().any(|strip| strip.range.is_some());
    html! {
        @for variants in group_by(variants, |it| (it.count, &it.section)) { (panel(&variants)) }
        (legend(&all, if is_timed { "median" } else { "measured here" }, SPREAD))
    }
}

pub(super) const SPREAD: &str = "best try to 75th percentile";

/// `reference` is a value to draw a dashed line at.
pub(super) fn chart(strips: &[Strip], axis: &Axis, reference: Option<f64>, title: &str) -> Markup {
    html! {
        div.strips {
            @for strip in strips {
                div.label { (strip.label) }
                (plot(strip, axis, reference))
                div.value { (strip.value_text) }
            }
            svg.axis height="36" {
                @for &tick in &axis.ticks {
                    text.tick x=(axis.percent(tick)) y="13" { (abbreviated(tick)) }
                }
                text.tick x="50%" y="30" { (title) }
            }
        }
    }
}

fn plot(strip: &Strip, axis: &Axis, reference: Option<f64>) -> Markup {
    let upright = |class: &str, value: f64, [top, bottom]: [&str; 2]| {
        let x = axis.percent(value);
        html! { line class=(class) x1=(x) x2=(x) y1=(top) y2=(bottom) {} }
    };
    let value = axis.percent(strip.value);
    html! {
        svg.plot role="img" aria-label=(strip.value_text) {
            @for &tick in &axis.ticks { (upright("grid", tick, ["0", "100%"])) }
            @if let Some(reference) = reference.filter(|it| axis.contains(*it)) {
                (upright("mark", reference, ["0", "100%"]))
            }
            svg y="50%" {
                @if axis.is_logarithmic() {
                    circle class=(strip.class) cx=(value) r="5" {}
                } @else {
                    rect class=(strip.class) y="-7" width=(value) height="14" {}
                }
                @if let Some([low, high]) = strip.range {
                    line.whisker x1=(axis.percent(low)) x2=(axis.percent(high)) {}
                    @for end in [low, high] { (upright("whisker", end, ["-4", "4"])) }
                }
                @if let Some(it) = strip.published { (upright("published", it, ["-9", "9"])) }
                @if let Some(it) = strip.baseline { (upright("baseline", it, ["-9", "9"])) }
            }
        }
    }
}

pub(super) fn legend(strips: &[Strip], value: &str, range: &str) -> Markup {
    let any = |has: fn(&Strip) -> bool| strips.iter().any(has);
    html! {
        p.legend {
            @if any(|it| it.class == "ours") { span { i.swatch.ours {} (value) } }
            @if any(|it| it.range.is_some()) { span { i.swatch.whisker {} (range) } }
            @if any(|it| it.published.is_some()) {
                span { i.swatch.published {} "published, on another machine" }
            }
            @if any(|it| it.baseline.is_some()) { span { i.swatch.baseline {} "baseline" } }
        }
    }
}
