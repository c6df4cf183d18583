//! Says whose code a function is, and names it for the report.

use std::path::{Path, PathBuf};

use crate::compile::Workspace;
use crate::ir::{Frame, Subprogram, unescape};
use crate::report::Place;

pub(crate) const SOA_CORE: &str = "soa_core";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// soa-core, or the code that its derive writes.
    Library,
    Std,
    Workspace,
    Dependency,
}

pub(crate) struct Origins<'a> {
    workspace: &'a Workspace,
    /// rustc records its working folder with links resolved.
    roots: Vec<PathBuf>,
}

impl<'a> Origins<'a> {
    pub(crate) fn new(workspace: &'a Workspace) -> Self {
        let mut roots = vec![workspace.root.clone()];
        roots.extend(workspace.root.canonicalize());
        Self { workspace, roots }
    }

    pub(crate) fn of(&self, subprogram: &Subprogram<'_>) -> Origin {
        let mut folders = self.roots.iter().chain(&self.workspace.members);
        match self.of_crate(subprogram.path.first().unwrap_or(&"")) {
            // The derive puts its impls inside `const _`.
            _ if subprogram.path.contains(&"_") => Origin::Library,
            // An example or a test may have the name of a dependency.
            Origin::Workspace if !folders.any(|it| subprogram.file.starts_with(it)) => {
                Origin::Dependency
            }
            origin => origin,
        }
    }

    pub(crate) fn of_crate(&self, name: &str) -> Origin {
        match name {
            SOA_CORE => Origin::Library,
            "core" | "alloc" | "std" => Origin::Std,
            _ if self.workspace.crates.contains(&unescape(name)) => Origin::Workspace,
            _ => Origin::Dependency,
        }
    }

    /// Whether any of `frames` is the user's code, or code that only the user's can have called.
    pub(crate) fn reach_closure(&self, frames: &[Frame<'_>]) -> bool {
        frames
            .iter()
            .any(|it| matches!(self.of(it.subprogram), Origin::Workspace | Origin::Dependency))
    }

    /// The position in `frames` of the innermost one that is in the workspace.
    pub(crate) fn innermost_own(&self, frames: &[Frame<'_>]) -> Option<usize> {
        frames.iter().position(|frame| self.of(frame.subprogram) == Origin::Workspace)
    }

    /// The frame's line, or its function's if the optimiser lost that.
    pub(crate) fn place(&self, frame: &Frame<'_>) -> Place {
        match frame.line {
            0 => self.start_of(frame.subprogram),
            line => Place { file: self.relative(frame.file), line },
        }
    }

    pub(crate) fn start_of(&self, subprogram: &Subprogram<'_>) -> Place {
        Place { file: self.relative(&subprogram.file), line: subprogram.line }
    }

    fn relative(&self, file: &Path) -> PathBuf {
        self.roots.iter().find_map(|root| file.strip_prefix(root).ok()).unwrap_or(file).to_owned()
    }
}

/// A function's name, after its type's if it has one. A closure has that of the function around it.
pub(crate) fn short_name(path: &[&str]) -> String {
    let mut outwards = path.iter().rev().skip_while(|segment| segment.starts_with('{'));
    unescape(&match (outwards.next(), outwards.next()) {
        (Some(name), Some(owner)) if owner.starts_with(char::is_uppercase) => {
            format!("{owner}::{name}")
        }
        (name, _) => name.copied().unwrap_or("?").to_owned(),
    })
}

pub(crate) fn name_of(subprogram: &Subprogram<'_>) -> String {
    // In a trait's impl, only the symbol has the name of the type.
    match subprogram.symbol.filter(|_| subprogram.path.iter().any(|it| it.starts_with("{impl"))) {
        Some(symbol) => short_name(&demangle(symbol).split("::").collect::<Vec<_>>()),
        None => short_name(&subprogram.path),
    }
}

pub(crate) fn is_closure(path: &[&str]) -> bool {
    path.last().is_some_and(|name| name.starts_with('{'))
}

/// The path of a symbol, without generic arguments. `<T as Trait>::f` becomes `T::f`.
pub(crate) fn demangle(symbol: &str) -> String {
    let full = format!("{:#}", rustc_demangle::demangle(symbol)).replace("->", "");
    let visible_depth = usize::from(full.starts_with('<'));
    let (mut path, mut depth, mut in_self_type) = (String::new(), 0_usize, true);
    for character in full.chars() {
        match character {
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            ' ' if depth <= visible_depth => in_self_type = false,
            _ if depth == 0 => {
                in_self_type = false;
                path.push(character);
            }
            _ if depth == visible_depth && in_self_type => path.push(character),
            _ => {}
        }
    }
    path.replace("::::", "::").trim_end_matches("::").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_symbols_in_both_manglings() {
        let legacy = "_ZN5alloc7raw_vec19RawVec$LT$T$C$A$GT$8grow_one17h0123456789abcdefE.llvm.12";
        assert_eq!(demangle(legacy), "alloc::raw_vec::RawVec::grow_one");
        let of_trait = "_ZN41_$LT$game..Ball$u20$as$u20$game..Step$GT$4step17h0123456789abcdefE";
        assert_eq!(demangle(of_trait), "game::Ball::step");
        assert_eq!(demangle("_RINvMCs1_4gameNtB3_4Ball4stepfEB3_"), "game::Ball::step");
        assert_eq!(demangle("atan2f"), "atan2f");
    }

    #[test]
    fn short_names_keep_the_type() {
        assert_eq!(short_name(&["game", "Ball", "step", "{closure#0}"]), "Ball::step");
        assert_eq!(short_name(&["game", "physics", "step"]), "step");
    }
}
