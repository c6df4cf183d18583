//! Who calls each function.

use std::collections::HashMap;
use std::ptr;

use crate::read::ir::{Callee, Definition, Function, Instruction, Program};

pub(crate) type Call<'a> = (Definition<'a>, &'a Instruction<'a>);

/// The direct calls of each function.
pub(crate) struct Callers<'a>(HashMap<*const Function<'a>, Vec<Call<'a>>>);

impl<'a> Callers<'a> {
    pub(crate) fn new(program: &'a Program<'a>) -> Self {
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

    pub(crate) fn of(&self, callee: Definition<'a>) -> &[Call<'a>] {
        self.0.get(&ptr::from_ref(callee.function)).map_or(&[], Vec::as_slice)
    }
}
