//! Line charts with both axes logarithmic: ours solid, and the published figures dashed.
//!
//! Each draws the statistic that its source published: best times over sizes, medians over counts.

use maud::{Markup, html};

use super::axis::{Axis, extent};
use super::bars::SPREAD;
use crate::experiment::DATA_BYTES;
use crate::figures::{abbreviated, bytes, short};
use crate::output::cells::group_by;
use crate::results::{Cache, Variant};

const HEIGHT: f64 = 320.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = HEIGHT - 42.0;

struct Point {
    place: f64,
    value: f64,
    range: [f64; 2],
    published: Option<f64>,
}

impl Point {
    fn new(variant: &Variant, value: f64, place: f64, factor: f64) -> Self {
        let (range, published) = (variant.range(), variant.published);
        Self {
            place,
            value: value * factor,
            range: range.map(|end| end * factor),
            published: published.map(|figure| figure * factor),
        }
    }
}

struct Series<'a> {
    name: &'a str,
    points: Vec<Point>,
}

struct Horizontal<'a> {
    axis: Axis,
    title: &'a str,
    label: fn(f64) -> String,
    caches: &'a [Cache],
}

/// One line through all the variants.
pub(super) fn ladder(variants: &[Variant], caches: &[Cache]) -> Markup {
    let series = Series { name: "this machine", points: points_by_size(variants) };
    over_bytes("Best time for one fetch", &[series], caches)
}

/// A line for each variant, through its counts.
pub(super) fn sweep(variants: &[Variant], caches: &[Cache]) -> Markup {
    let lines = group_by(variants, |variant| &variant.id).into_iter();
    let series = lines.map(|line| Series { name: &line[0].label, points: points_by_size(line) });
    over_bytes("Best time for each particle in one frame of Fall", &Vec::from_iter(series), caches)
}

fn points_by_size<'a>(variants: impl IntoIterator<Item = &'a Variant>) -> Vec<Point> {
    let point = |it: &Variant| Some(Point::new(it, it.best, *it.extras.get(DATA_BYTES)?, 1.0));
    variants.into_iter().filter_map(point).collect()
}

fn over_bytes(caption: &str, series: &[Series], caches: &[Cache]) -> Markup {
    let ticks = (0..8).map(|power| 4096.0 * 16_f64.powi(power)).collect();
    let axis = Axis::with_ticks(extent(places(series)), ticks);
    let label = |size: f64| bytes(size as u64);
    figure(caption, series, &Horizontal { axis, title: "size of the data", label, caches })
}

/// A chart for each section, with a line for each variant.
pub(super) fn over_count(variants: &[Variant]) -> Markup {
    let point = |it: &&Variant| Point::new(it, it.median, it.count as f64, 1e6 / it.count as f64);
    let panel = |section: Vec<&Variant>| {
        let caption = format!("{}: median time for each item", section[0].section);
        let lines = group_by(section, |variant| &variant.id).into_iter();
        let series =
            Vec::from_iter(lines.map(|line| Series {
                name: &line[0].label,
                points: line.iter().map(point).collect(),
            }));
        let axis = Axis::with_ticks(extent(places(&series)), places(&series[..1]).collect());
        figure(
            &caption,
            &series,
            &Horizontal { axis, title: "items", label: abbreviated, caches: &[] },
        )
    };
    html! { @for section in group_by(variants, |variant| &variant.section) { (panel(section)) } }
}

fn places(series: &[Series]) -> impl Iterator<Item = f64> {
    series.iter().flat_map(|it| &it.points).map(|point| point.place)
}

fn height(up: &Axis, value: f64) -> String {
    format!("{:.1}", BOTTOM - (BOTTOM - TOP) * up.share(value))
}

fn figure(caption: &str, series: &[Series], across: &Horizontal) -> Markup {
    let points = || series.iter().flat_map(|it| &it.points);
    let up = Axis::logarithmic(points().flat_map(|it| it.range.into_iter().chain(it.published)));
    html! {
        figure {
            figcaption { (caption) " (in ns; lower is better)" }
            svg.lines height=(HEIGHT) role="img" aria-label=(caption) {
                (axes(across, &up))
                @for (number, it) in series.iter().enumerate() {
                    g class={ "series-" (number) } { (curve(it, &across.axis, &up)) }
                }
            }
            p.legend {
                @for (number, it) in series.iter().enumerate() {
                    span { i class={ "swatch series-" (number) } {} (it.name) }
                }
                span { i.swatch.upright {} (SPREAD) }
                @if points().any(|point| point.published.is_some()) {
                    span { i.swatch.dashed {} "published, on another machine" }
                }
            }
        }
    }
}

fn axes(Horizontal { axis, title, label, caches }: &Horizontal, up: &Axis) -> Markup {
    html! {
        @for &tick in &up.ticks {
            @let y = height(up, tick);
            line.grid x2="100%" y1=(y) y2=(y) {}
            text.tick.level x="-8" y=(y) dy="4" { (short(tick)) }
        }
        text.tick.level x="-22" y="10" { "ns" }
        line.frame x2="100%" y1=(BOTTOM) y2=(BOTTOM) {}
        @for &tick in &axis.ticks {
            @let x = axis.percent(tick);
            line.frame x1=(x) x2=(x) y1=(BOTTOM) y2=(BOTTOM + 5.0) {}
            text.tick x=(x) y=(BOTTOM + 18.0) { (label(tick)) }
        }
        text.tick x="50%" y=(HEIGHT - 6.0) { (title) }
        @for cache in caches.iter().filter(|cache| axis.contains(cache.bytes as f64)) {
            @let x = axis.percent(cache.bytes as f64);
            line.mark x1=(x) x2=(x) y1=(TOP - 6.0) y2=(BOTTOM) {}
            text.tick x=(x) y="12" { "L" (cache.level) " " (bytes(cache.bytes as u64)) }
        }
    }
}

fn curve(Series { name, points }: &Series, across: &Axis, up: &Axis) -> Markup {
    let segment = |class: &str, from: (f64, f64), to: (f64, f64)| {
        let [(x1, y1), (x2, y2)] = [from, to].map(|(x, y)| (across.percent(x), height(up, y)));
        html! { line class=(class) x1=(x1) y1=(y1) x2=(x2) y2=(y2) {} }
    };
    let ours = Vec::from_iter(points.iter().map(|it| (it.place, it.value)));
    let published = Vec::from_iter(points.iter().filter_map(|it| Some((it.place, it.published?))));
    html! {
        @for pair in published.windows(2) { (segment("dashed", pair[0], pair[1])) }
        @for pair in ours.windows(2) { (segment("solid", pair[0], pair[1])) }
        @for &Point { place, value, range: [low, high], .. } in points {
            (segment("upright", (place, low), (place, high)))
            circle cx=(across.percent(place)) cy=(height(up, value)) r="2.6" {
                title { (name) ": " (short(value)) " ns" }
            }
        }
    }
}
