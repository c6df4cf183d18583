//! Runs `cargo soa` on small projects. The fixtures' verdicts are those of x86-64.

#![cfg(all(target_arch = "x86_64", not(miri)))]

mod builds;
mod coverage;
mod messages;
mod project;
mod verdicts;
