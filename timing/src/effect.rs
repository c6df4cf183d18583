//! Decides whether two variants differ.

use crate::estimate::Estimate;

/// Two variants count as equal if neither takes more than this times as long as the other.
const EQUAL_WITHIN: f64 = 1.10;
/// A difference needs its whole interval beyond this. The gap to 1 keeps false findings rare, even
/// though an open comparison is judged again and again.
const CLEAR_OF: f64 = 1.05;

/// Where a ratio lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Above 1.
    More,
    /// Below 1.
    Less,
    /// Within 10% of 1.
    None,
    /// The interval is too wide to say.
    Unknown,
}

impl Estimate {
    /// Where the ratio lies.
    pub fn effect(&self) -> Effect {
        let Some([low, high]) = self.interval else { return Effect::Unknown };
        if 1.0 / EQUAL_WITHIN <= low && high <= EQUAL_WITHIN {
            Effect::None
        } else if self.ratio > EQUAL_WITHIN && low > CLEAR_OF {
            Effect::More
        } else if self.ratio < 1.0 / EQUAL_WITHIN && high < 1.0 / CLEAR_OF {
            Effect::Less
        } else {
            Effect::Unknown
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_few_turns_decide_nothing() {
        let effect =
            |turns| Estimate::of_turns(&[9.0; 6][..turns], &[1.0; 6]).map(|it| it.effect());
        assert_eq!([0, 5, 6].map(effect), [None, Some(Effect::Unknown), Some(Effect::More)]);
    }
}
