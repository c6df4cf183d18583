//! soa-core against the best that can be done without it, on the same instruction set.
//!
//! Both rivals work on the columns of a soa-rs container, which start on cache lines as soa-core's
//! do. A *tuned loop* takes the columns as slices and keeps the fields in locals. It borrows
//! `soa_core::math::approx`, since std's functions would stop it from vectorising. The other is ISPC,
//! with its default maths library. soa-core's loops with `sin` have `#[vectorize(approx)]`.

#[macro_use]
mod dispatch;
mod columns;
#[cfg(ispc)]
mod ispc;
mod tuned;

use crate::cases::fall::{ours_for_each_mut, ours_update, vec_iter_mut};
use crate::everyday::{VECTORIZED_VEC, approx, plain, vectorized};
use crate::harness::{Case, Check, Group, Label, Side, VEC, Variant, ours};
use crate::rows::Data;

const UPDATE: Label = ours("update");
const TUNED: Label = ("tuned loop", Side::Rival);

pub(crate) fn cases() -> Vec<Case> {
    let case =
        |name, variants| Case { group: Group::Rivals, name, about: "", rows: 10_000, variants };
    vec![
        case("Fall", fall),
        case("sin, cos and exp", swirl),
        case("sparks", sparks),
        case("homing", homing),
        case("sph", sph),
    ]
}

/// Adds ISPC's variants, at both of its widths. It fuses multiplications with additions, so its
/// results always need a tolerance.
macro_rules! with_ispc {
    ($variants:expr, $source:ident . $variant:ident, $function:ident, $check:expr) => {{
        let variants = $variants.into_iter();
        #[cfg(ispc)]
        let variants = variants.chain([
            $source.$variant(("ISPC", Side::Rival), ispc::$function::<false>).checked($check),
            $source
                .$variant(("ISPC, double width", Side::Rival), ispc::$function::<true>)
                .checked($check),
        ]);
        variants.collect()
    }};
}

fn fall(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    let variants = [
        data.repeated(VEC, vec_iter_mut),
        data.repeated(ours("for_each_mut"), ours_for_each_mut),
        data.repeated(UPDATE, ours_update),
        data.repeated(TUNED, tuned::fall),
    ];
    // Rounding errors add up over Fall's 30 frames.
    with_ispc!(variants, data.repeated, fall, Check::Within(1e-3))
}

fn swirl(rows: usize) -> Vec<Variant> {
    let scene = approx::swirl::scene(rows);
    let variants = [
        plain::swirl::scene(rows).variant(VEC, plain::swirl::on_vec),
        scene.variant(VECTORIZED_VEC, approx::swirl::on_vec).checked(Check::CLOSE_F32),
        scene.variant(UPDATE, approx::swirl::on_soa).checked(Check::CLOSE_F32),
        scene.variant(TUNED, tuned::swirl).checked(Check::CLOSE_F32),
    ];
    with_ispc!(variants, scene.variant, swirl, Check::CLOSE_F32)
}

fn sparks(rows: usize) -> Vec<Variant> {
    let scene = vectorized::sparks::scene(rows);
    let variants = [
        plain::sparks::scene(rows).variant(VEC, plain::sparks::on_vec),
        scene.variant(UPDATE, vectorized::sparks::on_soa),
        scene.variant(TUNED, tuned::sparks),
    ];
    with_ispc!(variants, scene.variant, sparks, Check::CLOSE_F32)
}

fn homing(rows: usize) -> Vec<Variant> {
    let scene = approx::homing::scene(rows);
    let variants = [
        plain::homing::scene(rows).variant(VEC, plain::homing::on_vec),
        scene.variant(UPDATE, approx::homing::on_soa).checked(Check::CLOSE_F32),
        scene.variant(TUNED, tuned::homing).checked(Check::CLOSE_F32),
    ];
    with_ispc!(variants, scene.variant, homing, Check::CLOSE_F32)
}

fn sph(rows: usize) -> Vec<Variant> {
    let scene = vectorized::sph::scene(rows);
    let variants = [
        plain::sph::scene(rows).variant(VEC, plain::sph::on_vec),
        scene.variant(UPDATE, vectorized::sph::on_soa),
        scene.variant(TUNED, tuned::sph),
    ];
    with_ispc!(variants, scene.variant, sph, Check::CLOSE_F64)
}
