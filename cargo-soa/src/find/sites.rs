//! Traces a kernel back to the user's call, through inlined frames and then through callers.

use std::collections::{HashMap, HashSet};
use std::ptr;

use super::{Entry, landmarks};
use crate::ir::{Callee, Definition, Frame, Function, Instruction, Program};
use crate::origin::{Origin, Origins, is_closure};
use crate::report::Site;

type Call<'a> = (Definition<'a>, &'a Instruction<'a>);

/// The direct calls of each function.
pub(super) struct Callers<'a>(HashMap<*const Function<'a>, Vec<Call<'a>>>);

impl<'a> Callers<'a> {
    pub(super) fn new(program: &'a Program<'a>) -> Self {
        let mut calls: HashMap<_, Vec<Call<'a>>> = HashMap::new();
        for caller in program.definitions() {
            for instruction in caller.function.instructions() {
                if let Some(Callee::Symbol(symbol)) = instruction.callee()
                    && let Some(callee) = program.resolve(caller.module, symbol)
                {
                    calls
                        .entry(ptr::from_ref(callee.function))
                        .or_default()
                        .push((caller, instruction));
                }
            }
        }
        Self(calls)
    }

    pub(super) fn of(&self, callee: Definition<'a>) -> &[Call<'a>] {
        self.0.get(&ptr::from_ref(callee.function)).map_or(&[], Vec::as_slice)
    }

    /// The calls in the workspace that lead to `entry`.
    pub(super) fn sites(&self, origins: &Origins<'_>, entry: &Entry<'a>) -> Vec<Site> {
        let (mut sites, mut seen, mut outermost_method) = (Vec::new(), HashSet::new(), "?");
        let mut pending = vec![(entry.caller, entry.frames.clone(), outermost_method)];
        'paths: while let Some((function, frames, mut method)) = pending.pop() {
            for frame in &frames {
                let path = &frame.subprogram.path;
                match origins.of(frame.subprogram) {
                    Origin::Library if !is_closure(path) => method = landmarks::method_name(path),
                    Origin::Library | Origin::Std => {}
                    Origin::Workspace => {
                        let (place, column) = (origins.place(frame), frame.column);
                        sites.push(Site { place, column, method: method.to_owned() });
                        continue 'paths;
                    }
                    Origin::Dependency => {
                        outermost_method = method;
                        continue 'paths;
                    }
                }
            }
            outermost_method = method;
            if seen.insert(ptr::from_ref(function.function)) {
                let calls = self.of(function).iter();
                pending.extend(calls.map(|&(caller, call)| (caller, caller.frames(call), method)));
            }
        }
        if sites.is_empty() {
            // A dependency makes the call. The loop is still the user's, if its closure is.
            sites.extend(closure_of(origins, entry).map(|frame| Site {
                place: origins.start_of(frame.subprogram),
                column: 0,
                method: outermost_method.to_owned(),
            }));
        }
        sites
    }
}

fn closure_of<'a>(origins: &Origins<'_>, entry: &Entry<'a>) -> Option<Frame<'a>> {
    let instructions = entry.scope.definition.function.instructions();
    let mut outermost_first = instructions.flat_map(|it| entry.scope.frames(it).into_iter().rev());
    outermost_first.find(|frame| origins.of(frame.subprogram) == Origin::Workspace)
}
