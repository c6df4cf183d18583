//! The functions of soa-core that are recognised by name. If one is renamed, the tests fail.

use clap::ValueEnum;

use crate::compile::SOA_CORE;
use crate::kernel::Kernel;
use crate::read::ir::{Definition, Frame, Subprogram};
use crate::read::names::anonymous;

/// The methods that run a kernel, on any of `CONTAINERS`.
const FAST_LOOPS: &str = "all any append_to argmax_by_key argmin_by_key collect count fold \
    for_each for_each_mut for_each_then for_each_zip_mut indices_where max max_of min min_of \
    par_for_each_mut par_update par_update_near position retain retain_mut retain_unordered sum \
    sum_of update update_against update_near update_near_others update_retain update_then \
    update_zip";
/// The methods that give a chain a closure.
const ADAPTORS: &str = "filter filter_map gather map";
const ROW_METHODS: &str = "at at_mut get get_mut replace update_at";
const CONTAINERS: [&str; 5] = ["SoaVec", "SoaSlice", "SoaSliceMut", "SoaMap", "Chain"];

/// What a method that the source names has to do with fast loops.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Loop,
    Adaptor,
}

/// The name and the part of the method at `path`, as rustc prints that.
pub(super) fn part(path: &str) -> Option<(&str, Part)> {
    let (owner, name) = path.rsplit_once("::")?;
    let mut words = owner.split(|it: char| !it.is_alphanumeric());
    match (words.find(|word| CONTAINERS.contains(word))?, name) {
        ("SoaMap", "retain") => None,
        _ if is_in(FAST_LOOPS, name) => Some((name, Part::Loop)),
        _ => is_in(ADAPTORS, name).then_some((name, Part::Adaptor)),
    }
}

/// How a method reaches rows outside a fast loop.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Iterator,
    Row,
    Pair,
    Removal,
}

/// The name and the access of the public function at `path`.
pub(super) fn access<'a>(path: &[&'a str]) -> Option<(&'a str, Access)> {
    match *path {
        [_, "checked", "iter", _, "next" | "next_back"] => Some(("iter", Access::Iterator)),
        [.., "SoaVec" | "SoaSlice" | "SoaSliceMut", name] if is_in(ROW_METHODS, name) => {
            Some((name, Access::Row))
        }
        [.., "SoaVec", name @ ("remove" | "swap_remove")] => Some((name, Access::Removal)),
        [.., name @ ("update_pair" | "get_disjoint_mut")] => Some((name, Access::Pair)),
        _ => None,
    }
}

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
}

pub(super) fn kernel(subprogram: &Subprogram<'_>) -> Option<Kernel> {
    match subprogram.path[..] {
        [SOA_CORE, .., "kernel", _, name] => Kernel::from_str(name, false).ok(),
        _ if is_unoptimised_loop(subprogram) => Some(Kernel::Baseline),
        _ => None,
    }
}

/// Whether this is what soa-core runs in place of a kernel, for a row from an unoptimised crate.
pub(super) fn is_unoptimised_loop(subprogram: &Subprogram<'_>) -> bool {
    matches!(subprogram.path[..], [SOA_CORE, "checked", "unoptimised", _])
}

/// Whether the first of `frames` is a kernel's body that is called with no kernel, for such a row.
pub(super) fn is_bare_body(frames: &[Frame<'_>]) -> bool {
    let [body, caller, ..] = frames else { return false };
    matches!(caller.subprogram.path[..], [SOA_CORE, .., "kernel", "choose"])
        && !is_within(body, "kernel")
}

pub(super) fn is_kernel(definition: Definition<'_>) -> bool {
    definition.subprogram().and_then(kernel).is_some()
}

/// The functions that call the user's closure once for each row.
const ROW_LOOPS: [&str; 2] = ["each_row", "keep_where_by_blocks"];

pub(super) fn in_row_loop(frames: &[Frame<'_>]) -> bool {
    frames.iter().any(|frame| ROW_LOOPS.iter().any(|name| is_within(frame, name)))
}

/// Whether this is the loop that gives a row loop a constant number of rows at a time.
pub(super) fn is_loop_over_whole_blocks(frame: &Frame<'_>) -> bool {
    is_within(frame, "for_each_block")
}

/// Whether a kernel that is called from these frames need not vectorise to do its job: that of
/// `extend`, that in which pairs meet one after another, or that in which a grid takes its points.
pub(super) fn is_exempt(frames: &[Frame<'_>]) -> bool {
    let Some(dispatcher) = frames.first() else { return false };
    // Its generic arguments name the body.
    let segments = dispatcher.subprogram.name.split("::");
    let named: Vec<&str> = segments.filter(|it| anonymous(it).is_none()).collect();
    let bodies = [["vec", "extend"], ["loans", "in_kernel"], ["grid", "look"]];
    named.windows(3).any(|path| {
        matches!(path[0], "checked" | "near") && bodies.iter().any(|body| *body == path[1..])
    })
}

/// The method of a loop over a chain's iterator.
pub(super) const FOR: &str = "for";

/// What the user wrote to call the function at `path`.
pub(super) fn method_name<'a>(path: &[&'a str]) -> &'a str {
    match path {
        [.., "into_iter", _, "next"] => FOR,
        _ => path[path.len() - 1],
    }
}

fn is_within(frame: &Frame<'_>, function: &str) -> bool {
    matches!(&frame.subprogram.path[..], [SOA_CORE, rest @ ..] if rest.contains(&function))
}
