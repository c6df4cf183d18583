//! Eight whole programs on a plain `Vec`, model-written after public ones, and a port of each.
//!
//! A port is correct if, at the same scale and after `WARM_UP + TIMED` frames, the baseline
//! [accepts](Figure::accepts) each figure of its summary. The tolerances allow another random
//! generator and another order of float additions.

mod catalogue;
#[allow(unreachable_pub, reason = "the baselines stay as they were written")]
mod on_vec;
#[allow(unreachable_pub, reason = "as the baselines")]
mod plane;
#[allow(unreachable_pub, reason = "as the baselines")]
mod ported;
mod program;

/// The baselines with `#[vectorize]`, and no other change.
#[allow(unreachable_pub, reason = "as the baselines")]
mod annotated {
    include!(concat!(env!("OUT_DIR"), "/annotated.rs"));
}

/// The ports with approximate maths.
#[allow(unreachable_pub, reason = "as the baselines")]
mod approximated {
    include!(concat!(env!("OUT_DIR"), "/approximated.rs"));
}

pub use self::catalogue::{Entry, Form, PROGRAMS, Run};
use self::program::mean;
pub use self::program::{Figure, Program};
