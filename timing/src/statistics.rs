//! Summaries of a list of figures. Each panics, or is not a number, if the list is empty.

/// The figure that this share of the others lie below. It interpolates between two.
pub fn quantile(figures: &[f64], share: f64) -> f64 {
    let sorted = sorted(figures);
    let place = (sorted.len() - 1) as f64 * share;
    let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

/// The middle figure.
pub fn median(figures: &[f64]) -> f64 {
    quantile(figures, 0.5)
}

/// The least and the greatest figure.
pub fn range(figures: &[f64]) -> [f64; 2] {
    let sorted = sorted(figures);
    [sorted[0], sorted[sorted.len() - 1]]
}

pub(crate) fn geometric_mean(figures: &[f64]) -> f64 {
    (figures.iter().map(|figure| figure.ln()).sum::<f64>() / figures.len() as f64).exp()
}

pub(crate) fn sorted(figures: &[f64]) -> Vec<f64> {
    let mut sorted = figures.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate() {
        assert_eq!([0.0, 0.5, 0.75].map(|it| quantile(&[1.0, 2.0, 4.0, 8.0], it)), [1.0, 3.0, 5.0]);
    }

    #[test]
    fn statistics_of_a_few_values() {
        assert_eq!(median(&[9.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(&[9.0, 1.0, 2.0, 4.0]), 3.0);
        assert!((geometric_mean(&[0.5, 8.0]) - 2.0).abs() < 1e-12);
        assert_eq!(range(&[2.0, 9.0, 1.0]), [1.0, 9.0]);
    }
}
