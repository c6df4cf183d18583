//! The experiments. To add one, write its file and name it in the list.

#[macro_use]
mod prelude;

use crate::experiment::Experiment;

mod bullets;
mod components;
mod dead_flags;
mod false_sharing;
mod grid;
mod hot_cold;
mod indices;
mod kinds;
mod latency;
mod layouts;
mod lists;
mod objects;
mod pointers;
mod reuse;
mod scale;
mod struct_size;
mod sweep;
mod transforms;
mod vertices;

pub(crate) const ALL: &[&Experiment] = &[
    &latency::EXPERIMENT,
    &lists::EXPERIMENT,
    &pointers::EXPERIMENT,
    &layouts::EXPERIMENT,
    &hot_cold::EXPERIMENT,
    &sweep::EXPERIMENT,
    &kinds::EXPERIMENT,
    &bullets::EXPERIMENT,
    &objects::EXPERIMENT,
    &scale::EXPERIMENT,
    &grid::EXPERIMENT,
    &reuse::EXPERIMENT,
    &components::EXPERIMENT,
    &dead_flags::EXPERIMENT,
    &vertices::EXPERIMENT,
    &indices::EXPERIMENT,
    &struct_size::EXPERIMENT,
    &transforms::EXPERIMENT,
    &false_sharing::EXPERIMENT,
];

/// The experiment that `--mesh` is for.
pub(crate) const TAKES_MESH: &str = indices::EXPERIMENT.id;

pub(crate) fn find(id: &str) -> Option<&'static Experiment> {
    ALL.iter().copied().find(|experiment| experiment.id == id)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::ALL;
    use crate::files::parse_results;
    use crate::measure::{Measured, Schedule};
    use crate::request::Request;
    use crate::results::{Settings, Variant};

    /// Panics if checksums disagree.
    fn measure(id: &str, count: usize, turns: usize, free_bytes: u64) -> Measured {
        let settings = Settings { quick: true, cache_size: 16, ..Settings::default() };
        let schedule = Schedule { turns, overtime: Duration::ZERO };
        let request = Request {
            experiment: id.into(),
            count,
            is_largest: true,
            schedule,
            settings,
            mesh: None,
        };
        request.measure(free_bytes).unwrap()
    }

    #[test]
    fn each_experiment_agrees_with_itself_and_names_only_variants_that_it_has() {
        for experiment in ALL {
            let Measured { mut variants, skipped, .. } = measure(experiment.id, 1003, 1, 1 << 25);
            assert!(variants.len() >= 3 && variants.iter().all(|it| it.checksum != "0".repeat(16)));
            // Its largest sizes run the code of its smaller ones, for half a minute.
            assert!(skipped.is_empty() || experiment.id == "latency", "{}", experiment.id);
            let like = variants[0].clone();
            variants.extend(skipped.into_iter().map(|it| Variant { id: it.id, ..like.clone() }));
            for (id, figures) in experiment.published {
                assert!(variants.iter().any(|it| it.id == *id), "{}: {id}", experiment.id);
                assert_eq!(figures.len(), experiment.counts.len(), "{}: {id}", experiment.id);
            }
            let at = |count| variants.iter().map(move |it| Variant { count, ..it.clone() });
            let variants = Vec::from_iter(experiment.counts.iter().copied().flat_map(at));
            let are_judged = experiment.claims.iter().all(|it| it.judge(&variants).is_some());
            assert!(are_judged, "{}", experiment.id);
        }
    }

    #[test]
    fn every_released_variant_is_still_there() {
        let released = include_str!("../../tests/fixtures/results-v1-every-experiment.json");
        for outcome in parse_results(released.as_bytes()).unwrap().experiments {
            let Measured { variants, skipped, .. } = measure(&outcome.id, 100, 1, 1 << 22);
            let ids = variants.iter().map(|it| &it.id).chain(skipped.iter().map(|it| &it.id));
            let ids = Vec::from_iter(ids);
            // Which `threads-N` there are depends on the machine.
            for old in outcome.variants.iter().filter(|it| !it.id.starts_with("threads-")) {
                assert!(ids.contains(&&old.id), "{}: {}", outcome.id, old.id);
            }
        }
    }

    #[test]
    fn every_try_ends_with_the_same_data() {
        for experiment in ALL {
            let after = |turns| {
                let variants = measure(experiment.id, 1003, turns, 1 << 24).variants;
                Vec::from_iter(variants.into_iter().map(|it| (it.id, it.checksum)))
            };
            assert_eq!(after(1), after(3), "{}", experiment.id);
        }
    }

    #[test]
    fn each_experiment_runs_on_one_item_and_in_little_memory() {
        for experiment in ALL {
            assert!(!measure(experiment.id, 1, 2, 1 << 20).variants.is_empty());
            let starved = measure(experiment.id, 100_000_000, 2, 0);
            assert!(
                starved.variants.is_empty() && !starved.skipped.is_empty(),
                "{}",
                experiment.id
            );
        }
    }
}
