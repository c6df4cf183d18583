//! Traces a kernel back to the user's call, through inlined frames and then through callers.

use std::collections::HashSet;
use std::ptr;

use super::callers::Callers;
use super::entries::Entry;
use super::landmarks;
use crate::read::ir::Frame;
use crate::read::names::{anonymous, is_closure};
use crate::read::{Origin, Origins, Place};

/// Where the report puts a loop.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    pub(crate) place: Place,
    pub(crate) column: u32,
    /// Without a column, the number of the loop's closure tells the loops of one line apart.
    pub(crate) closure_number: u32,
    pub(crate) method: String,
}

impl Site {
    pub(super) fn new(place: Place, column: u32, method: &str) -> Self {
        Self { place, column, closure_number: 0, method: method.to_owned() }
    }
}

/// A call that leads to a kernel.
pub(super) struct Call<'a> {
    pub(super) site: Site,
    /// Unless a dependency calls the loop.
    pub(super) own_frame: Option<Frame<'a>>,
    /// Whether the call is in a library's function that nothing in the build calls.
    pub(super) is_exported: bool,
}

/// There is always at least one, so no kernel goes unreported.
pub(super) fn calls<'a>(
    origins: &Origins<'_>,
    callers: &Callers<'a>,
    entry: &Entry<'a>,
) -> Vec<Call<'a>> {
    let closure = closure_of(origins, entry);
    let (mut own, mut indirect, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    // The outermost method on any path, and the dependency's call of it.
    let (mut outermost_method, mut foreign_call) = ("?", None);
    let mut pending = vec![(entry.caller, entry.frames.clone(), outermost_method, false)];
    'paths: while let Some((function, frames, mut method, mut is_foreign)) = pending.pop() {
        for frame in &frames {
            let path = &frame.subprogram.path;
            match origins.of(frame.subprogram) {
                // rayon lies between two parts of soa-core.
                Origin::Library if !is_closure(path) => {
                    (method, is_foreign) = (landmarks::method_name(path), false);
                }
                Origin::Dependency if !is_foreign => {
                    (outermost_method, foreign_call, is_foreign) = (method, Some(*frame), true);
                }
                Origin::Library | Origin::Std | Origin::Dependency => {}
                Origin::Workspace => {
                    let mut site = Site::new(
                        origins.place(&Frame { line: frame.any_line, ..*frame }),
                        frame.column,
                        method,
                    );
                    if is_foreign {
                        indirect.push(site);
                        continue 'paths;
                    }
                    if frame.column == 0 {
                        site.closure_number = closure_number(frame, closure).unwrap_or(0);
                    }
                    let is_exported = function.module.codegen.is_library
                        && frame.inlined_at.is_none()
                        && callers.of(function).is_empty();
                    own.push(Call { site, own_frame: Some(*frame), is_exported });
                    continue 'paths;
                }
            }
        }
        if foreign_call.is_none() {
            outermost_method = method;
        }
        if seen.insert(ptr::from_ref(function.function)) {
            let calls = callers.of(function).iter();
            pending.extend(
                calls.map(|&(caller, call)| (caller, caller.frames(call), method, is_foreign)),
            );
        }
    }
    if !own.is_empty() {
        return own;
    }
    // The loop is in the user's build all the same. Put it as near to their code as can be.
    if let Some(closure) = closure {
        indirect = vec![Site::new(origins.start_of(closure.subprogram), 0, outermost_method)];
    } else if indirect.is_empty() {
        let call = foreign_call.or(entry.frames.last().copied());
        let unknown = Place { file: entry.caller.function.symbol.into(), line: 0 };
        indirect.push(Site::new(
            call.map_or(unknown, |it| origins.place(&it)),
            0,
            outermost_method,
        ));
    }
    indirect.into_iter().map(|site| Call { site, own_frame: None, is_exported: false }).collect()
}

fn closure_of<'a>(origins: &Origins<'_>, entry: &Entry<'a>) -> Option<Frame<'a>> {
    let instructions = entry.scope.definition.function.instructions();
    let mut outermost_first = instructions.flat_map(|it| entry.scope.frames(it).into_iter().rev());
    outermost_first.find(|frame| origins.of(frame.subprogram) == Origin::Workspace)
}

fn closure_number(call: &Frame<'_>, closure: Option<Frame<'_>>) -> Option<u32> {
    let (name, parent) = closure?.subprogram.path.split_last()?;
    // A macro's loop has a closure for each expansion, and is still one loop.
    let is_from_macro = call.line == 0 || *call.file != call.subprogram.file;
    (parent == call.subprogram.path && !is_from_macro).then_some(anonymous(name)?.1)
}
