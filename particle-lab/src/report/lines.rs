//! Line charts with both scales logarithmic: ours solid, and the published figures dashed.

use maud::{Markup, html};

use super::{group_by, percent};
use crate::experiments::DATA_BYTES;
use crate::output::figures::{bytes, short};
use crate::results::{Cache, Variant};

const HEIGHT: f64 = 280.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = HEIGHT - 26.0;
/// The shares of the width that the points lie between.
const SIDES: [f64; 2] = [0.13, 0.94];

type Point = (f64, f64);

struct Series {
    name: String,
    ours: Vec<Point>,
    published: Vec<Point>,
}

impl Series {
    /// `place` gives a row's horizontal value, and what its figures are multiplied by.
    fn new(name: &str, rows: &[&Variant], place: impl Fn(&Variant) -> (f64, f64)) -> Self {
        let points = |figure: fn(&Variant) -> Option<f64>| {
            let point = |row: &&Variant| Some((place(row).0, figure(row)? * place(row).1));
            rows.iter().filter_map(point).collect()
        };
        Self {
            name: name.into(),
            ours: points(|row| Some(row.best)),
            published: points(|row| row.published),
        }
    }
}

pub(super) fn ladder(rows: &[Variant], caches: &[Cache]) -> Markup {
    let series =
        Series::new("best here", &Vec::from_iter(rows), |row| (row.extras[DATA_BYTES], 1.0));
    let marks = Vec::from_iter(caches.iter().map(|it| (it.bytes as f64, format!("L{}", it.level))));
    let tick = |size: f64| bytes(size as u64).replace(' ', "").replace("iB", "");
    figure("Nanoseconds a fetch, over the bytes of data", &[series], &marks, tick)
}

pub(super) fn over_count(rows: &[Variant]) -> Markup {
    let each_item = |row: &Variant| (row.count as f64, 1e6 / row.count as f64);
    let tick = |count: f64| match count {
        1e6.. => format!("{}M", short(count / 1e6)),
        _ => format!("{}k", short(count / 1e3)),
    };
    html! {
        @for panel in group_by(rows, |row| &row.section) {
            @let lines = group_by(panel.iter().copied(), |row| &row.id);
            @let series = Vec::from_iter(
                lines.iter().map(|rows| Series::new(&rows[0].label, rows, each_item))
            );
            (
                figure(
                    &format!("{}: nanoseconds an item, over the count", panel[0].section),
                    &series,
                    &[],
                    tick
                )
            )
        }
    }
}

/// The least and the greatest value.
fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// Where `value` lies between `low` and `high`, from 0 to 1.
fn log_share(value: f64, [low, high]: [f64; 2]) -> f64 {
    if high > low { (value / low).ln() / (high / low).ln() } else { 0.5 }
}

/// The values 1, 2, 5, 10 and so on, from the last at or below `low` to the first at or above
/// `high`.
fn round_values([low, high]: [f64; 2]) -> Vec<f64> {
    let all = Vec::from_iter(
        (-6..12).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10_f64.powi(power))),
    );
    let first = all.partition_point(|&value| value <= low).saturating_sub(1);
    let last = all.partition_point(|&value| value < high).min(all.len() - 1);
    all[first..=last].to_vec()
}

fn figure(
    caption: &str,
    series: &[Series],
    marks: &[(f64, String)],
    tick: impl Fn(f64) -> String,
) -> Markup {
    let points = || series.iter().flat_map(|it| it.ours.iter().chain(&it.published));
    let across = extent(points().map(|point| point.0));
    let levels = round_values(extent(points().map(|point| point.1)));
    let up = extent(levels.iter().copied());
    let x = |value: f64| percent(SIDES[0] + (SIDES[1] - SIDES[0]) * log_share(value, across));
    let y = |value: f64| format!("{:.1}", BOTTOM - (BOTTOM - TOP) * log_share(value, up));
    let line = |points: &[Point], class: &str| {
        html! {
            @for pair in points.windows(2) {
                line class=(class) x1=(
                    x(pair[0].0)
                ) y1=(y(pair[0].1)) x2=(x(pair[1].0)) y2=(y(pair[1].1)) {}
            }
        }
    };
    html! {
        figure {
            figcaption { (caption) }
            svg width="100%" height=(HEIGHT) role="img" aria-label=(caption) {
                @for &level in &levels {
                    line.grid x1="32" y1=(y(level)) x2="100%" y2=(y(level)) {}
                    text.tick x="27" y=(y(level)) dy="4" text-anchor="end" { (short(level)) }
                }
                @for &(place, _) in &series[0].ours {
                    text.tick x=(x(place)) y=(HEIGHT - 6.0) text-anchor="middle" { (tick(place)) }
                }
                @for (place, name) in marks.iter().filter(
                    |it| (across[0]..=across[1]).contains(&it.0)
                ) {
                    line.mark x1=(x(*place)) y1=(TOP - 4.0) x2=(x(*place)) y2=(BOTTOM) {}
                    text x=(x(*place)) y="12" text-anchor="middle" { (name) " " (tick(*place)) }
                }
                @for (number, it) in series.iter().enumerate() {
                    g class={ "series-" (number) } {
                        (line(&it.published, "dashed"))
                        (line(&it.ours, "solid"))
                        @for point in &it.ours {
                            circle cx=(x(point.0)) cy=(y(point.1)) r="3.5" {
                                title { (it.name) ": " (short(point.1)) }
                            }
                        }
                    }
                }
            }
            p.legend {
                @for (number, it) in series.iter().enumerate() {
                    span { i class={ "swatch series-" (number) } {} (it.name) }
                }
                @if series.iter().any(|it| it.published.len() > 1) {
                    span { i.swatch.dashed {} "published" }
                }
            }
        }
    }
}
