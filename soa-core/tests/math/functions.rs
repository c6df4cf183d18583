//! Every function under test, beside the method of std that it stands in for.

use soa_core::math::{self, approx};

use crate::format::Format;

/// The type of a second argument.
pub(crate) trait Argument {
    fn convert(value: f64) -> Self;
}

macro_rules! arguments {
    ($($ty:ty)*) => {$(
        impl Argument for $ty {
            #[inline(always)]
            fn convert(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}
arguments!(f32 f64 i32);

#[inline(always)]
pub(crate) fn argument<A: Argument>(value: impl Into<f64>) -> A {
    A::convert(value.into())
}

macro_rules! functions {
    (|$x:ident, $y:ident| $($variant:ident = $module:ident::$name:ident($($second:ident)?),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Function {
            $($variant,)*
        }

        impl Function {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// A function of one argument ignores the second.
            pub(crate) fn ours(self, format: Format, $x: f64, $y: f64) -> f64 {
                match (self, format) {
                    $((Self::$variant, Format::F32) => {
                        $module::$name($x as f32, $(argument($second))?).into()
                    })*
                    $((Self::$variant, Format::F64) => $module::$name($x, $(argument($second))?),)*
                }
            }

            pub(crate) fn std(self, format: Format, $x: f64, $y: f64) -> f64 {
                match (self, format) {
                    $((Self::$variant, Format::F32) => {
                        ($x as f32).$name($(argument($second))?).into()
                    })*
                    $((Self::$variant, Format::F64) => $x.$name($(argument($second))?),)*
                }
            }
        }

        /// Compiles `$body` once for each function, as `$call`, so that a loop in it can vectorise.
        macro_rules! with_inlined {
            ($call:ident: $float:ty = $function:expr, $body:expr) => {
                match $function {
                    $(Function::$variant => {
                        #[inline(always)]
                        #[allow(unused_variables)]
                        fn $call($x: $float, $y: $float) -> $float {
                            #[allow(unused_imports)]
                            use {$crate::functions::argument, soa_core::math::{self, approx}};
                            $module::$name($x, $(argument($second))?)
                        }
                        $body
                    })*
                }
            };
        }
        pub(crate) use with_inlined;
    };
}

functions! { |x, y|
    Sin = math::sin(),
    Cos = math::cos(),
    Tan = math::tan(),
    Asin = math::asin(),
    Acos = math::acos(),
    Atan = math::atan(),
    Atan2 = math::atan2(y),
    Exp = math::exp(),
    Exp2 = math::exp2(),
    Ln = math::ln(),
    Log2 = math::log2(),
    Log10 = math::log10(),
    Powf = math::powf(y),
    Tanh = math::tanh(),
    Hypot = math::hypot(y),
    RemEuclid = math::rem_euclid(y),
    Cbrt = math::cbrt(),
    ExpM1 = math::exp_m1(),
    Ln1p = math::ln_1p(),
    Sinh = math::sinh(),
    Cosh = math::cosh(),
    Powi = math::powi(y),
    ApproxSin = approx::sin(),
    ApproxCos = approx::cos(),
    ApproxTan = approx::tan(),
    ApproxExp = approx::exp(),
    ApproxPowf = approx::powf(y),
    ApproxRemEuclid = approx::rem_euclid(y),
}

impl Function {
    /// The function of `math` that this one is, or is a faster form of.
    pub(crate) fn accurate(self) -> Self {
        match self {
            Self::ApproxSin => Self::Sin,
            Self::ApproxCos => Self::Cos,
            Self::ApproxTan => Self::Tan,
            Self::ApproxExp => Self::Exp,
            Self::ApproxPowf => Self::Powf,
            Self::ApproxRemEuclid => Self::RemEuclid,
            other => other,
        }
    }

    /// Whether `x` is an argument for which this function promises no bound in ULP.
    pub(crate) fn is_past_its_range(self, format: Format, x: f64) -> bool {
        match self {
            Self::ApproxSin | Self::ApproxCos | Self::ApproxTan => {
                x.abs() > format.accurate_angle()
            }
            Self::ApproxExp => !format.pick(-87.0..=88.0, -708.0..=709.0).contains(&x),
            _ => false,
        }
    }

    pub(crate) fn takes_two(self) -> bool {
        matches!(
            self.accurate(),
            Self::Atan2 | Self::Powf | Self::Powi | Self::Hypot | Self::RemEuclid
        )
    }
}
