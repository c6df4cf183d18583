//! Every function under test, beside the method of std that it stands in for.

use soa_core::math;

use crate::format::Format;

macro_rules! functions {
    (|$x:ident, $y:ident| $($variant:ident = $name:ident($($second:ident)?),)*) => {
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
                        math::$name($x as f32, $($second as f32)?).into()
                    })*
                    $((Self::$variant, Format::F64) => math::$name($x, $($second)?),)*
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
                            soa_core::math::$name($x, $($second)?)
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
    Sin = sin(),
    Cos = cos(),
    Tan = tan(),
    Asin = asin(),
    Acos = acos(),
    Atan = atan(),
    Atan2 = atan2(y),
    Exp = exp(),
    Exp2 = exp2(),
    Ln = ln(),
    Log2 = log2(),
    Log10 = log10(),
    Powf = powf(y),
    Tanh = tanh(),
    Hypot = hypot(y),
    RemEuclid = rem_euclid(y),
}

impl Function {
    pub(crate) fn takes_angle(self) -> bool {
        matches!(self, Self::Sin | Self::Cos | Self::Tan)
    }

    pub(crate) fn takes_two(self) -> bool {
        matches!(self, Self::Atan2 | Self::Powf | Self::Hypot | Self::RemEuclid)
    }
}
