//! The ways to find the order of rows. None moves a row.

pub(crate) mod integer_keys;
pub(crate) mod presorted;
pub(crate) mod radix;
pub(crate) mod samples;
