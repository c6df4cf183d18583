use std::cell::RefCell;
use std::rc::Rc;

use super::prelude::*;
use soa_timing::world::transform::{Matrix, Pose, compose, poses};

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "transforms",
    title: "Four layouts, in order and at random",
    about: "A matrix is built for each entity in a list. The loop is the same in every variant: \
        only the struct's attributes differ. In order, the fewer bytes a layout loads the \
        better. At random, each array is one more page to look up and one more cache line to \
        wait for, and the source found columns about as slow as the fat struct. The table \
        counts the pages. The published shuffle is gentler than this uniform one, so expect \
        the random order to be slower here.",
    sources: &[HOLLOW],
    chart: Chart::Lines,
    counts: &[10_000, 100_000, 400_000, MILLION],
    turns: 9,
    variants,
    published: &[
        ("linear-fat", &[0.075, 2.295, 9.666, 25.834]),
        ("linear-lean", &[0.071, 0.715, 3.556, 9.869]),
        ("linear-split", &[0.073, 0.720, 3.241, 8.378]),
        ("linear-soa", &[0.067, 0.681, 3.073, 8.215]),
        ("random-fat", &[0.089, 4.004, 17.447, 45.502]),
        ("random-lean", &[0.085, 0.907, 11.146, 29.932]),
        ("random-split", &[0.091, 0.987, 16.182, 42.904]),
        ("random-soa", &[0.089, 1.020, 16.006, 42.206]),
    ],
    claims: &[
        Claim::beats(
            "linear-lean",
            "linear-fat",
            "Transforms in order are faster on a lean struct than on a fat one",
        ),
        Claim::beats(
            "linear-soa",
            "linear-lean",
            "Transforms in order are faster on columns than on a lean struct",
        ),
        Claim::equals(
            "random-soa",
            "random-fat",
            "Transforms in random order are as slow on columns as on a fat struct",
        ),
        Claim::beats(
            "random-lean",
            "random-soa",
            "Transforms in random order are faster on a lean struct than on columns",
        ),
        Claim::beats(
            "random-lean",
            "random-split",
            "Transforms in random order are faster on a lean struct than on one split in two",
        ),
        Claim::beats(
            "random-split-prefetch",
            "random-split",
            "Transforms in random order are faster with prefetching (for_each_at_mut) than \
            without",
        ),
    ],
    ..Experiment::USUAL
};

const ENTITY: usize = 376;
/// One byte short, and padded: the compiler then puts it last, and not among the other fields.
const REST: usize = ENTITY - size_of::<(Pose, Matrix)>() - 1;
const PAGE: usize = 4096;

trait Entity: Soa + From<Pose> + 'static {
    fn transform(entity: soa_core::Mut<'_, Self>);
    fn matrices(entities: &SoaVec<Self>) -> impl Iterator<Item = Matrix>;
    fn clear(entities: &mut SoaVec<Self>);
    /// How many pages the fields that `transform` touches lie on.
    fn pages(entity: soa_core::Ref<'_, Self>) -> usize;
}

macro_rules! entity {
    ($name:ident: pose $(#[$pose:meta])?, matrix $(#[$matrix:meta])?, rest #[$rest:meta]) => {
        #[derive(Soa)]
        struct $name {
            $(#[$pose])? position: [f32; 3],
            $(#[$pose])? rotation: [f32; 4],
            $(#[$pose])? scale: [f32; 3],
            $(#[$matrix])? matrix: Matrix,
            #[$rest] rest: [u8; REST],
        }

        impl From<Pose> for $name {
            fn from(Pose { position, rotation, scale }: Pose) -> Self {
                Self { position, rotation, scale, matrix: [0.0; 16], rest: [0; REST] }
            }
        }

        impl Entity for $name {
            #[inline(always)]
            fn transform(entity: soa_core::Mut<'_, Self>) {
                *entity.matrix = compose(entity.position, entity.rotation, entity.scale);
            }

            fn matrices(entities: &SoaVec<Self>) -> impl Iterator<Item = Matrix> {
                entities.iter().map(|entity| *entity.matrix)
            }

            fn clear(entities: &mut SoaVec<Self>) {
                entities.iter_mut().for_each(|entity| *entity.matrix = [0.0; 16]);
            }

            fn pages(entity: soa_core::Ref<'_, Self>) -> usize {
                pages([entity.position, entity.rotation, entity.scale, entity.matrix])
            }
        }
    };
}

entity!(Fat: pose #[soa(group = "all")], matrix #[soa(group = "all")], rest #[soa(group = "all")]);
entity!(Lean: pose #[soa(group = "hot")], matrix #[soa(group = "hot")], rest #[soa(cold)]);
entity!(Split: pose #[soa(group = "pose")], matrix, rest #[soa(cold)]);
entity!(Apart: pose, matrix, rest #[soa(cold)]);

fn pages(fields: [&[f32]; 4]) -> usize {
    let ends = |field: &[f32]| [field.as_ptr().addr(), field.as_ptr_range().end.addr() - 1];
    let mut pages = Vec::from_iter(fields.into_iter().flat_map(ends).map(|address| address / PAGE));
    pages.sort_unstable();
    pages.dedup();
    pages.len()
}

/// A layout's variants share its entities.
type Entities<T> = Rc<RefCell<SoaVec<T>>>;

fn one_by_one<T: Entity>(entities: &mut SoaVec<T>, ids: &[u32]) {
    ids.iter().for_each(|&id| T::transform(entities.at_mut(id as usize)));
}

fn prefetching<T: Entity>(entities: &mut SoaVec<T>, ids: &[u32]) {
    entities.for_each_at_mut(ids.iter().map(|&id| id as usize), T::transform);
}

/// The layout's entities, or `None` if the variants `ids` are skipped for want of memory.
fn build<T: Entity>(harness: &mut Harness, ids: &[&str]) -> Option<Entities<T>> {
    let bytes = harness.count as u64 * (ENTITY + ids.len() * size_of::<u32>()) as u64;
    let entities = poses(harness.count, harness.settings.seed).map(T::from);
    harness.claim_memory(ids, bytes, 0).then(|| Rc::new(RefCell::new(entities.collect())))
}

fn add<T: Entity>(
    harness: &mut Harness,
    entities: &Option<Entities<T>>,
    id: &str,
    label: &str,
    pass: fn(&mut SoaVec<T>, &[u32]),
) {
    let Some(entities) = entities else { return };
    let random = id.starts_with("random");
    let ids = if random {
        shuffled(harness.count, harness.settings.seed)
    } else {
        (0..harness.count as u32).collect()
    };
    let work = move |all: &mut Entities<T>| pass(&mut all.borrow_mut(), &ids);
    let workload =
        Workload::new(Rc::clone(entities), work, |all| of_floats(T::matrices(&all.borrow())));
    let variant =
        harness.add_built(id, label, workload.restored_by(|all| T::clear(&mut all.borrow_mut())));
    if random {
        let pages = entities.borrow().iter().map(T::pages).sum::<usize>() as f64;
        variant.note("4 KiB pages an entity", pages / variant.count as f64);
    }
}

fn variants(harness: &mut Harness) {
    let fat = build::<Fat>(harness, &["linear-fat", "random-fat"]);
    let lean = build::<Lean>(harness, &["linear-lean", "random-lean"]);
    let split = build::<Split>(harness, &["linear-split", "random-split", "random-split-prefetch"]);
    let apart = build::<Apart>(harness, &["linear-soa", "random-soa"]);
    for (order, heading) in [("linear", "In order"), ("random", "At random")] {
        harness.section(heading);
        add(harness, &fat, &format!("{order}-fat"), "Fat, 376 bytes", one_by_one);
        add(harness, &lean, &format!("{order}-lean"), "Lean, 104 bytes", one_by_one);
        add(harness, &split, &format!("{order}-split"), "Split, 40 + 64", one_by_one);
        add(harness, &apart, &format!("{order}-soa"), "A column each", one_by_one);
    }
    add(harness, &split, "random-split-prefetch", "Split, for_each_at_mut", prefetching);
}
