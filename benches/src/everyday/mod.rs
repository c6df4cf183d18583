//! Loops that were model-written to cover the common obstacles to vectorisation.
//!
//! Each file in `loops` is compiled twice. In `plain`, its `#[vectorize]` does nothing, and its
//! `on_vec` is the baseline. In `vectorized`, the attribute is soa-core's: `on_soa` is the same
//! loop with attributes alone, and `rewritten` follows the advice in `docs/choosing.md`. Where
//! that advice is `#[vectorize(approx)]`, the file is compiled a third time, in `approx`.

mod rotations;
mod scalar_math;

use crate::harness::{Case, Check, Group, Label, Side, VEC, ours};

#[path = "."]
#[allow(dead_code, reason = "only the loops on `Vec` run without the attribute")]
pub(crate) mod plain {
    use no_op_attribute::unchanged as vectorize;

    pub(crate) use self::loops::*;

    mod loops;
}

#[path = "."]
#[allow(clippy::duplicate_mod, reason = "the second copy has the attribute")]
#[allow(dead_code, clippy::ptr_arg, reason = "some loops run only from `approx`")]
pub(crate) mod vectorized {
    use soa_core::vectorize;

    pub(crate) use self::loops::*;

    mod loops;
}

#[path = "loops"]
#[allow(clippy::duplicate_mod, reason = "the third copy has `#[vectorize(approx)]`")]
#[allow(
    dead_code,
    clippy::ptr_arg,
    reason = "only the rewritten loops and the rivals' cases use it"
)]
pub(crate) mod approx {
    use no_op_attribute::approx as vectorize;

    pub(crate) mod boids;
    pub(crate) mod homing;
    pub(crate) mod snow;
    pub(crate) mod swirl;
}

pub(crate) const VECTORIZED_VEC: Label = ("Vec with the attribute", Side::VectorizedVec);
const SOA_VEC: Label = ours("SoaVec");
const REWRITTEN: Label = ours("rewritten");

/// The case for one file. `$check` has a tolerance only if the loop calls a function that
/// `#[vectorize]` replaces with one from `soa_core::math`.
///
/// A last argument names the module and the check of the rewritten loop, if either differs.
macro_rules! case {
    ($file:ident, $about:literal, $check:expr) => {
        case!($file, $about, $check, (vectorized, $check))
    };
    ($file:ident, $about:literal, $check:expr, ($module:ident, $rewritten_check:expr)) => {
        Case {
            group: Group::Everyday,
            name: stringify!($file),
            about: $about,
            rows: 10_000,
            variants: |rows| {
                let scene = vectorized::$file::scene(rows);
                vec![
                    plain::$file::scene(rows).variant(VEC, plain::$file::on_vec),
                    scene.variant(VECTORIZED_VEC, vectorized::$file::on_vec).checked($check),
                    scene.variant(SOA_VEC, vectorized::$file::on_soa).checked($check),
                    $module::$file::scene(rows)
                        .variant(REWRITTEN, $module::$file::rewritten)
                        .checked($rewritten_check),
                ]
            },
        }
    };
}

pub(crate) fn cases() -> Vec<Case> {
    vec![
        case!(boids, "Vec2, normalize, rem_euclid", Check::Exact, (approx, Check::CLOSE_F32)),
        case!(bounds, "Vec3, bounding box", Check::Exact),
        case!(bullets, "Vec2, step then retain", Check::Exact),
        case!(cells, "Vec2, floor, as i32", Check::Exact),
        case!(cloth, "Vec3, bool", Check::Exact),
        case!(cooldown, "Option<f32>, clamp", Check::Exact),
        case!(cull, "Vec3A, all() of 6 planes", Check::Exact, (scalar_math, Check::Exact)),
        case!(curve, "table, fract, as usize", Check::Exact),
        case!(deaths, "rare push to a Vec", Check::Exact),
        case!(debris, "Vec3, powf, exp", Check::CLOSE_F32),
        case!(emitter, "Vec2, Vec4 ramp", Check::Exact, (scalar_math, Check::Exact)),
        // `sum_of` adds in another order.
        case!(energy, "Vec3, float sum", Check::Exact, (vectorized, Check::CLOSE_F32)),
        case!(epidemic, "per-row RNG, match", Check::Exact),
        case!(homing, "atan2, sin, cos, clamp", Check::CLOSE_F32, (approx, Check::CLOSE_F32)),
        case!(nearby, "Vec2, filtered count", Check::Exact),
        case!(options, "f64, ln, exp, sqrt", Check::CLOSE_F64),
        case!(orbits, "[f32; 3], inner loop", Check::Exact),
        case!(ray, "Vec3, arg-min", Check::Exact),
        // `Quaternion` adds its terms in another order, and sleeping bodies are normalised again.
        case!(rigid, "Vec3, Quat, bool", Check::Exact, (rotations, Check::CLOSE_F32)),
        case!(smoke, "Vec3, bool, as u8", Check::Exact),
        case!(snow, "sin", Check::CLOSE_F32, (approx, Check::CLOSE_F32)),
        case!(sparks, "Vec2, &Config", Check::Exact),
        case!(sph, "f64, powi, clamp", Check::Exact),
        case!(springs, "mul_add, abs", Check::Exact),
        case!(tween, "match on an enum", Check::Exact),
    ]
}
