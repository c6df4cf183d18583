//! Times an experiment's rows at one count, interleaved, and checks that they agree.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::experiments::mesh::Mesh;
use crate::output::figures;
use crate::results::{Outcome, Settings, Skipped, Variant};
use crate::workload::{Timed, Workload};

/// A timed try handles about this many items, by repeating the work if it has fewer.
const ITEMS_PER_TRY: usize = 1_000_000;
const ITEMS_PER_QUICK_TRY: usize = 100_000;
const MOST_REPEATS: usize = 200;
/// Building a row, and sorting it above all, takes this many bytes an item for a while.
const SCRATCH_BYTES: usize = 48;

/// What an experiment adds its rows to.
pub(crate) struct Harness {
    pub(crate) count: usize,
    pub(crate) settings: Settings,
    pub(crate) mesh: Option<Mesh>,
    /// How often a try runs the work. It is the same for every row, so all stay on one frame.
    pub(crate) repeats: usize,
    free_bytes: u64,
    section: String,
    checksum_group: usize,
    entries: Vec<Entry>,
    skipped: Vec<Skipped>,
}

struct Entry {
    row: Variant,
    /// The rows of one group must end with one checksum.
    checksum_group: usize,
    /// `None` for a row that is counted and not timed.
    workload: Option<Box<dyn Timed>>,
}

impl Harness {
    pub(crate) fn new(
        count: usize,
        settings: Settings,
        mesh: Option<Mesh>,
        free_bytes: u64,
    ) -> Self {
        let items = if settings.quick { ITEMS_PER_QUICK_TRY } else { ITEMS_PER_TRY };
        let repeats = (items / count).clamp(1, MOST_REPEATS);
        let (section, entries, skipped) = Default::default();
        Self {
            count,
            settings,
            mesh,
            repeats,
            free_bytes,
            section,
            checksum_group: 0,
            entries,
            skipped,
        }
    }

    /// Starts a new checksum group, under a heading of its own.
    pub(crate) fn section(&mut self, heading: &str) {
        self.section = heading.into();
        self.new_checksum_group();
    }

    /// The rows from here on get another result than those before.
    pub(crate) fn new_checksum_group(&mut self) {
        self.checksum_group += 1;
    }

    /// Adds a timed row whose data takes `item_bytes` for each of the count.
    pub(crate) fn add<S: 'static>(
        &mut self,
        id: &str,
        label: &str,
        item_bytes: usize,
        build: impl FnOnce(usize, u64) -> Workload<S>,
    ) -> Option<&mut Variant> {
        let bytes = |each: usize| each as u64 * self.count as u64;
        self.claim_memory(&[id], bytes(item_bytes), bytes(SCRATCH_BYTES))
            .then(|| self.add_built(id, label, build(self.count, self.settings.seed)))
    }

    /// Adds a timed row whose memory has been claimed.
    pub(crate) fn add_built<S: 'static>(
        &mut self,
        id: &str,
        label: &str,
        workload: Workload<S>,
    ) -> &mut Variant {
        self.push(id, label, "ms", Some(Box::new(workload)))
    }

    /// Adds a row whose figure is exact.
    pub(crate) fn add_counted(
        &mut self,
        id: &str,
        label: &str,
        unit: &str,
        figure: f64,
        checksum: u64,
    ) -> &mut Variant {
        let row = self.push(id, label, unit, None);
        [row.best, row.median, row.quartile] = [figure; 3];
        row.checksum = format!("{checksum:016x}");
        row
    }

    /// Sets `bytes` aside for the rows `ids`, or records them as skipped.
    pub(crate) fn claim_memory(&mut self, ids: &[&str], bytes: u64, scratch: u64) -> bool {
        let fits = bytes + scratch <= self.free_bytes;
        if fits {
            self.free_bytes -= bytes;
        } else {
            let (needed, free) = (figures::bytes(bytes + scratch), figures::bytes(self.free_bytes));
            let reason = format!("it needs {needed} of memory, and {free} is left");
            let skip =
                |id: &&str| Skipped { id: (*id).into(), count: self.count, reason: reason.clone() };
            self.skipped.extend(ids.iter().map(skip));
        }
        fits
    }

    fn push(
        &mut self,
        id: &str,
        label: &str,
        unit: &str,
        workload: Option<Box<dyn Timed>>,
    ) -> &mut Variant {
        let (id, label, unit, section) =
            (id.into(), label.into(), unit.into(), self.section.clone());
        let row = Variant { id, label, unit, section, count: self.count, ..Variant::default() };
        let index = self.entries.len();
        self.entries.push(Entry { row, checksum_group: self.checksum_group, workload });
        &mut self.entries[index].row
    }

    /// The rows and the skipped ones. It is an error if rows that should agree do not.
    pub(crate) fn measure(mut self, tries: usize) -> Result<Outcome> {
        let mut times = vec![Vec::new(); self.entries.len()];
        for turn in 1..=tries {
            for (Entry { row, workload, .. }, times) in self.entries.iter_mut().zip(&mut times) {
                let Some(workload) = workload else { continue };
                // A pass too short for the clock still must not count as zero.
                let time = workload.time(self.repeats).max(Duration::from_nanos(1));
                times.push(time.as_secs_f64() * 1e3 / self.repeats as f64);
                // At once, because rows may share their data.
                if turn == tries {
                    times.sort_by(f64::total_cmp);
                    [row.best, row.median, row.quartile] =
                        [0, 2, 3].map(|quarters| quantile(times, quarters));
                    row.checksum = format!("{:016x}", workload.checksum());
                }
            }
        }
        for pair in
            self.entries.windows(2).filter(|pair| pair[0].checksum_group == pair[1].checksum_group)
        {
            let (a, b) = (&pair[0].row, &pair[1].row);
            ensure!(
                a.checksum == b.checksum,
                "the checksums of `{}` and `{}` disagree",
                a.id,
                b.id
            );
        }
        let rows = self.entries.iter().map(|entry| entry.row.clone()).collect();
        // The process ends next, and freeing millions of scattered boxes would take seconds.
        std::mem::forget(self.entries);
        Ok(Outcome { rows, skipped: self.skipped, ..Outcome::default() })
    }
}

fn quantile(sorted: &[f64], quarters: usize) -> f64 {
    let place = (sorted.len() - 1) * quarters;
    let (below, above) = (sorted[place / 4], sorted[place.div_ceil(4)]);
    below + (above - below) * (place % 4) as f64 / 4.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting(step: u64) -> impl FnOnce(usize, u64) -> Workload<u64> {
        move |_, _| Workload::new(0, move |total| *total += step, |total| *total)
    }

    #[test]
    fn rows_that_disagree_are_an_error() {
        let mut harness = Harness::new(10, Settings::default(), None, u64::MAX);
        harness.add("right", "", 0, counting(1));
        harness.add("wrong", "", 0, counting(2));
        let error = harness.measure(2).err().unwrap();
        assert_eq!(error.to_string(), "the checksums of `right` and `wrong` disagree");
    }

    #[test]
    fn a_row_that_does_not_fit_is_skipped_unbuilt() {
        let mut harness = Harness::new(1024, Settings::default(), None, 1 << 20);
        harness.add("fits", "", 512, counting(1));
        harness.add("too-large", "", 976, |_, _| -> Workload<()> { panic!("it was built") });
        let Outcome { rows, skipped, .. } = harness.measure(1).unwrap();
        assert_eq!((rows.len(), skipped[0].id.as_str()), (1, "too-large"));
        assert_eq!(skipped[0].reason, "it needs 1 MiB of memory, and 512 KiB is left");
    }

    #[test]
    fn quantiles_interpolate() {
        assert_eq!(
            [0, 2, 3].map(|quarters| quantile(&[1.0, 2.0, 4.0, 8.0], quarters)),
            [1.0, 3.0, 5.0]
        );
    }
}
