//! The rows with many fields: a particle of 64, and 24 floats.

macro_rules! rows {
    ($(#[$derive:meta])*) => {
        crate::wide::rows! {
            @define [$(#[$derive])*]
            a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7
            d0 d1 d2 d3 d4 d5 d6 d7 e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7
            g0 g1 g2 g3 g4 g5 g6 g7 h0;
            a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7
        }
    };
    (@define [$($derive:tt)*] $($extra:ident)*; $($float:ident)*) => {
        particle_row!($($derive)* Wide { $($extra: f32),* });

        $($derive)*
        pub struct Float24 {
            $(pub $float: f32,)*
        }

        impl From<f32> for Float24 {
            #[inline(always)]
            fn from(value: f32) -> Self {
                Self { $($float: value),* }
            }
        }
    };
}

pub(crate) use rows;
