//! The values that `sum_of`, `min_of` and `max_of` combine.

/// How many partial results a reduction keeps. It fixes the order of a float sum, so it must never
/// change, or depend on the processor.
pub(super) const LANES: usize = 64;

#[derive(Clone, Copy)]
pub enum Reduction {
    Sum,
    Min,
    Max,
}

/// A number or an array of them. No other crate can name it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a float, an integer or an array of those",
    note = "write `*row.x` for a field, and `.to_array()` or `.into()` for a vector"
)]
pub trait Numbers: Copy {
    /// `LANES` partial results, with each element in a column of its own.
    type Lanes: Copy;

    fn start(reduction: Reduction) -> Self::Lanes;

    fn absorb(self, lanes: &mut Self::Lanes, lane: usize, reduction: Reduction);

    fn finish(lanes: &mut Self::Lanes, reduction: Reduction) -> Self;
}

macro_rules! numbers {
    ($($number:ty),*: start $start:tt, |$old:ident, $new:ident| $combined:tt) => {$(
        impl Numbers for $number {
            type Lanes = [Self; LANES];

            #[inline(always)]
            fn start(reduction: Reduction) -> Self::Lanes {
                [$start[reduction as usize]; LANES]
            }

            #[inline(always)]
            fn absorb(self, lanes: &mut Self::Lanes, lane: usize, reduction: Reduction) {
                let ($old, $new) = (lanes[lane], self);
                lanes[lane] = numbers!(@choose reduction $combined);
            }

            #[inline(always)]
            fn finish(lanes: &mut Self::Lanes, reduction: Reduction) -> Self {
                for half in [32, 16, 8, 4, 2, 1] {
                    for lane in 0..half {
                        lanes[lane + half].absorb(lanes, lane, reduction);
                    }
                }
                lanes[0]
            }
        }
    )*};
    (@choose $reduction:ident [$sum:expr, $min:expr, $max:expr]) => {
        match $reduction {
            Reduction::Sum => $sum,
            Reduction::Min => $min,
            Reduction::Max => $max,
        }
    };
}

numbers! {
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize:
    start [0, Self::MAX, Self::MIN],
    |old, new| [old.wrapping_add(new), old.min(new), old.max(new)]
}

// LLVM vectorises `min` here, but not a comparison and a choice.
numbers! {
    f32, f64:
    start [-0.0, Self::NAN, Self::NAN],
    |old, new| [
        old + new,
        old.min(new),
        old.max(new)
    ]
}

impl<S: Numbers, const N: usize> Numbers for [S; N] {
    type Lanes = [S::Lanes; N];

    #[inline(always)]
    fn start(reduction: Reduction) -> Self::Lanes {
        [S::start(reduction); N]
    }

    #[inline(always)]
    fn absorb(self, lanes: &mut Self::Lanes, lane: usize, reduction: Reduction) {
        for element in 0..N {
            self[element].absorb(&mut lanes[element], lane, reduction);
        }
    }

    #[inline(always)]
    fn finish(lanes: &mut Self::Lanes, reduction: Reduction) -> Self {
        core::array::from_fn(
            #[inline(always)]
            |element| S::finish(&mut lanes[element], reduction),
        )
    }
}
