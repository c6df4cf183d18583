//! What a program is, and how its result is judged.

/// A simulation that runs frame by frame.
pub trait Program {
    /// One lower-case word.
    const NAME: &str;
    /// The frames that come before the timed ones.
    const WARM_UP: usize;
    /// The frames that are timed. The summary's tolerances hold after the last of them.
    const TIMED: usize;

    /// Scale 1 is the usual size, and 10 has ten times the rows at the same density.
    fn new(scale: usize, seed: u64) -> Self;
    /// Does all the work of one frame.
    fn frame(&mut self);
    /// What a correct port must match.
    fn summary(&self) -> Vec<Figure>;
}

/// One physical quantity of a run.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// What it is.
    pub name: &'static str,
    /// How large it came out.
    pub value: f64,
    /// How far another run's value may be from this one, as a share of this one.
    pub tolerance: f64,
}

impl Figure {
    pub(crate) fn new(name: &'static str, value: f64, tolerance: f64) -> Self {
        Self { name, value, tolerance }
    }

    /// Whether another run's value is within the tolerance.
    pub fn accepts(&self, value: f64) -> bool {
        (value - self.value).abs() <= self.tolerance * self.value.abs()
    }
}

/// Adds in `f64`, so that the order of the rows does not show in a summary.
pub(crate) fn mean<T, N: Into<f64>>(rows: impl IntoIterator<Item = T>, of: impl Fn(T) -> N) -> f64 {
    let (sum, count) =
        rows.into_iter().fold((0.0, 0.0), |(s, n), row| (s + of(row).into(), n + 1.0));
    sum / count
}
