//! The methods of `SoaVec` that are built from its safe ones.
#![forbid(unsafe_code)]

mod convert;
mod extract_if;
mod resize;
mod retain;
mod splice;

pub use self::extract_if::ExtractIf;
pub use self::resize::repeat;
pub use self::splice::Splice;
