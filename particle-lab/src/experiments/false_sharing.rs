use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::prelude::*;
use crate::machine::cores;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "false-sharing",
    title: "Threads that share cache lines",
    about: "Threads count up the rows of one short column, over and over, and no row belongs to \
        two of them. But a core has to own a whole cache line to write any of it. When the \
        threads take alternate rows, every line goes back and forth between the cores; when \
        each takes a range, none does. The source raised this question and left it open.",
    sources: &[HOLLOW],
    counts: &[1024],
    variants,
    claims: &[
        Claim::beats(
            "ranges",
            "interleaved",
            "Threads that update one column are faster with a range each than with alternate \
            rows",
        ),
        Claim::beats(
            "ranges",
            "one-thread",
            "Threads with a range of a column each are faster than one thread",
        ),
    ],
    ..Experiment::USUAL
};

/// Enough that starting the threads hardly counts.
const UPDATES: usize = 8 * MILLION;
const QUICK_UPDATES: usize = MILLION;

/// Atomic, so that safe code may share the column. Its relaxed load and store are plain moves.
#[derive(Soa, Default)]
struct Counter {
    value: AtomicU32,
}

/// The rows of one thread among several, and the step between them.
type Share = fn(&[AtomicU32], usize, usize) -> (&[AtomicU32], usize);

fn range(column: &[AtomicU32], thread: usize, threads: usize) -> (&[AtomicU32], usize) {
    (column.chunks(column.len().div_ceil(threads)).nth(thread).unwrap_or_default(), 1)
}

fn alternate(column: &[AtomicU32], thread: usize, threads: usize) -> (&[AtomicU32], usize) {
    (column.get(thread..).unwrap_or_default(), threads)
}

fn counting(
    updates: usize,
    threads: usize,
    share: Share,
) -> impl FnOnce(usize, u64) -> Workload<SoaVec<Counter>> {
    let work = move |counters: &mut SoaVec<Counter>| {
        let column = counters.columns().value;
        std::thread::scope(|scope| {
            for (rows, step) in (0..threads).map(|thread| share(column, thread, threads)) {
                scope.spawn(move || {
                    for _ in 0..updates.div_ceil(column.len()) {
                        rows.iter()
                            .step_by(step)
                            .for_each(|it| it.store(it.load(Relaxed).wrapping_add(1), Relaxed));
                    }
                });
            }
        });
    };
    move |count, _| {
        let counters = (0..count).map(|_| Counter::default()).collect();
        Workload::new(counters, work, |all| of_words(all.iter().map(|it| [it.value.load(Relaxed)])))
            .restored_by(|all| all.columns_mut().value.fill_with(AtomicU32::default))
    }
}

fn variants(harness: &mut Harness) {
    let updates = if harness.settings.quick { QUICK_UPDATES } else { UPDATES };
    let (threads, bytes) = (cores().clamp(2, 8), size_of::<Counter>());
    harness.passes = 1;
    harness.section(&format!("{} million updates", updates / MILLION));
    harness.add("one-thread", "One thread", bytes, counting(updates, 1, range));
    harness.add(
        "ranges",
        &format!("{threads} threads, a range each"),
        bytes,
        counting(updates, threads, range),
    );
    harness.add(
        "interleaved",
        &format!("{threads} threads, alternate rows"),
        bytes,
        counting(updates, threads, alternate),
    );
}
