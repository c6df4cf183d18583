//! Brings an older `results.json` up to the current schema, as it is loaded.
//!
//! What has the wrong shape is left as it is, for the loader to refuse.

use serde_json::{Map, Value, json};
use soa_timing::Effect;

use crate::results::Claimed;

type Object = Map<String, Value>;

const FIRST_RELEASE: &str = "The figures are from an earlier lab, which did not restore the data \
    between tries. Its ratios divide best times, need not be speed-ups, and have no intervals.";
const NO_BASELINE_MEDIANS: &str =
    "The baseline's medians were not stored, so the charts show its best times.";

pub(crate) fn from_schema_1(run: &mut Value) {
    let Some(run) = run.as_object_mut() else { return };
    let mut lacks_baseline_medians = false;
    for experiment in objects(run, "experiments") {
        for claim in objects(experiment, "claims") {
            merge_effect_into_verdict(claim);
        }
        for row in objects(experiment, "rows") {
            fill_in(row, "quartile", "median");
            lacks_baseline_medians |= fill_in(row, "baseline_median", "baseline");
        }
    }
    if lacks_baseline_medians {
        let unnamed = json!({ "path": "not recorded", "warnings": [NO_BASELINE_MEDIANS] });
        run.entry("baseline").or_insert(unnamed);
    }
    if !run.contains_key("started") {
        run.insert("notes".into(), json!([FIRST_RELEASE]));
    }
    run.insert("schema".into(), json!(2));
}

fn objects<'a>(parent: &'a mut Object, key: &str) -> impl Iterator<Item = &'a mut Object> {
    let list = parent.get_mut(key).and_then(Value::as_array_mut);
    list.into_iter().flatten().filter_map(Value::as_object_mut)
}

/// Gives a missing key the value of another, and returns whether it did.
fn fill_in(row: &mut Object, missing: &str, other: &str) -> bool {
    let value = row.get(other).filter(|_| !row.contains_key(missing)).cloned();
    value.map(|value| row.insert(missing.into(), value)).is_some()
}

/// A claim of the first release has no `effect`, and its `verdict` stays.
fn merge_effect_into_verdict(claim: &mut Object) {
    let effect = |key: &str| match claim.get(key)?.as_str()? {
        "more" => Some(Effect::More),
        "less" => Some(Effect::Less),
        "none" => Some(Effect::None),
        "unknown" => Some(Effect::Unknown),
        _ => None,
    };
    if let (Some(found), Some(expected)) = (effect("effect"), effect("expected")) {
        let claimed = if expected == Effect::None { Claimed::Equal } else { Claimed::Faster };
        claim.insert("claimed".into(), json!(claimed));
        claim.insert("verdict".into(), json!(claimed.verdict(found)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_effect_becomes_the_verdict_that_the_report_showed() {
        for (expected, effect, old, claimed, new) in [
            ("more", "more", "holds", "faster", "holds"),
            ("more", "less", "reversed", "faster", "reversed"),
            ("more", "none", "unclear", "faster", "no-difference"),
            ("more", "unknown", "unclear", "faster", "unclear"),
            ("none", "more", "reversed", "equal", "not-equal"),
            ("none", "less", "reversed", "equal", "not-equal"),
            ("none", "none", "holds", "equal", "holds"),
            ("none", "unknown", "unclear", "equal", "unclear"),
        ] {
            let claim = json!({ "expected": expected, "effect": effect, "verdict": old });
            let mut run = json!({ "experiments": [{ "claims": [claim] }] });
            from_schema_1(&mut run);
            let claim = &run["experiments"][0]["claims"][0];
            assert!(claim["claimed"] == claimed && claim["verdict"] == new, "{claim}");
        }
    }
}
