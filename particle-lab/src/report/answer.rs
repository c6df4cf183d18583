//! The report's opening, which answers its title from the figures of this run.

use maud::{Markup, html};
use soa_timing::{Effect, Estimate};

use super::axis::Axis;
use super::bars::{self, SPREAD, Strip};
use super::lines;
use crate::experiment::{DATA_BYTES, FRAME_MS};
use crate::figures::{bytes, grouped, rounded, times};
use crate::output::cells::group_by;
use crate::results::{Outcome, Results, Variant};

const STRUCTS: &str = "Vec of structs";
/// The variants that run one frame of Fall: the experiment, the variant, and what to call it. Of
/// two with one name, the first that ran is shown.
const FRAMES: [(&str, &str, &str); 15] = [
    ("layouts", "everything-soa-fast", "Columns, vectorised"),
    ("layouts", "everything-soa", "Columns, scalar"),
    ("lists", "soa", "Columns, scalar"),
    ("pointers", "soa", "Columns, scalar"),
    ("layouts", "everything-aos", STRUCTS),
    ("lists", "vec", STRUCTS),
    ("pointers", "vec", STRUCTS),
    ("hot-cold", "fat", "Structs with unused fields"),
    ("hot-cold", "split", "Unused fields split off"),
    ("hot-cold", "boxed-cold", "Unused fields boxed"),
    ("pointers", "pointers", "Boxes, new"),
    ("pointers", "boxes-churned", "Boxes, after respawning"),
    ("pointers", "boxes-sorted", "Boxes, sorted"),
    ("lists", "list", "Linked list, new"),
    ("lists", "list-sorted", "Linked list, sorted"),
];

type Frame<'a> = (&'static str, &'a Variant);

/// The fastest first. They come from several experiments, so they did not take turns with each
/// other. Best times are compared, because a noisy spell affects those least.
fn frames(results: &Results) -> Vec<Frame<'_>> {
    let mut frames: Vec<Frame> = Vec::new();
    for (experiment, id, name) in FRAMES {
        let mut variants = results.experiment(experiment).into_iter().flat_map(|it| &it.variants);
        if frames.iter().all(|(shown, _)| *shown != name) {
            frames.extend(variants.find(|it| it.id == id).map(|variant| (name, variant)));
        }
    }
    frames.sort_by(|a, b| a.1.best.total_cmp(&b.1.best));
    frames
}

pub(super) fn opening(results: &Results) -> Markup {
    let frames = frames(results);
    let thresholds = results.experiment("sweep").map(thresholds).unwrap_or_default();
    html! {
        @if let [fastest, .., slowest] = frames[..] {
            p.answer {
                "At best, one frame of " (grouped(fastest.1.count)) " particles takes "
                (time(fastest)) " in the fastest layout and " (time(slowest)) " in the slowest."
                @if let Some((_, structs)) = frames.iter().find(|(name, _)| *name == STRUCTS) {
                    " A plain Vec of structs takes " b { (rounded(structs.best)) " ms" } "."
                }
            }
        }
        @if !thresholds.is_empty() {
            p.answer {
                "When particles also have fields that the loop never reads, the gain depends on "
                a href="#when" { "the size of the data" } ". " (thresholds.join(" "))
            }
        }
        @if frames.len() > 1 { (frame_chart(&frames)) }
    }
}

fn time((name, variant): Frame) -> Markup {
    html! { b { (rounded(variant.best)) " ms" } " (" (name.to_lowercase()) ")" }
}

fn frame_chart(frames: &[Frame]) -> Markup {
    let strip = |&(name, variant): &Frame| Strip {
        label: html! { (name) },
        value: variant.best,
        baseline: variant.baseline,
        value_text: format!("{} ms", rounded(variant.best)),
        ..Strip::of_variant(variant)
    };
    let strips = Vec::from_iter(frames.iter().map(strip));
    let axis = Axis::logarithmic(bars::reach(&strips));
    let frame = if axis.contains(FRAME_MS) { "; dashed: a 60 Hz frame" } else { "" };
    html! {
        figure {
            figcaption {
                "One frame of Fall on " (grouped(frames[0].1.count)) " particles, in each layout"
            }
            (bars::chart(&strips, &axis, Some(FRAME_MS), &format!("ms, logarithmic{frame}")))
            (bars::legend(&strips, "best time", SPREAD))
        }
    }
}

/// For each way to leave whole structs behind, a sentence on the size from which it pays.
fn thresholds(sweep: &Outcome) -> Vec<String> {
    let sizes = group_by(&sweep.variants, |variant| variant.count);
    let sentence = |(id, name): (&str, &str)| {
        let compare = |size: &Vec<&Variant>| {
            let find = |id: &str| size.iter().find(|variant| variant.id == id);
            let estimate = Estimate::of_turns(&find("structs")?.tries, &find(id)?.tries)?;
            estimate.interval.and(Some((*size[0].extras.get(DATA_BYTES)? as u64, estimate)))
        };
        threshold(name, &Vec::from_iter(sizes.iter().filter_map(compare)))
    };
    let ways = [
        ("hot-cold", "Splitting those fields off"),
        ("columns-fast", "A vectorised loop on columns"),
    ];
    ways.into_iter().filter_map(sentence).collect()
}

/// `speed_ups` are over whole structs, by the bytes of data, from the smallest up.
fn threshold(name: &str, speed_ups: &[(u64, Estimate)]) -> Option<String> {
    let [(smallest, first), .., (largest, last)] = speed_ups else { return None };
    let [smallest, largest] = [*smallest, *largest].map(bytes);
    let paying = speed_ups.iter().rev().take_while(|(_, it)| it.effect() == Effect::More).count();
    let when = match speed_ups.get(speed_ups.len() - paying) {
        None => format!("shows no clear gain at {largest} of data"),
        Some(_) if paying == speed_ups.len() => "pays at every size measured".into(),
        Some((size, _)) => format!("pays clearly from {} of data on", bytes(*size)),
    };
    let [first, last] = [first.ratio, last.ratio].map(times);
    Some(format!(
        "{name} {when}. Its speed-up over whole structs is {first} at {smallest} and {last} at \
        {largest}."
    ))
}

pub(super) fn sweep_chart(results: &Results) -> Markup {
    let sweep = results.experiment("sweep").filter(|it| super::has_several_counts(it));
    html! {
        @if let Some(sweep) = sweep {
            h2 #when { "When: time against the size of the data" }
            p {
                "Each particle here also has fields that Fall never reads. The dashed lines mark "
                "this machine's caches. The sizes ran one after another, so a step that all the "
                "lines take together may be a change in the machine's load. The "
                a href="#sweep" { "sweep" } " experiment has the figures."
            }
            (lines::sweep(&sweep.variants, &results.machine.caches))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_pays_from_the_size_after_which_it_always_wins() {
        let sentence = |ratios: [f64; 4]| {
            let sizes = (1..).map(|size| size << 20).zip(ratios.map(Estimate::exact));
            threshold("It", &Vec::from_iter(sizes)).unwrap()
        };
        assert_eq!(
            sentence([1.3, 1.0, 1.5, 2.0]),
            "It pays clearly from 3 MiB of data on. Its speed-up over whole structs is 1.30× at \
            1 MiB and 2.00× at 4 MiB."
        );
        assert!(sentence([2.0; 4]).contains("at every size"));
        assert!(sentence([2.0, 2.0, 2.0, 1.0]).contains("no clear gain at 4 MiB"));
    }
}
