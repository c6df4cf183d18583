//! Finds the loops: those that were compiled, those that were only written, and the plain ones.

mod callers;
mod compiled;
mod entries;
mod indices;
mod landmarks;
mod plain;
mod regions;
mod scope;
mod sites;
mod unchecked;
mod visits;

use anyhow::{Result, ensure};

use self::callers::Callers;
pub(crate) use self::compiled::FastLoop;
pub(crate) use self::plain::Walk;
pub(crate) use self::regions::{Region, Shape, regions};
pub(crate) use self::sites::Site;
pub(crate) use self::unchecked::Unchecked;
use crate::compile::Build;
use crate::kernel::Kernel;
use crate::read::Code;

pub(crate) struct Loops<'a> {
    pub(crate) compiled: Vec<FastLoop<'a>>,
    pub(crate) unchecked: Vec<(Site, Unchecked)>,
    pub(crate) plain: Vec<(Site, Walk)>,
}

/// `widest` is the widest kernel that the processor in question can run.
pub(crate) fn loops<'a>(code: &'a Code<'a>, build: &Build, widest: Kernel) -> Result<Loops<'a>> {
    let callers = Callers::new(&code.program);
    let compiled = compiled::fast_loops(code, &callers, widest);
    // An empty list would pass for a program whose loops were all compiled.
    ensure!(
        !compiled.iter().any(|it| it.call.is_some() && it.site.method != landmarks::FOR)
            || build.units.iter().any(|unit| !unit.uses.is_empty()),
        "the compiler did not list the program's loops, so some may be unchecked. It may be too \
         new for this cargo-soa, or a `rustc-wrapper` may have dropped its warnings"
    );
    let unchecked = unchecked::unchecked_loops(code, build, &compiled);
    Ok(Loops { compiled, unchecked, plain: plain::plain_loops(code, &callers) })
}
