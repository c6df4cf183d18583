//! Reads as much of LLVM's textual IR as the verdicts need. It knows nothing of soa-core.

mod debug_info;
mod flow;
mod function;
mod instruction;
mod module;
mod program;

pub(crate) use self::debug_info::{Frame, MetadataId, Subprogram, unescape};
pub(crate) use self::flow::{Flow, Loop};
pub(crate) use self::function::{Block, BlockId, Function};
pub(crate) use self::instruction::{Callee, Instruction};
pub(crate) use self::program::{Definition, IrFile, Program};
