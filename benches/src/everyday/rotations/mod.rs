//! The rewritten loops that do their arithmetic on `soa_core::Quaternion`, with glam as it comes.

pub(super) mod rigid;
