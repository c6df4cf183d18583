//! A case, and the groups that cases are listed in.

use clap::ValueEnum;

use super::{Check, Side, Variant};

/// One job, done by several variants on the same data.
pub struct Case {
    /// The table that it is listed in.
    pub group: Group,
    /// What the job is.
    pub name: &'static str,
    /// What its loop contains, if the name does not say.
    pub about: &'static str,
    /// How many rows it handles.
    pub rows: usize,
    /// Builds the variants, and their data, for a number of rows.
    pub variants: fn(usize) -> Vec<Variant>,
}

/// Cases that answer one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Group {
    /// Against Vec, soa_derive, soa-rs and layout
    Peers,
    /// Against the speed of memory, and against one thread
    Limits,
    /// The cost of update on rows with large fields, and with a call in the loop
    Update,
    /// The frame that the README's chart shows
    Layouts,
    /// The rest of a frame: reductions, zips, rare work, pairs, removal and sorts
    Frame,
    /// Ten ordinary iterator chains, with iter changed to rows
    Chains,
    /// Chains with a table, with rare hits, and with vectors
    Special,
    /// Passes over close rows, with their sort
    Neighbours,
    /// Random numbers, spawning and extend
    Random,
    /// as_row, SoaMap, and the ways to store an enum
    Entities,
    /// Against a tuned loop over a peer's columns, and against ISPC
    Rivals,
    /// 25 loops, model-written to cover common obstacles to vectorisation
    Everyday,
    /// Eight whole programs, on a Vec and ported
    Programs,
    /// Without optimisation. Only a debug build has this group
    Debug,
}

impl Case {
    /// Runs each variant once, in the current kernel, and compares its result with `Vec`'s, or with
    /// the first variant's in a case that has no `Vec`.
    pub fn check(&self, variants: &[Variant]) -> Result<(), String> {
        let reference = variants.iter().find(|it| it.side == Side::Vec).unwrap_or(&variants[0]);
        let keep_floats = variants.iter().any(|it| matches!(it.check, Check::Within(_)));
        let expected = reference.outcome(self.rows, keep_floats);
        for variant in variants.iter().filter(|it| it.check != Check::Skip) {
            let found = variant.outcome(self.rows, keep_floats);
            found.compare(&expected, variant.check).map_err(|difference| {
                let (case, variant, reference) = (self.name, &variant.name, &reference.name);
                format!("in `{case}`, `{variant}` disagrees with `{reference}`: {difference}")
            })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{SOA_CORE, Schedule, VEC};

    fn check(ours: f32, rule: Check) -> Result<(), String> {
        let storing = |label, value| {
            Variant::new(label, Schedule::Once, || 0.0_f32, move |state| *state = value)
        };
        let case =
            Case { group: Group::Peers, name: "store", about: "", rows: 1, variants: |_| vec![] };
        case.check(&[storing(SOA_CORE, ours).checked(rule), storing(VEC, 1.0)])
    }

    #[test]
    fn an_exact_check_notices_one_bit() {
        assert_eq!(check(1.0, Check::Exact), Ok(()));
        let error = check(1.0_f32.next_up(), Check::Exact).unwrap_err();
        assert!(error.contains("`soa-core` disagrees with `Vec`"), "{error}");
    }

    #[test]
    fn a_tolerance_passes_rounding_and_nothing_more() {
        assert_eq!(check(1.0_f32.next_up(), Check::CLOSE_F32), Ok(()));
        for wrong in [1.01, f32::NAN, f32::INFINITY] {
            assert!(check(wrong, Check::CLOSE_F32).is_err(), "{wrong}");
        }
    }
}
