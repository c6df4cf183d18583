//! Draws the cache lines of the main layouts.

use maud::{Markup, html};

use crate::cache_lines::USED;
use crate::figures::short;
use crate::results::{CacheLines, Results};

/// The experiment, the variant, and what to call it.
const DRAWN: [(&str, &str, &str); 7] = [
    ("pointers", "boxes-sorted", "Fall, on sorted boxes"),
    ("hot-cold", "fat", "Fall, on structs with an unused history"),
    ("hot-cold", "split", "Fall, with the history split off"),
    ("layouts", "everything-aos", "Fall, on structs"),
    ("layouts", "everything-soa", "Fall, on columns"),
    ("layouts", "positions-aos", "Positions only, on structs"),
    ("layouts", "positions-soa", "Positions only, on columns"),
];

pub(super) fn section(results: &Results) -> Markup {
    let surveyed = |(experiment, id, name): (&str, &str, &'static str)| {
        let variant = results.experiment(experiment)?.variants.iter().find(|it| it.id == id)?;
        Some((name, variant.cache_lines.as_ref()?))
    };
    let layouts = Vec::from_iter(DRAWN.into_iter().filter_map(surveyed));
    html! {
        @if let Some((_, first)) = layouts.first() {
            h2 #cache-lines { "Why: what each layout loads" }
            p {
                "Memory reaches the processor in whole cache lines, drawn here as boxes of "
                (first.lines.first().map_or(0, String::len)) " bytes. These are the lines that the loop's first " (first.items)
                " particles lay on, from their addresses in this run."
            }
            p.legend {
                span { i.swatch.ours {} "bytes that the loop uses" }
                span { i.swatch.wasted {} "bytes that are loaded for nothing" }
            }
            @for (name, lines) in &layouts { (figure(name, lines)) }
        }
    }
}

fn figure(name: &str, CacheLines { lines, used_bytes, fetched_bytes, .. }: &CacheLines) -> Markup {
    let wasted = format!("{:.0}%", (1.0 - used_bytes / fetched_bytes) * 100.0);
    html! {
        figure {
            figcaption {
                (name)
                small {
                    (lines.len()) " lines. Each particle uses " (short(*used_bytes))
                    " bytes and loads " (short(*fetched_bytes)) ": " (wasted) " wasted."
                }
            }
            div.cache-lines role="img" aria-label={ (wasted) " wasted" } {
                @for line in lines {
                    svg viewBox={ "0 0 " (line.len()) " 1" } preserveAspectRatio="none" {
                        @for (start, width) in used_runs(line) {
                            rect.ours x=(start) width=(width) height="1" {}
                        }
                    }
                }
            }
        }
    }
}

/// The start and the length of each run of used bytes.
fn used_runs(line: &str) -> Vec<(usize, usize)> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in line.split(|byte| byte != USED) {
        runs.extend((!run.is_empty()).then_some((start, run.len())));
        start += run.len() + 1;
    }
    runs
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbouring_bytes_are_one_run() {
        assert_eq!(super::used_runs("##...#.###"), [(0, 2), (5, 1), (7, 3)]);
    }
}
