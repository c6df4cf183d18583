//! The codegen units of a build, and the links between them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::debug_info::{Frame, Subprogram};
use super::function::Function;
use super::instruction::Instruction;
use super::module::Module;
use crate::compile::Codegen;

/// The IR of one codegen unit.
pub(crate) struct IrFile<'a> {
    pub(crate) path: &'a Path,
    pub(crate) text: String,
    pub(crate) codegen: &'a Codegen,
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

    /// Whether it is compiled for this feature, by its own attribute or as all of its crate is.
    pub(crate) fn has_feature(self, feature: &str) -> bool {
        let mut settings = self.target_features().rsplit(',');
        match settings.find(|setting| setting.get(1..) == Some(feature)) {
            Some(setting) => setting.starts_with('+'),
            None => self.module.codegen.target_features.iter().any(|it| it == feature),
        }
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
    pub(crate) fn parse(files: &'a [IrFile<'a>]) -> Result<Self> {
        let parse = |file: &'a IrFile<'a>| {
            Module::parse(&file.text, file.codegen).with_context(|| {
                format!("cannot read the compiler's output in {}", file.path.display())
            })
        };
        let modules: Vec<Module<'a>> = files.iter().map(parse).collect::<Result<_>>()?;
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

    /// Each function of the source that has left some code, if only by being inlined.
    pub(crate) fn subprograms(&'a self) -> impl Iterator<Item = &'a Subprogram<'a>> {
        self.modules.iter().flat_map(|module| module.debug_info.subprograms())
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
