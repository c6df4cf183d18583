//! Where a value lies along a chart, and which values get a tick.

pub(super) struct Axis {
    ends: [f64; 2],
    is_logarithmic: bool,
    pub(super) ticks: Vec<f64>,
}

/// 1, 2, 5, 10, 20 and so on.
fn round_values() -> impl Iterator<Item = f64> {
    (-9..15).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10_f64.powi(power)))
}

/// The least and the greatest of the values that a logarithmic axis can show.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let values = values.into_iter().filter(|value| value.is_finite() && *value > 0.0);
    let widen = |[low, high]: [f64; 2], [value, _]: [f64; 2]| [low.min(value), high.max(value)];
    values.map(|value| [value; 2]).reduce(widen).unwrap_or([1.0; 2])
}

impl Axis {
    /// From zero, in at most five round steps.
    pub(super) fn linear(values: impl IntoIterator<Item = f64>) -> Self {
        let [_, high] = extent(values);
        let step = round_values().find(|step| step * 5.0 >= high).unwrap_or(high);
        let steps = (high / step).ceil();
        let ticks = (0..=steps as u8).map(|number| f64::from(number) * step).collect();
        Self { ends: [0.0, steps * step], is_logarithmic: false, ticks }
    }

    /// Between round values. If that makes many, only the powers of ten get a tick.
    pub(super) fn logarithmic(values: impl IntoIterator<Item = f64>) -> Self {
        let [low, high] = extent(values);
        let low = round_values().take_while(|it| *it <= low).last().unwrap_or(low);
        let high = round_values().find(|it| *it >= high && *it > low).unwrap_or(high);
        let mut ticks = Vec::from_iter(round_values().filter(|it| (low..=high).contains(it)));
        if ticks.len() > 9 {
            ticks.retain(|tick| (tick.log10() - tick.log10().round()).abs() < 1e-6);
        }
        Self::with_ticks([low, high], ticks)
    }

    /// Logarithmic, with those of `ticks` that lie between `ends`.
    pub(super) fn with_ticks(ends: [f64; 2], mut ticks: Vec<f64>) -> Self {
        ticks.retain(|tick| (ends[0]..=ends[1]).contains(tick));
        Self { ends, is_logarithmic: true, ticks }
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.is_logarithmic
    }

    pub(super) fn contains(&self, value: f64) -> bool {
        (self.ends[0]..=self.ends[1]).contains(&value)
    }

    /// From 0 at the low end to 1 at the high one.
    pub(super) fn share(&self, value: f64) -> f64 {
        let [low, high] = self.ends;
        let value = value.max(low).min(high);
        match self.is_logarithmic {
            _ if high <= low => 0.5,
            true => (value / low).ln() / (high / low).ln(),
            false => value / high,
        }
    }

    /// A horizontal place. Charts stretch with the page, while their text keeps its size.
    pub(super) fn percent(&self, value: f64) -> String {
        format!("{:.2}%", self.share(value) * 100.0)
    }
}

#[cfg(test)]
mod tests {
    use super::Axis;

    #[test]
    fn axes_end_on_round_values() {
        let linear = Axis::linear([1.0, 7.3]);
        assert_eq!((linear.share(4.0), linear.ticks), (0.5, vec![0.0, 2.0, 4.0, 6.0, 8.0]));
        let wide = Axis::logarithmic([1.3, 0.0, 800.0]);
        assert_eq!((wide.share(1000.0), wide.ticks), (1.0, vec![1.0, 10.0, 100.0, 1000.0]));
    }
}
