//! What an experiment says should be so.

use crate::judge::Estimate;
use crate::output::figures::grouped;
use crate::results::{Effect, Judgement, Variant, Verdict};

/// A claim about one variant against another. Its ratio is always the subject's speed-up: the
/// other's cost over the subject's.
pub(crate) struct Claim {
    /// `{count}` stands for the count that it was judged at.
    text: &'static str,
    subject: &'static str,
    other: &'static str,
    expected: Effect,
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
        let (expected, published) = (Effect::More, Published::FromFigures);
        Self { text, subject, other, expected, count: None, extra: None, published }
    }

    /// The two are equal within 10%. Being faster refutes this as much as being slower does.
    pub(crate) const fn equals(
        subject: &'static str,
        other: &'static str,
        text: &'static str,
    ) -> Self {
        Self { expected: Effect::None, ..Self::beats(subject, other, text) }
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

    pub(crate) fn compares(&self, id: &str) -> bool {
        id == self.subject || id == self.other
    }

    /// `None` if a variant that it needs did not run.
    pub(crate) fn judge(&self, variants: &[Variant]) -> Option<Judgement> {
        let count = self.count.or(variants.iter().map(|it| it.count).max())?;
        let find = |id: &str| variants.iter().find(|it| it.id == id && it.count == count);
        let (subject, other) = (find(self.subject)?, find(self.other)?);
        let (measure, estimate) = match self.extra {
            Some(name) => {
                (name, Estimate::exact(other.extras.get(name)? / subject.extras.get(name)?))
            }
            None if subject.tries.is_empty() => {
                (subject.unit.as_str(), Estimate::exact(other.best / subject.best))
            }
            None => ("time", Estimate::of_turns(&other.costs(), &subject.costs())?),
        };
        let effect = estimate.effect();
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
            verdict: match effect {
                _ if effect == self.expected => Verdict::Holds,
                Effect::More | Effect::Less => Verdict::Reversed,
                Effect::None | Effect::Unknown => Verdict::Unclear,
            },
            compares: format!(
                "{measure} of {} / {}, at {}",
                self.other,
                self.subject,
                grouped(count)
            ),
            effect: Some(effect),
            expected: Some(self.expected),
            interval: estimate.interval,
            turns: Some(estimate.turns).filter(|&turns| turns > 0),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::RATE_UNIT;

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
    fn the_verdict_is_whether_the_effect_is_the_expected_one() {
        for (claim, effect, verdict) in [
            (Claim::beats("base", "slower", ""), Effect::More, Verdict::Holds),
            (Claim::beats("slower", "base", ""), Effect::Less, Verdict::Reversed),
            (Claim::beats("base", "twin", ""), Effect::None, Verdict::Unclear),
            (Claim::equals("twin", "base", ""), Effect::None, Verdict::Holds),
            (Claim::equals("slower", "base", ""), Effect::Less, Verdict::Reversed),
            (Claim::equals("base", "tenfold", ""), Effect::More, Verdict::Reversed),
        ] {
            let judged = claim.judge(&variants()).unwrap();
            assert_eq!((judged.effect, judged.verdict), (Some(effect), verdict));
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
