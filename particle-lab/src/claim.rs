//! What an experiment says should be so, and how that is judged.

use crate::output::figures::grouped;
use crate::results::{Judgement, Variant, Verdict};

/// Spreads closer than this count as overlapping: a few tries understate the noise.
const MARGIN: f64 = 1.03;
/// How much more a row may take and still be called level with another.
const LEVEL: f64 = 1.25;

/// A claim about the ratio of one row's figure to another's.
pub(crate) struct Claim {
    text: &'static str,
    ids: [&'static str; 2],
    level: bool,
    margin: f64,
    /// The count that it is about. By default, the largest that ran.
    count: Option<usize>,
    /// The extra figure that it is about, in place of the main one.
    extra: Option<&'static str>,
    published_ratio: Option<f64>,
}

impl Claim {
    /// The figure of `more` is greater than that of `less`: for a time, `more` is slower.
    pub(crate) const fn more(more: &'static str, less: &'static str, text: &'static str) -> Self {
        Self {
            text,
            ids: [more, less],
            level: false,
            margin: MARGIN,
            count: None,
            extra: None,
            published_ratio: None,
        }
    }

    /// The figure of `row` is at most a quarter more than that of `other`.
    pub(crate) const fn level(row: &'static str, other: &'static str, text: &'static str) -> Self {
        Self { level: true, ..Self::more(row, other, text) }
    }

    pub(crate) const fn at(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// For figures that are counted, and so have no noise.
    pub(crate) const fn exact(self) -> Self {
        Self { margin: 1.0, ..self }
    }

    pub(crate) const fn about(self, extra: &'static str) -> Self {
        Self { extra: Some(extra), ..self }
    }

    /// For a source that gives a ratio, but no figures for the rows.
    pub(crate) const fn published(self, ratio: f64) -> Self {
        Self { published_ratio: Some(ratio), ..self }
    }

    /// `None` if a row that it needs did not run.
    pub(crate) fn judge(&self, rows: &[Variant]) -> Option<Judgement> {
        let count = self.count.or(rows.iter().map(|row| row.count).max())?;
        let find = |id: &str| {
            let row = rows.iter().find(|row| row.id == id && row.count == count)?;
            let Some(extra) = self.extra else { return Some(row.clone()) };
            let figure = *row.extras.get(extra)?;
            Some(Variant { best: figure, quartile: figure, ..Variant::default() })
        };
        let (row, other) = (find(self.ids[0])?, find(self.ids[1])?);
        let verdict = match self.level {
            true => exceeds(self.margin, other.range().map(|end| end * LEVEL), row.range()),
            false => exceeds(self.margin, row.range(), other.range()),
        };
        let published = row.published.zip(other.published).map(|(row, other)| row / other);
        let what = self.extra.map_or(String::new(), |extra| format!("{extra} of "));
        Some(Judgement {
            text: self.text.into(),
            ratio: Some(row.best / other.best).filter(|ratio| ratio.is_finite())?,
            published_ratio: self.published_ratio.or(published),
            verdict,
            compares: format!("{what}{} / {}, at {}", self.ids[0], self.ids[1], grouped(count)),
        })
    }
}

fn exceeds(margin: f64, [low, high]: [f64; 2], [other_low, other_high]: [f64; 2]) -> Verdict {
    if low > other_high * margin {
        Verdict::Holds
    } else if high * margin < other_low {
        Verdict::Reversed
    } else {
        Verdict::Unclear
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_follows_the_spreads() {
        let row = |id: &str, best, quartile| Variant {
            id: id.into(),
            best,
            quartile,
            ..Variant::default()
        };
        let rows = [row("fast", 1.0, 1.1), row("near", 1.05, 1.2), row("slow", 2.0, 3.0)];
        let verdict = |claim: Claim| claim.judge(&rows).map(|it| (it.verdict, it.ratio));
        assert_eq!(verdict(Claim::more("slow", "fast", "")), Some((Verdict::Holds, 2.0)));
        assert_eq!(verdict(Claim::more("fast", "slow", "")), Some((Verdict::Reversed, 0.5)));
        assert_eq!(verdict(Claim::more("near", "fast", "")), Some((Verdict::Unclear, 1.05)));
        assert_eq!(verdict(Claim::level("near", "fast", "")), Some((Verdict::Holds, 1.05)));
        assert_eq!(verdict(Claim::level("slow", "fast", "")), Some((Verdict::Reversed, 2.0)));
        assert_eq!(verdict(Claim::more("slow", "absent", "")), None);
        assert_eq!(verdict(Claim::more("slow", "fast", "").at(7)), None);
    }
}
