//! One codegen unit.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::debug_info::DebugInfo;
use super::function::Function;
use super::instruction::{names, scalar_bits};
use crate::compile::Codegen;

pub(crate) struct Module<'a> {
    pub(crate) codegen: &'a Codegen,
    pub(crate) triple: &'a str,
    pub(crate) functions: Vec<Function<'a>>,
    pub(crate) debug_info: DebugInfo<'a>,
    /// Each symbol's place in `functions`. Identical functions are merged, and share one.
    symbols: HashMap<&'a str, usize>,
    attribute_groups: HashMap<&'a str, &'a str>,
    /// The attribute group of each function that is defined or declared.
    groups: HashMap<&'a str, &'a str>,
    types: HashMap<&'a str, &'a str>,
}

impl<'a> Module<'a> {
    pub(super) fn parse(text: &'a str, codegen: &'a Codegen) -> Result<Self> {
        let (mut triple, mut functions, mut aliases) = (None, Vec::new(), Vec::new());
        let (mut attribute_groups, mut groups, mut types) =
            (HashMap::new(), HashMap::new(), HashMap::new());
        let mut metadata = HashMap::new();
        let mut rest = text;
        while !rest.is_empty() {
            let (line, mut after) = rest.split_once('\n').unwrap_or((rest, ""));
            let (left, right) = line.split_once(" = ").unwrap_or((line, ""));
            if line.starts_with("define ") || line.starts_with("declare ") {
                let symbol = names(line, '@').next().context("a function has no name")?;
                groups.extend(
                    line.rsplit(' ').find(|word| word.starts_with('#')).map(|it| (symbol, it)),
                );
                if line.starts_with("define ") {
                    let body;
                    (body, after) = after.split_once("\n}").context("a function has no end")?;
                    functions.push(Function::parse(symbol, line, body)?);
                }
            } else if let Some(id) = left.strip_prefix('!').and_then(|id| id.parse().ok()) {
                metadata.insert(id, right.trim_start_matches("distinct "));
            } else if let Some(group) = left.strip_prefix("attributes ") {
                attribute_groups.insert(group, right);
            } else if let Some(fields) = right.strip_prefix("type ") {
                types.extend(names(left, '%').next().map(|name| (name, fields)));
            } else if left.starts_with('@') && right.split(' ').take(5).any(|it| it == "alias") {
                aliases.extend(names(left, '@').next().zip(names(right, '@').last()));
            } else if left == "target triple" {
                triple = Some(right.trim_matches('"'));
            }
            rest = after;
        }
        let mut symbols: HashMap<&str, usize> =
            functions.iter().enumerate().map(|(index, it)| (it.symbol, index)).collect();
        for (alias, original) in aliases {
            symbols.extend(symbols.get(original).map(|&index| (alias, index)));
        }
        Ok(Self {
            codegen,
            triple: triple.context("it names no target")?,
            functions,
            debug_info: DebugInfo::new(metadata),
            symbols,
            attribute_groups,
            groups,
            types,
        })
    }

    pub(super) fn defined_symbols(&self) -> impl Iterator<Item = &'a str> {
        self.symbols.keys().copied()
    }

    pub(super) fn function(&self, symbol: &str) -> Option<&Function<'a>> {
        self.symbols.get(symbol).map(|&index| &self.functions[index])
    }

    /// The attributes of a function that this module defines or calls.
    pub(crate) fn attributes(&self, symbol: &str) -> &'a str {
        self.groups.get(symbol).and_then(|group| self.attribute_groups.get(group)).unwrap_or(&"")
    }

    /// The size in bytes of the type that `text` starts with. rustc spells out any padding.
    pub(crate) fn size_of(&self, text: &str) -> Option<usize> {
        self.take_type(&mut text.trim_start())
    }

    fn take_type(&self, text: &mut &str) -> Option<usize> {
        if let Some(fields) = text.strip_prefix("<{").or(text.strip_prefix('{')) {
            let mut size = 0;
            *text = fields.trim_start();
            while !text.starts_with('}') {
                size += self.take_type(text)?;
                *text = text.trim_start_matches([',', ' ']);
            }
            *text = text[1..].trim_start_matches('>');
            Some(size)
        } else if let Some(sequence) = text.strip_prefix(['[', '<']) {
            let count;
            (count, *text) = sequence.split_once(" x ")?;
            let size = count.parse::<usize>().ok()? * self.take_type(text)?;
            *text = text.get(1..)?;
            Some(size)
        } else if text.starts_with('%') {
            let name = names(text, '%').next()?;
            *text = text.split_once(name)?.1.trim_start_matches('"');
            self.size_of(self.types.get(name)?)
        } else {
            let word;
            (word, *text) = text.split_at(text.find([' ', ',', ']', '>']).unwrap_or(text.len()));
            Some(scalar_bits(word)?.div_ceil(8))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = r#"target triple = "x86_64-unknown-linux-gnu"
%"a::Pair<f32>" = type { [2 x float], { i8, [3 x i8] } }
@twin = unnamed_addr alias void (i8), ptr @"a$b"

define void @"a$b"(i8 %0) #1 !dbg !4 {
  switch i8 %0, label %3 [
    i8 0, label %2
  ], !dbg !5

2:                                                ; preds = %1
    #dbg_value(i8 %0, !1, !DIExpression(), !5)
  invoke void @f()
          to label %3 unwind label %2

3:
  ret void
}

attributes #1 = { cold }
"#;

    #[test]
    fn reads_functions_aliases_and_types() {
        let codegen = Codegen::default();
        let module = Module::parse(TEXT, &codegen).unwrap();
        let function = module.function("twin").unwrap();
        assert_eq!((function.symbol, function.subprogram), ("a$b", Some(4)));
        let successors: Vec<_> = function.blocks.iter().map(|it| it.successors.clone()).collect();
        assert_eq!(successors, [vec![2, 1], vec![2], vec![]]);
        assert_eq!(function.blocks[0].terminator().location, Some(5));
        assert_eq!(module.attributes("a$b"), "{ cold }");
        assert_eq!(module.size_of(r#"[2 x %"a::Pair<f32>"], ptr %1"#), Some(24));
    }

    #[test]
    fn other_text_is_an_error() {
        let codegen = Codegen::default();
        let error = |text: &str| Module::parse(text, &codegen).err().unwrap().to_string();
        assert_eq!(error("not IR"), "it names no target");
        assert_eq!(error(&TEXT[..TEXT.find("ret void").unwrap()]), "a function has no end");
        assert_eq!(error(&TEXT.replace("\n3:", "\n4:")), "`a$b` jumps to a missing block");
    }
}
