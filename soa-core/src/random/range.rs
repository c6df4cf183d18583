//! Draws from a range, for each type of number.

use super::RowRng;

/// A number that [`RowRng::range`] can draw: `f32`, `f64`, `u32` or `i32`. It is sealed.
#[diagnostic::on_unimplemented(
    message = "`range` cannot draw a `{Self}`",
    note = "draw an `f32`, `f64`, `u32` or `i32`, and convert it with `as`"
)]
pub trait RangeNumber: Copy + Sealed {
    #[doc(hidden)]
    fn __is_range(low: Self, high: Self) -> bool;

    #[doc(hidden)]
    fn __draw(rng: &RowRng, low: Self, high: Self) -> Self;
}

pub trait Sealed {}

/// Up to this many values, one draw keeps them equally likely to within 2⁻²⁰.
const FEW_VALUES: u32 = 1 << 12;

/// A number below `span`, as the high half of a product.
#[inline(always)]
fn below(rng: &RowRng, span: u32) -> u32 {
    let scaled = || u64::from(rng.u32()) * u64::from(span);
    let coarse = scaled();
    let fine = if span <= FEW_VALUES { 0 } else { scaled() >> 32 };
    ((coarse + fine) >> 32) as u32
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Sealed for $integer {}

        impl RangeNumber for $integer {
            #[inline(always)]
            fn __is_range(low: Self, high: Self) -> bool {
                low < high
            }

            #[inline(always)]
            fn __draw(rng: &RowRng, low: Self, high: Self) -> Self {
                low.wrapping_add(below(rng, high.wrapping_sub(low) as u32) as Self)
            }
        }
    )*};
}
integers!(u32 i32);

macro_rules! floats {
    ($($float:ident)*) => {$(
        impl Sealed for $float {}

        impl RangeNumber for $float {
            #[inline(always)]
            fn __is_range(low: Self, high: Self) -> bool {
                (low < high) & low.is_finite() & high.is_finite()
            }

            #[inline(always)]
            fn __draw(rng: &RowRng, low: Self, high: Self) -> Self {
                // The width of a range may be too large for the type.
                let (shrink, grow) = if (high - low).is_finite() { (1.0, 1.0) } else { (0.5, 2.0) };
                let at = |share| (low * shrink + (high * shrink - low * shrink) * share) * grow;
                let number = at(rng.$float());
                // Rounding leaves `low` half a share, and may give the other half to `high`. For
                // constant bounds the compiler works out whether it can.
                if (at($float::next_down(1.0)) < high) | (number < high) { number } else { low }
            }
        }
    )*};
}
floats!(f32 f64);
