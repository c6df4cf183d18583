//! Every function under test, beside the method of std that it stands in for.

use soa_core::math::{self, approx};

use crate::format::Format;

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
                        $module::$name($x as f32, $($second as f32)?).into()
                    })*
                    $((Self::$variant, Format::F64) => $module::$name($x, $($second)?),)*
                }
            }

            pub(crate) fn std(self, format: Format, $x: f64, $y: f64) -> f64 {
                match (self, format) {
                    $((Self::$variant, Format::F32) => {
                        ($x as f32).$name($($second as f32)?).into()
                    })*
                    $((Self::$variant, Format::F64) => $x.$name($($second)?),)*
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
                            use soa_core::math::{self, approx};
                            $module::$name($x, $($second)?)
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
    ApproxSin = approx::sin(),
    ApproxCos = approx::cos(),
    ApproxTan = approx::tan(),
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
            Self::ApproxPowf => Self::Powf,
            Self::ApproxRemEuclid => Self::RemEuclid,
            other => other,
        }
    }

    /// Whether `x` is an angle for which this function promises no bound in ULP.
    pub(crate) fn is_past_its_range(self, format: Format, x: f64) -> bool {
        matches!(self, Self::ApproxSin | Self::ApproxCos | Self::ApproxTan)
            && x.abs() > format.accurate_angle()
    }

    pub(crate) fn takes_two(self) -> bool {
        matches!(self.accurate(), Self::Atan2 | Self::Powf | Self::Hypot | Self::RemEuclid)
    }
}
