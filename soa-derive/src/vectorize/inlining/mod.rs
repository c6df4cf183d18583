//! Inlines a function, so that a loop which calls it has no call left.
//!
//! Inlining merges stack frames, and a recursion multiplies the result. So it is forced only where
//! frames share their room, which is in an optimised build, and only for a function that seems to
//! need no frame. Any other is left to LLVM, which knows the sizes. It does not even get `#[inline]`,
//! on which rustc inlines by itself, whatever the frame.

mod calls;
mod frames;
mod functions;
mod sizes;

use syn::{Attribute, Item, parse_quote};

use self::calls::CallGraph;
use self::sizes::LargeNames;
use super::{Options, attributes};
use crate::opt_level::OptLevel;

/// The user has chosen already, or `#[inline(always)]` would be an error or a warning.
const CONFLICTING: [&str; 7] =
    ["inline", "cold", "link_section", "target_feature", "no_mangle", "export_name", "naked"];

pub(super) fn choose(item: &mut Item, options: &Options) {
    let large = LargeNames::within(item);
    let mut graph = CallGraph::default();
    functions::for_each(item, options, |function| graph.add(&function));
    let mut verdicts = graph.can_be_forced().into_iter();

    functions::for_each(item, options, |function| {
        let can_be_forced = verdicts.next() == Some(true);
        if can_be_forced
            && !function.is_waiting
            && !attributes::has_any(function.attributes, &CONFLICTING)
            && frames::seems_small(function.signature, function.body, &large)
        {
            function.attributes.extend(forced());
        }
    });
}

fn forced() -> Vec<Attribute> {
    match OptLevel::current() {
        OptLevel::Vectorising => vec![parse_quote!(#[inline(always)])],
        // With debug assertions this is a build to work with, and should be quick.
        OptLevel::Scalar => vec![
            parse_quote!(#[cfg_attr(debug_assertions, inline)]),
            parse_quote!(#[cfg_attr(not(debug_assertions), inline(always))]),
        ],
        OptLevel::None => vec![parse_quote!(#[inline])],
    }
}
