//! One instruction. Its operands stay text until they are asked for.

use super::debug_info::MetadataId;

pub(crate) struct Instruction<'a> {
    /// The name of the value that it defines.
    pub(crate) result: Option<&'a str>,
    pub(crate) opcode: &'a str,
    /// What follows the opcode, without metadata.
    pub(crate) operands: &'a str,
    pub(crate) location: Option<MetadataId>,
    /// On a loop's back edge, what the optimiser has noted about the loop.
    pub(crate) loop_notes: Option<MetadataId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Callee<'a> {
    Symbol(&'a str),
    /// The operation alone, such as `sin` for `llvm.sin.v8f32`.
    Intrinsic(&'a str),
    Pointer,
    Assembly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vector {
    pub(crate) lanes: usize,
    pub(crate) bits: usize,
}

impl<'a> Instruction<'a> {
    pub(super) fn parse(text: &'a str) -> Self {
        let (result, operation) = match text.split_once(" = ") {
            Some((name, operation)) if text.starts_with('%') => {
                (names(name, '%').next(), operation)
            }
            _ => (None, text),
        };
        let (operation, metadata) =
            operation.split_at(operation.find(", !").unwrap_or(operation.len()));
        let markers = ["tail ", "musttail ", "notail "];
        let operation =
            markers.iter().find_map(|it| operation.strip_prefix(it)).unwrap_or(operation);
        let (opcode, operands) = operation.split_once(' ').unwrap_or((operation, ""));
        Self {
            result,
            opcode,
            operands,
            location: attachment(metadata, "!dbg !"),
            loop_notes: attachment(metadata, "!llvm.loop !"),
        }
    }

    /// The local values that it uses. Labels and named types come too, but define no value.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        names(self.operands, '%')
    }

    pub(crate) fn globals(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        names(self.operands, '@')
    }

    /// The labels that it may jump to, but for an unwind's.
    pub(super) fn targets(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let jumps = matches!(self.opcode, "br" | "switch" | "invoke" | "callbr" | "indirectbr");
        let normal = self.operands.split(" unwind label ").next().filter(|_| jumps).unwrap_or("");
        let labels = normal.match_indices("label %");
        labels.filter_map(move |(start, _)| names(&normal[start..], '%').next())
    }

    pub(crate) fn callee(&self) -> Option<Callee<'a>> {
        if !matches!(self.opcode, "call" | "invoke" | "callbr") {
            return None;
        }
        if self.operands.split(' ').any(|word| word == "asm") {
            return Some(Callee::Assembly);
        }
        let mut words = self.operands.split(' ');
        let called = words.find(|word| word.starts_with(['@', '%']) && word.contains('('))?;
        Some(match names(called, '@').next() {
            None => Callee::Pointer,
            Some(symbol) => match symbol.strip_prefix("llvm.") {
                Some(name) => Callee::Intrinsic(name.split('.').next()?),
                None => Callee::Symbol(symbol),
            },
        })
    }

    /// Whether it fills or copies a block of memory.
    pub(crate) fn is_fill_or_copy(&self) -> bool {
        matches!(self.callee(), Some(Callee::Intrinsic("memset" | "memcpy" | "memmove")))
    }

    /// The widest vector type that it mentions.
    pub(crate) fn vector(&self) -> Option<Vector> {
        let vectors = self.operands.split('<').skip(1).filter_map(|text| {
            let (lanes, element) = text.trim_start_matches("vscale x ").split_once(" x ")?;
            let lanes: usize = lanes.parse().ok()?;
            Some(Vector { lanes, bits: lanes * scalar_bits(element.split('>').next()?)? })
        });
        vectors.max_by_key(|vector| vector.bits)
    }

    /// The size of a lane, if it stores a vector, with or without a mask.
    pub(crate) fn stored_lane_bits(&self) -> Option<usize> {
        let stores = self.opcode == "store" || self.operands.contains("@llvm.masked.store.");
        self.vector().filter(|_| stores).map(|vector| vector.bits / vector.lanes)
    }

    /// Whether it mentions this scalar type, alone or in a vector.
    pub(crate) fn has_type(&self, name: &str) -> bool {
        self.operands.split([' ', ',', '(', ')', '>']).any(|word| word == name)
    }

    pub(crate) fn has_floats(&self) -> bool {
        self.has_type("float") || self.has_type("double")
    }

    /// The text after the last comma.
    pub(crate) fn last_operand(&self) -> &'a str {
        self.operands.rsplit(", ").next().unwrap_or("")
    }

    /// The local pointer that a load or a store goes through.
    pub(crate) fn address(&self) -> Option<&'a str> {
        self.base().filter(|_| matches!(self.opcode, "load" | "store"))
    }

    /// The local pointer that a `getelementptr` starts from.
    pub(crate) fn base(&self) -> Option<&'a str> {
        let (_, pointer) = self.operands.rsplit_once(", ptr ")?;
        names(pointer.split(", ").next()?, '%').next()
    }

    /// A `getelementptr`'s last index, unless that is a constant.
    pub(crate) fn index(&self) -> Option<&'a str> {
        names(self.last_operand(), '%').next().filter(|_| self.opcode == "getelementptr")
    }

    /// A `getelementptr`'s operands, from the type that it steps over.
    pub(crate) fn element_type(&self) -> &'a str {
        ["inbounds ", "nusw ", "nuw "]
            .iter()
            .fold(self.operands, |it, flag| it.trim_start_matches(flag))
    }

    /// A phi's choices: the value, which is a name or a constant, and the label that it comes from.
    pub(crate) fn incoming(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.operands.split("[ ").skip(1).filter_map(|choice| {
            let (value, label) = choice.split(" ]").next()?.rsplit_once(", ")?;
            Some((value, names(label, '%').next()?))
        })
    }
}

/// The names in `text` that start with `sigil`, without it and without quotes.
pub(super) fn names(mut text: &str, sigil: char) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, rest) = text.split_once(sigil)?;
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-$._".contains(it);
        let name;
        (name, text) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => rest.split_at(rest.find(|it| !is_plain(it)).unwrap_or(rest.len())),
        };
        Some(name)
    })
}

/// The number that follows `key`.
pub(super) fn attachment(text: &str, key: &str) -> Option<MetadataId> {
    text.split_once(key)?.1.split([' ', ',', '\n']).next()?.parse().ok()
}

pub(super) fn scalar_bits(name: &str) -> Option<usize> {
    match name {
        "half" => Some(16),
        "float" => Some(32),
        "double" | "ptr" => Some(64),
        integer => integer.strip_prefix('i')?.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_callees_apart() {
        let callee = |text| Instruction::parse(text).callee();
        let sin = "%2 = tail call <8 x float> @llvm.sin.v8f32(<8 x float> %1), !dbg !7";
        assert_eq!(callee(sin), Some(Callee::Intrinsic("sin")));
        let named = r#"%2 = call range(i8 0, 2) i8 @"f$LT$"(ptr dereferenceable(4) %1)"#;
        assert_eq!(callee(named), Some(Callee::Symbol("f$LT$")));
        assert_eq!(callee("call void %3(ptr @table)"), Some(Callee::Pointer));
        assert_eq!(callee(r#"call void asm sideeffect "", "r"(ptr %1)"#), Some(Callee::Assembly));
        assert_eq!(callee("store ptr @f, ptr %1, align 8"), None);
    }

    #[test]
    fn reads_operands() {
        let select = Instruction::parse("%4 = select <8 x i1> %1, <8 x float> %2, <8 x float> %3");
        assert_eq!(select.vector(), Some(Vector { lanes: 8, bits: 256 }));
        assert_eq!(select.inputs().collect::<Vec<_>>(), ["1", "2", "3"]);
        assert_eq!(Instruction::parse("store ptr %1, ptr %2, align 8").address(), Some("2"));
        let phi = Instruction::parse("%5 = phi i64 [ 0, %1 ], [ %9, %4 ], !dbg !3");
        assert_eq!(phi.incoming().collect::<Vec<_>>(), [("0", "1"), ("%9", "4")]);
    }
}
