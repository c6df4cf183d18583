//! What an experiment says should be so.

use soa_timing::Estimate;

use crate::figures::grouped;
use crate::results::{Claimed, Judgement, Variant};

/// A claim about one variant against another. Its ratio is always the subject's speed-up: the
/// other's cost over the subject's.
pub(crate) struct Claim {
    /// `{count}` stands for the count that it was judged at.
    text: &'static str,
    subject: &'static str,
    other: &'static str,
    claimed: Claimed,
    /// The count that it is about. By default, the largest that ran.
    count: Option<usize>,
    /// The extra figure that it is about, in place of the main one.
    extra: Option<&'static str>,
    published: Published,
}

enum Published {
    FromFigures,
    Ratio(f64),
    Nothing,
}

impl Claim {
    /// `subject` takes less time than `other`, or less of whatever else they count.
    pub(crate) const fn beats(
        subject: &'static str,
        other: &'static str,
        text: &'static str,
    ) -> Self {
        let (claimed, published) = (Claimed::Faster, Published::FromFigures);
        Self { text, subject, other, claimed, count: None, extra: None, published }
    }

    /// The two are equal within 10%. Being faster refutes this as much as being slower does.
    pub(crate) const fn equals(
        subject: &'static str,
        other: &'static str,
        text: &'static str,
    ) -> Self {
        Self { claimed: Claimed::Equal, ..Self::beats(subject, other, text) }
    }

    pub(crate) const fn at(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    pub(crate) const fn about(self, extra: &'static str) -> Self {
        Self { extra: Some(extra), ..self }
    }

    /// For a source that gives a ratio, but no figures for the variants.
    pub(crate) const fn published(self, ratio: f64) -> Self {
        Self { published: Published::Ratio(ratio), ..self }
    }

    /// For variants with published figures whose source did not make this comparison.
    pub(crate) const fn unpublished(self) -> Self {
        Self { published: Published::Nothing, ..self }
    }

    pub(crate) fn is_judged_at(&self, count: usize, is_largest: bool) -> bool {
        self.count.map_or(is_largest, |own| own == count)
    }

    /// The places of its subject and of the other, if both ran.
    pub(crate) fn pair(&self, variants: &[Variant]) -> Option<[usize; 2]> {
        let count = self.count.or(variants.iter().map(|it| it.count).max())?;
        let find = |id: &str| variants.iter().position(|it| it.id == id && it.count == count);
        Some([find(self.subject)?, find(self.other)?])
    }

    /// `None` if a variant that it needs did not run.
    pub(crate) fn judge(&self, variants: &[Variant]) -> Option<Judgement> {
        let [subject, other] = self.pair(variants)?.map(|place| &variants[place]);
        let (count, turns) = (subject.count, subject.tries.len().min(other.tries.len()));
        let (measure, estimate) = match self.extra {
            Some(name) => {
                (name, Estimate::exact(other.extras.get(name)? / subject.extras.get(name)?))
            }
            None if subject.tries.is_empty() => {
                (subject.unit.as_str(), Estimate::exact(other.best / subject.best))
            }
            None => ("time", Estimate::of_turns(&other.costs(), &subject.costs())?),
        };
        Some(Judgement {
            text: self.text.replace("{count}", &grouped(count)),
            ratio: Some(estimate.ratio).filter(|ratio| ratio.is_finite())?,
            published_ratio: match self.published {
                Published::FromFigures => subject
                    .published
                    .zip(other.published)
                    .map(|(own, its)| subject.speed_up(own, its)),
                Published::Ratio(ratio) => Some(ratio),
                Published::Nothing => None,
            },
            claimed: Some(self.claimed),
            verdict: self.claimed.verdict(estimate.effect()),
            compares: format!(
                "{measure} of {} / {}, at {}",
                self.other,
                self.subject,
                grouped(count)
            ),
            interval: estimate.interval,
            turns: (turns > 0 && self.extra.is_none()).then_some(turns),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{RATE_UNIT, Verdict};

    fn variants() -> Vec<Variant> {
        let timed = |(id, time): (&str, f64)| Variant {
            id: id.into(),
            count: 1000,
            tries: (1..=8).map(|drift| time * f64::from(drift)).collect(),
            ..Variant::default()
        };
        [("base", 1.0), ("twin", 1.01), ("slower", 1.21), ("tenfold", 10.0)].map(timed).into()
    }

    #[test]
    fn the_verdict_follows_from_the_claim_and_the_ratio() {
        for (claim, ratio, verdict) in [
            (Claim::beats("base", "slower", ""), 1.21, Verdict::Holds),
            (Claim::beats("slower", "base", ""), 1.0 / 1.21, Verdict::Reversed),
            (Claim::beats("base", "twin", ""), 1.01, Verdict::NoDifference),
            (Claim::equals("twin", "base", ""), 1.0 / 1.01, Verdict::Holds),
            (Claim::equals("slower", "base", ""), 1.0 / 1.21, Verdict::NotEqual),
            (Claim::equals("base", "tenfold", ""), 10.0, Verdict::NotEqual),
        ] {
            let judged = claim.judge(&variants()).unwrap();
            assert!((judged.ratio - ratio).abs() < 1e-9, "{}", judged.ratio);
            assert_eq!(judged.verdict, verdict);
        }
    }

    #[test]
    fn a_rate_gives_the_same_ratio_as_a_time() {
        let mut rates = variants();
        rates.iter_mut().for_each(|it| it.convert(RATE_UNIT, |ms, count| count / ms));
        let judged = Claim::beats("base", "tenfold", "At {count}").judge(&rates).unwrap();
        assert!((judged.ratio - 10.0).abs() < 1e-9, "{}", judged.ratio);
        assert_eq!(judged.text, "At 1,000");
    }

    #[test]
    fn a_claim_needs_both_variants_at_its_count() {
        assert!(Claim::beats("base", "absent", "").judge(&variants()).is_none());
        assert!(Claim::beats("base", "slower", "").at(7).judge(&variants()).is_none());
    }
}
