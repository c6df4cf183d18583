//! The experiments. To add one, write its file and name it in the list.

#[macro_use]
mod prelude;

use crate::experiment::Experiment;

pub(crate) use self::indices::mesh;
pub(crate) use self::latency::DATA_BYTES;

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
mod transforms;
mod vertices;

pub(crate) const ALL: &[&Experiment] = &[
    &latency::EXPERIMENT,
    &lists::EXPERIMENT,
    &pointers::EXPERIMENT,
    &layouts::EXPERIMENT,
    &hot_cold::EXPERIMENT,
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
    use super::ALL;
    use crate::results::Settings;
    use crate::worker::Request;

    fn request(id: &str, count: usize) -> Request {
        let settings =
            Settings { quick: true, tries: Some(2), cache_size: 16, ..Settings::default() };
        Request { experiment: id.into(), count, settings, mesh: None }
    }

    /// `measure` is an error if checksums disagree.
    #[test]
    fn each_experiment_agrees_with_itself_and_names_only_rows_that_it_has() {
        for experiment in ALL {
            let rows = request(experiment.id, 1003).measure(u64::MAX).unwrap().rows;
            assert!(rows.len() >= 3 && rows.iter().all(|row| row.checksum != "0".repeat(16)));
            for (id, figures) in experiment.published {
                assert!(rows.iter().any(|row| row.id == *id), "{}: {id}", experiment.id);
                assert_eq!(figures.len(), experiment.counts.len(), "{}: {id}", experiment.id);
            }
            let at_each_count = experiment.counts.iter().flat_map(|&count| {
                rows.iter().map(move |row| crate::results::Variant { count, ..row.clone() })
            });
            let rows = Vec::from_iter(at_each_count);
            assert!(
                experiment.claims.iter().all(|it| it.judge(&rows).is_some()),
                "{}",
                experiment.id
            );
        }
    }

    #[test]
    fn each_experiment_runs_on_one_item_and_in_little_memory() {
        for experiment in ALL {
            assert!(!request(experiment.id, 1).measure(1 << 20).unwrap().rows.is_empty());
            let starved = request(experiment.id, 100_000_000).measure(0).unwrap();
            assert!(starved.rows.is_empty() && !starved.skipped.is_empty(), "{}", experiment.id);
        }
    }
}
