//! A bar for each row, with its spread and its published figure.

use maud::{Markup, html};

use super::{group_by, percent};
use crate::output::figures::{grouped, rounded};
use crate::results::Variant;

const ROW_HEIGHT: usize = 38;

pub(super) fn chart(rows: &[Variant]) -> Markup {
    html! {
        @for panel in group_by(rows, |row| (row.count, &row.section)) { (figure(&panel)) }
        p.legend {
            span { i.swatch.ours {} "best here" }
            span { i.swatch.spread {} "spread" }
            @if rows.iter().any(|row| row.published.is_some()) {
                span { i.swatch.published {} "published" }
            }
            @if rows.iter().any(|row| row.baseline.is_some()) {
                span { i.swatch.baseline {} "baseline" }
            }
        }
    }
}

fn figure(rows: &[&Variant]) -> Markup {
    let figures = rows.iter().flat_map(|row| [Some(row.range()[1]), row.published, row.baseline]);
    let longest = figures.flatten().fold(f64::MIN_POSITIVE, f64::max);
    let x = |figure: f64| percent(figure.max(0.0) / longest * 0.995);
    let Variant { section, count, unit, .. } = rows[0];
    let caption = format!("{section}, {} items, in {unit}", grouped(*count));
    html! {
        figure {
            figcaption { (caption) }
            svg width="100%" height=(rows.len() * ROW_HEIGHT) role="img" aria-label=(caption) {
                @for (number, row) in rows.iter().enumerate() {
                    @let [low, high] = row.range();
                    g transform={ "translate(0 " (number * ROW_HEIGHT) ")" } {
                        title { (row.id) }
                        text x="0" y="13" { (row.label) }
                        text.value x="100%" y="13" text-anchor="end" { (rounded(row.best)) }
                        rect.spread y="18" width=(x(high)) height="10" {}
                        rect.ours y="18" width=(x(low)) height="10" {}
                        @for (class, mark) in [
                            ("published", row.published), ("baseline", row.baseline)
                        ] {
                            @if let Some(mark) = mark {
                                rect class=(class) x=(x(mark)) y="16" width="3" height="15" {}
                            }
                        }
                    }
                }
            }
        }
    }
}
