//! The fast loops that are in the source, but not in the IR.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::compiled::FastLoop;
use super::landmarks::{self, Part};
use super::sites::Site;
use crate::compile::{Build, Position, Use};
use crate::read::ir::{Frame, unescape};
use crate::read::names::without_closures;
use crate::read::outline::{self, Function, Outline};
use crate::read::{Code, Place};

/// Why a loop was not compiled. A name is that of the function around it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unchecked {
    Generic(String),
    Inline(String),
    /// The function returns a chain, or its iterator.
    Returned(String),
    NotLinked,
    Unreached,
}

/// A call that the compiler listed.
struct Written<'a> {
    method: &'a str,
    part: Part,
    /// Where the method is named, which may be in a macro's definition.
    name: &'a Position,
    /// The same, or the call of the outermost macro.
    call: &'a Position,
    /// Those two, and all between.
    positions: &'a [Position],
    is_in_library: bool,
    awaits_lto: bool,
}

pub(super) fn unchecked_loops(
    code: &Code<'_>,
    build: &Build,
    compiled: &[FastLoop<'_>],
) -> Vec<(Site, Unchecked)> {
    let written = written(build);
    let (mut unchecked, mut claimed) = (Vec::new(), HashSet::new());
    for it in &written {
        let outline = code.sources.outline(&it.call.file);
        let function = outline.function_at(point(it.call));
        let is_missing = match it.part {
            // Its text is in a release build, but it does not run there.
            _ if it.is_in_debug_assertion(&outline) => false,
            Part::Loop => !it.is_among(code, function, compiled, &mut claimed),
            // The compiler lists no `for` loop, as that calls only traits' methods.
            Part::Adaptor => match function {
                Some(function) => {
                    it.stands_for(function, &written) && !it.is_run(code, function, compiled)
                }
                None => !it.has_compiled_surroundings(code, None),
            },
        };
        if is_missing {
            let place = Place { file: code.origins.relative(&it.call.file), line: it.call.line };
            unchecked
                .push((Site::new(place, it.call.column, it.method), it.reason(code, function)));
        }
    }
    unchecked
}

/// Each call once, although several crates may share a file.
fn written(build: &Build) -> Vec<Written<'_>> {
    let mut calls: BTreeMap<&[Position], Written<'_>> = BTreeMap::new();
    for unit in &build.units {
        for Use { positions, path } in &unit.uses {
            if let (Some((method, part)), Some(name), Some(call)) =
                (landmarks::part(path), positions.first(), positions.last())
            {
                let it = calls.entry(positions).or_insert(Written {
                    method,
                    part,
                    name,
                    call,
                    positions,
                    is_in_library: false,
                    awaits_lto: false,
                });
                it.is_in_library |= unit.codegen.is_library;
                it.awaits_lto |= unit.awaits_lto;
            }
        }
    }
    calls.into_values().collect()
}

/// A compiled function, and the position of a loop in it.
type Claim<'a> = (&'a [&'a str], &'a Path, u32, u32);

impl<'a> Written<'a> {
    fn is_among<'c>(
        &self,
        code: &Code<'_>,
        function: Option<&Function>,
        compiled: &[FastLoop<'c>],
        claimed: &mut HashSet<Claim<'c>>,
    ) -> bool
    where
        'a: 'c,
    {
        let same_method = compiled.iter().filter(|it| it.site.method == self.method);
        let mut calls =
            same_method.filter_map(|it| it.call).filter(|it| self.is_on_line_of(code, it));
        let is_from_macro = self.positions.len() > 1;
        match function {
            Some(function) => calls.any(|call| {
                // An attribute may have renamed the function.
                is_in(&call, function)
                    || !is_from_macro && point(self.name) == (call.any_line, call.column)
            }),
            // The functions that one macro defines all have the same lines, so they are counted.
            None if is_from_macro => calls.filter(|call| call.any_line != 0).any(|call| {
                let Position { file, line, column } = self.name;
                claimed.insert((without_closures(&call.subprogram.path), file, *line, *column))
            }),
            None => calls.any(|call| call.any_line != 0),
        }
    }

    /// The optimiser loses the line if it merges two calls of one loop.
    fn is_on_line_of(&self, code: &Code<'_>, call: &Frame<'_>) -> bool {
        let file = code.origins.relative(call.file);
        let mut in_file =
            self.positions.iter().filter(|it| code.origins.relative(&it.file) == file);
        in_file.any(|it| call.any_line == it.line || call.any_line == 0)
    }

    fn is_in_debug_assertion(&self, outline: &Outline) -> bool {
        outline.macro_at(point(self.call)).is_some_and(|it| it.name.starts_with("debug_assert"))
    }

    /// Whether this is the first adaptor of a function that has no other loop to be reported.
    fn stands_for(&self, function: &Function, all: &[Written<'_>]) -> bool {
        let is_inside = |it: &&Written<'_>| {
            it.call.file == self.call.file && function.extent.contains(&point(it.call))
        };
        let mut others = all.iter().filter(is_inside);
        others.all(|it| it.part == Part::Adaptor && it.positions >= self.positions)
    }

    /// Whether the chains of `function` were compiled. One that it returns waits for its user.
    fn is_run(&self, code: &Code<'_>, function: &Function, compiled: &[FastLoop<'_>]) -> bool {
        let closures = format!("::{}::", function.name);
        let is_its_own = |it: &FastLoop<'_>| {
            unescape(it.dispatcher).contains(&closures)
                || it.call.is_some_and(|it| is_in(&it, function))
        };
        let may_return_it = function.returns_impl_trait && function.has_closure;
        self.has_compiled_surroundings(code, Some(function))
            && (!may_return_it || compiled.iter().any(is_its_own))
    }

    /// If the code around a loop was compiled, so was the loop, unless it never runs.
    fn has_compiled_surroundings(&self, code: &Code<'_>, function: Option<&Function>) -> bool {
        let outline = code.sources.outline(&self.name.file);
        let (file, lines) = match (function, outline.macro_at(point(self.name))) {
            (Some(function), _) => (&self.call.file, outline::lines(&function.extent)),
            (None, Some(definition)) => (&self.name.file, outline::lines(&definition.extent)),
            (None, None) => (&self.name.file, 0..=u32::MAX),
        };
        let file = code.origins.relative(file);
        let mut subprograms = code.program.subprograms();
        subprograms.any(|it| lines.contains(&it.line) && code.origins.relative(&it.file) == file)
    }

    fn reason(&self, code: &Code<'_>, function: Option<&Function>) -> Unchecked {
        match function {
            Some(it) if self.part == Part::Adaptor && it.returns_impl_trait => {
                Unchecked::Returned(it.full_name.clone())
            }
            Some(_) if self.has_compiled_surroundings(code, function) => Unchecked::Unreached,
            Some(it) if it.is_template => Unchecked::Generic(it.full_name.clone()),
            _ if self.awaits_lto => Unchecked::NotLinked,
            Some(it) if self.is_in_library && (it.has_inline || it.has_vectorize) => {
                Unchecked::Inline(it.full_name.clone())
            }
            _ => Unchecked::Unreached,
        }
    }
}

fn is_in(call: &Frame<'_>, function: &Function) -> bool {
    call.subprogram.path.iter().any(|it| unescape(it) == function.name)
}

fn point(position: &Position) -> outline::Point {
    (position.line, position.column)
}
