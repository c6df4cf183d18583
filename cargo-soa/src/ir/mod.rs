//! Reads as much of LLVM's textual IR as the verdicts need. It knows nothing of soa-core.

mod debug_info;
mod flow;
mod function;
mod instruction;
mod module;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

pub(crate) use self::debug_info::{Frame, MetadataId, Subprogram, unescape};
pub(crate) use self::flow::{Flow, Loop};
pub(crate) use self::function::{BlockId, Function};
pub(crate) use self::instruction::{Callee, Instruction};
pub(crate) use self::module::Module;

/// The IR of one codegen unit.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    pub(crate) opt_level: String,
}

/// A function, with the module that gives its metadata a meaning.
#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    pub(crate) module: &'a Module<'a>,
    pub(crate) function: &'a Function<'a>,
}

impl<'a> Definition<'a> {
    pub(crate) fn subprogram(self) -> Option<&'a Subprogram<'a>> {
        self.module.debug_info.subprogram(self.function.subprogram?)
    }

    /// The functions that were inlined to give `instruction`, innermost first.
    pub(crate) fn frames(self, instruction: &Instruction<'_>) -> Vec<Frame<'a>> {
        self.module.debug_info.frames(instruction.location)
    }

    pub(crate) fn target_features(self) -> &'a str {
        self.attribute("target-features")
    }

    pub(crate) fn target_cpu(self) -> &'a str {
        self.attribute("target-cpu")
    }

    fn attribute(self, key: &str) -> &'a str {
        let words = self.module.attributes(self.function.symbol).split('"');
        words.skip_while(|word| *word != key).nth(2).unwrap_or("")
    }
}

/// Every codegen unit of a build.
pub(crate) struct Program<'a> {
    modules: Vec<Module<'a>>,
    /// For each symbol, a module that defines it.
    homes: HashMap<&'a str, usize>,
}

impl<'a> Program<'a> {
    pub(crate) fn parse(sources: &'a [Source]) -> Result<Self> {
        let parse = |source: &'a Source| {
            Module::parse(&source.text, &source.opt_level).with_context(|| {
                format!("cannot read the compiler's output in {}", source.path.display())
            })
        };
        let modules: Vec<Module<'a>> = sources.iter().map(parse).collect::<Result<_>>()?;
        let mut homes = HashMap::new();
        for (index, module) in modules.iter().enumerate() {
            homes.extend(module.defined_symbols().map(|symbol| (symbol, index)));
        }
        Ok(Self { modules, homes })
    }

    pub(crate) fn definitions(&'a self) -> impl Iterator<Item = Definition<'a>> {
        self.modules.iter().flat_map(|module| {
            module.functions.iter().map(move |function| Definition { module, function })
        })
    }

    /// The function that `symbol` names in `module`, which may have a private copy of it.
    pub(crate) fn resolve(
        &'a self,
        module: &'a Module<'a>,
        symbol: &str,
    ) -> Option<Definition<'a>> {
        let within = |module: &'a Module<'a>| {
            Some(Definition { module, function: module.function(symbol)? })
        };
        within(module).or_else(|| within(&self.modules[*self.homes.get(symbol)?]))
    }
}
