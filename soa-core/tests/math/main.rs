//! `soa_core::math` against std, against a wider oracle, and against its own recorded bits.

// Miri adds random errors to std's functions, and there is no unsafe code here for it to check.

mod accuracy;
mod exact;
mod exhaustive;
mod format;
mod functions;
mod inputs;
mod oracle;
mod same_bits;
mod special;
mod wide;
