use rand::RngExt;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "dead-flags",
    title: "Skipping the dead against removing them",
    about: "Dead particles can stay where they are, with a flag, or be swap-removed. A flag costs \
        a branch that is hard to guess, and the dead still fill cache lines. Removal costs a \
        pass of its own, once. The tables say after how many frames that pass has paid for \
        itself.",
    sources: &[COMMON_ADVICE],
    variants,
    annotate,
    claims: &[
        Claim::beats(
            "packed-10",
            "skip-10",
            "With 10% dead, Fall is faster after removing the dead than skipping them by a \
            flag",
        ),
        Claim::beats(
            "packed-50",
            "skip-50",
            "With 50% dead, Fall is faster after removing the dead than skipping them by a \
            flag",
        ),
        Claim::beats(
            "packed-90",
            "skip-90",
            "With 90% dead, Fall is faster after removing the dead than skipping them by a \
            flag",
        ),
    ],
    ..Experiment::USUAL
};

const PERCENT_DEAD: [u32; 3] = [10, 50, 90];

particle_with!(#[derive(Soa, Clone, Copy)] Flagged [] { active: bool });

fn flagged(count: usize, seed: u64, percent_dead: u32) -> SoaVec<Flagged> {
    let mut random = random(!seed);
    particles(count, seed)
        .map(|p| Flagged::new(p, !random.random_ratio(percent_dead, 100)))
        .collect()
}

fn remove_dead(rows: &mut SoaVec<Flagged>) {
    rows.retain_unordered(|p| *p.active);
}

fn variants(harness: &mut Harness) {
    let bytes = size_of::<Flagged>();
    for dead in PERCENT_DEAD {
        harness.section(&format!("{dead}% dead"));
        harness.add(&format!("skip-{dead}"), "Fall, skipping the dead", bytes, |count, seed| {
            Workload::new(
                flagged(count, seed, dead),
                |rows| rows.iter_mut().filter(|p| *p.active).for_each(|p| fall_view!(p)),
                |rows| of_particles!(rows.iter().filter(|p| *p.active)),
            )
            .restored_from_clone()
        });
        harness.add(
            &format!("packed-{dead}"),
            "Fall, with the dead removed",
            bytes,
            |count, seed| {
                let mut rows = flagged(count, seed, dead);
                remove_dead(&mut rows);
                falling_columns!(plain rows)
            },
        );
        harness.new_checksum_group();
        harness.add(&format!("remove-{dead}"), "The removal itself", bytes, |count, seed| {
            let all = flagged(count, seed, dead);
            Workload::new(SoaVec::new(), remove_dead, |rows| of_particles!(rows.iter()))
                .restored_by(move |rows| rows.clone_from(&all))
                .single_pass()
        });
    }
}

fn annotate(variants: &mut [Variant]) {
    for section in variants.chunk_by_mut(|a, b| a.section == b.section) {
        if let [skip, packed, remove] = section {
            match skip.best - packed.best {
                saved if saved > 0.0 => {
                    remove.note("frames until it has paid", remove.best / saved)
                }
                saved => remove.note("never pays; ms lost a frame", -saved),
            }
        }
    }
}
