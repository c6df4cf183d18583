//! The bits of each result are promised, so their hashes are recorded here. They must not change
//! with the processor, the kernel, the build profile or the `std` feature.

use std::hint::black_box;

use soa_core::Kernel;
use soa_core::prelude::*;

use crate::format::Format;
use crate::functions::{Function, with_inlined};
use crate::inputs::{Inputs, edges, scramble};

/// For each function, the hashes of its `f32` and `f64` results.
const HASHES: [(Function, [u64; 2]); 28] = [
    (Function::Sin, [0xe807_2098_ec1b_525f, 0xacdc_14c8_fab0_eb50]),
    (Function::Cos, [0x6a7d_cc23_4e88_6db4, 0x179c_48d1_cede_af20]),
    (Function::Tan, [0x5735_b642_d6da_4452, 0x40eb_727e_7ad4_81f5]),
    (Function::Asin, [0x3faa_9037_05e1_d472, 0xb7b3_58e8_c86c_2a70]),
    (Function::Acos, [0x313e_429a_5d61_c7e7, 0xf344_982d_c33e_6927]),
    (Function::Atan, [0x9a46_c789_f188_5f4a, 0x409a_f089_e2f1_17e0]),
    (Function::Atan2, [0x7972_cb2c_6d12_a665, 0x1ae8_5977_c9db_b3d6]),
    (Function::Exp, [0x9b5f_f2d8_570a_d06e, 0xca6b_22eb_482f_dfe0]),
    (Function::Exp2, [0x3d3d_22f1_a1e4_d8fe, 0x15a9_6f67_f12b_13b7]),
    (Function::Ln, [0xf404_9a99_68c8_2e83, 0x568b_5464_06a1_ca8b]),
    (Function::Log2, [0x8646_dc23_50d7_7790, 0x283d_c371_0ac6_e2f1]),
    (Function::Log10, [0x8bc5_b4e1_c176_6223, 0x903c_72ba_c4f6_a924]),
    (Function::Powf, [0x8886_2f9c_0773_d442, 0xea7e_544c_a868_6790]),
    (Function::Tanh, [0x0bfa_5966_e591_c19f, 0xc439_1bca_124e_778c]),
    (Function::Hypot, [0x4c3d_63b1_26a2_d722, 0xb4d0_4149_be24_9fa3]),
    (Function::RemEuclid, [0xe179_7930_9ce7_88fb, 0x8db6_ae8e_09d8_c89f]),
    (Function::Cbrt, [0xae1c_802b_52d2_045b, 0x9550_2180_6aa1_0f48]),
    (Function::ExpM1, [0x3c8d_07ed_4e39_4f1e, 0xe8c5_6fe7_32ff_9664]),
    (Function::Ln1p, [0x50d9_a60c_747c_e4ac, 0x1d9e_5082_0f20_a855]),
    (Function::Sinh, [0x4c1e_1d72_0d6a_9d5c, 0x78e8_468d_e6b6_41bd]),
    (Function::Cosh, [0xf03d_4024_32c5_317b, 0x1455_3c69_641a_c6ef]),
    (Function::Powi, [0x4875_8cd2_4954_ba0f, 0xc21f_c01e_33e1_7cdd]),
    (Function::ApproxSin, [0xea68_682d_c977_a932, 0x2c31_4668_ebe2_90eb]),
    (Function::ApproxCos, [0x9fe0_06dc_bde6_1385, 0xe94c_ac56_a089_be9b]),
    (Function::ApproxTan, [0x5a85_4ca1_dce5_7e30, 0x38e0_73d1_8fab_186e]),
    (Function::ApproxExp, [0x3c49_1872_5b4c_55b1, 0x3084_21de_c844_974d]),
    (Function::ApproxPowf, [0x8886_2f9c_0773_d442, 0xa4ba_ad01_3ddf_a5e0]),
    (Function::ApproxRemEuclid, [0xdaf7_e7e7_69cb_6b42, 0xbf2f_ba83_4e9c_dc05]),
];

#[derive(Soa, Clone, Copy)]
struct Call<F> {
    x: F,
    y: F,
}

fn arguments(function: Function, format: Format) -> Vec<(f64, f64)> {
    let (mut inputs, edges) = (Inputs::new(format), edges(format));
    let pairs = edges.iter().flat_map(|&x| edges.iter().step_by(5).map(move |&y| (x, y)));
    (0..4_000).map(|_| inputs.for_function(function)).chain(pairs).collect()
}

fn hash(results: impl Iterator<Item = f64>) -> u64 {
    results.fold(0, |hash, x| scramble(hash ^ if x.is_nan() { 1 } else { x.to_bits() }))
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn in_a_scalar_loop() {
    let found = Function::ALL.iter().map(|&function| {
        let hashes = Format::BOTH.map(|format| {
            let arguments = arguments(function, format).into_iter();
            hash(arguments.map(|(x, y)| black_box(function.ours(format, x, y))))
        });
        (function, hashes)
    });
    let found: Vec<_> = found.collect();
    assert!(found == HASHES, "the hashes are {found:x?}");
}

/// The hashes of the results of `update` and of `for_each_mut`.
macro_rules! hashes_in_fast_loops {
    ($function:ident, $float:ty, $format:expr) => {{
        let arguments = arguments($function, $format).into_iter();
        let mut rows: SoaVec<Call<$float>> =
            arguments.map(|(x, y)| Call { x: x as $float, y: y as $float }).collect();
        let mut views =
            rows.iter().map(|call| Call { x: *call.x, y: *call.y }).collect::<SoaVec<_>>();
        with_inlined!(f: $float = $function, {
            rows.update(|call| call.x = f(call.x, call.y));
            views.for_each_mut(|call| *call.x = f(*call.x, *call.y));
        });
        [rows, views].map(|calls| hash(calls.iter().map(|call| f64::from(*call.x))))
    }};
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn in_every_kernel() {
    for kernel in Kernel::supported() {
        kernel.force();
        for (function, [single, double]) in HASHES {
            let found = hashes_in_fast_loops!(function, f32, Format::F32);
            assert_eq!(found, [single; 2], "{function:?} in f32, {kernel:?}");
            let found = hashes_in_fast_loops!(function, f64, Format::F64);
            assert_eq!(found, [double; 2], "{function:?} in f64, {kernel:?}");
        }
    }
}
