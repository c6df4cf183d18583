//! Collects an experiment's variants at one count, within the memory that is free.

use crate::figures;
use crate::mesh::Mesh;
use crate::results::{Settings, Skipped, Variant};
use crate::workload::{Timed, Workload};

/// A try handles about this many items, by repeating the work if it has fewer.
const ITEMS_PER_TRY: usize = 1_000_000;
const ITEMS_PER_QUICK_TRY: usize = 100_000;
const MOST_PASSES: usize = 1000;
/// Building a variant, and sorting it above all, takes this many bytes an item for a while.
const SCRATCH_BYTES: usize = 48;

/// What an experiment adds its variants to.
pub(crate) struct Harness {
    pub(crate) count: usize,
    pub(crate) settings: Settings,
    pub(crate) mesh: Option<Mesh>,
    /// How often a try runs the work. It is the same for every variant, so all end on one frame.
    pub(crate) passes: usize,
    pub(crate) variants: Vec<Variant>,
    /// One for each of `variants`.
    pub(crate) entries: Vec<Entry>,
    pub(crate) skipped: Vec<Skipped>,
    free_bytes: u64,
    section: String,
    checksum_group: usize,
}

pub(crate) struct Entry {
    /// The variants of one group must end with one checksum.
    pub(crate) checksum_group: usize,
    /// `None` for a variant that is counted and not timed.
    pub(crate) workload: Option<Box<dyn Timed>>,
}

impl Harness {
    pub(crate) fn new(
        count: usize,
        settings: Settings,
        mesh: Option<Mesh>,
        free_bytes: u64,
    ) -> Self {
        let items = if settings.quick { ITEMS_PER_QUICK_TRY } else { ITEMS_PER_TRY };
        let passes = (items / count).clamp(1, MOST_PASSES);
        let (variants, entries, skipped, section, checksum_group) = Default::default();
        Self {
            count,
            settings,
            mesh,
            passes,
            variants,
            entries,
            skipped,
            free_bytes,
            section,
            checksum_group,
        }
    }

    /// Starts a new checksum group, under a heading of its own.
    pub(crate) fn section(&mut self, heading: &str) {
        self.section = heading.into();
        self.new_checksum_group();
    }

    /// The variants from here on get another result than those before.
    pub(crate) fn new_checksum_group(&mut self) {
        self.checksum_group += 1;
    }

    /// Adds a timed variant whose data takes `item_bytes` for each of the count. As much again is
    /// set aside for the copy that restores it.
    pub(crate) fn add<S: 'static>(
        &mut self,
        id: &str,
        label: &str,
        item_bytes: usize,
        build: impl FnOnce(usize, u64) -> Workload<S>,
    ) -> Option<&mut Variant> {
        let bytes = |each: usize| each as u64 * self.count as u64;
        self.claim_memory(&[id], bytes(2 * item_bytes), bytes(SCRATCH_BYTES))
            .then(|| self.add_built(id, label, build(self.count, self.settings.seed)))
    }

    /// Adds a timed variant whose memory has been claimed.
    pub(crate) fn add_built<S: 'static>(
        &mut self,
        id: &str,
        label: &str,
        mut workload: Workload<S>,
    ) -> &mut Variant {
        let cache_lines = workload.cache_lines.take();
        let variant = self.push(id, label, "ms", Some(Box::new(workload)));
        variant.cache_lines = cache_lines;
        variant
    }

    /// Adds a variant whose figure is exact.
    pub(crate) fn add_counted(
        &mut self,
        id: &str,
        label: &str,
        unit: &str,
        figure: f64,
        checksum: u64,
    ) -> &mut Variant {
        let variant = self.push(id, label, unit, None);
        [variant.best, variant.median, variant.quartile] = [figure; 3];
        variant.checksum = format!("{checksum:016x}");
        variant
    }

    /// Sets `bytes` aside for the variants `ids`, or records them as skipped.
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

    /// Makes one try, and returns the seconds of one pass. A variant that is counted takes none.
    pub(crate) fn time(&mut self, variant: usize) -> f64 {
        let Some(workload) = &mut self.entries[variant].workload else { return 0.0 };
        workload.time(self.passes).as_secs_f64() / self.passes as f64
    }

    pub(crate) fn record_checksum(&mut self, variant: usize) {
        if let Some(workload) = &self.entries[variant].workload {
            self.variants[variant].checksum = format!("{:016x}", workload.checksum());
        }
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
        self.entries.push(Entry { checksum_group: self.checksum_group, workload });
        self.variants.push(Variant {
            id,
            label,
            unit,
            section,
            count: self.count,
            ..Variant::default()
        });
        &mut self.variants[self.entries.len() - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variant_that_does_not_fit_is_skipped_unbuilt() {
        let mut harness = Harness::new(1024, Settings::default(), None, 1 << 20);
        harness.add("fits", "", 256, |_, _| Workload::new((), |_| {}, |_| 0));
        harness.add("too-large", "", 488, |_, _| -> Workload<()> { panic!("it was built") });
        assert_eq!((harness.variants.len(), harness.skipped[0].id.as_str()), (1, "too-large"));
        assert_eq!(harness.skipped[0].reason, "it needs 1 MiB of memory, and 512 KiB is left");
    }
}
