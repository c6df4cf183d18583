use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "hot-cold",
    title: "Keeping rarely used fields apart",
    about: "Each particle gains a history that Fall never reads: 80 bytes a particle in the \
        published C++. Left in the struct, it rides through the cache on every frame. Kept apart, \
        it costs the loop nothing. A column for each of its fields would do that too, so the last \
        two charts show what marking them cold adds: the history is then one fetch and not five.",
    sources: &[HORTON, COMMON_ADVICE],
    variants,
    published: &[("fat", &[4.26]), ("split", &[1.92])],
    claims: &[
        Claim::beats(
            "split",
            "fat",
            "Fall is faster with unused fields split off than left in the struct",
        ),
        Claim::beats(
            "boxed-cold",
            "fat",
            "Fall is faster with unused fields behind a pointer than left in the struct",
        ),
        Claim::beats(
            "soa-cold-fast",
            "split",
            "Fall is faster on vectorised columns than on one group of hot fields",
        ),
        Claim::beats(
            "remove-cold",
            "remove-columns",
            "A random swap_remove is faster with five fields marked cold than with a column \
            for each",
        ),
        Claim::beats(
            "history-cold",
            "history-columns",
            "Reading five fields of a random row is faster if they are marked cold than with \
            a column for each",
        ),
    ],
    ..Experiment::USUAL
};

/// A particle with a history, whose fields take the attributes `$hot` and `$cold`.
macro_rules! with_history {
    ($(#[$derive:meta])* $name:ident [$($hot:tt)*] [$($cold:tt)*]) => {
        particle_with!($(#[$derive])* $name [$($hot)*] {
            $($cold)* born_at: f32, $($cold)* travelled: f32, $($cold)* top_speed: f32,
            $($cold)* bounces: i32, $($cold)* name: String
        });

        impl From<Particle> for $name {
            fn from(p: Particle) -> Self {
                Self::new(p, p.size, p.x, p.vel_x, p.y as i32, String::new())
            }
        }
    };
}

with_history!(Fat [] []);
with_history!(#[derive(Soa)] Split [#[soa(group = "hot")]] [#[soa(cold)]]);
with_history!(#[derive(Soa, Clone)] #[soa(derive(Clone))] Cold [] [#[soa(cold)]]);
with_history!(#[derive(Soa, Clone)] #[soa(derive(Clone))] AllColumns [] []);

type History = (f32, f32, f32, i32, String);
particle_with!(Boxed [] { history: Box<History> });

pub(super) const FAT: usize = size_of::<Fat>();

fn filled<T: Soa + From<Particle>>(count: usize, seed: u64) -> SoaVec<T> {
    particles(count, seed).map(T::from).collect()
}

pub(super) fn whole_structs(count: usize, seed: u64) -> Workload<impl Sized> {
    surveyed!(Fall, falling_structs!(Vec::from_iter(particles(count, seed).map(Fat::from))))
}

pub(super) fn hot_group(count: usize, seed: u64) -> Workload<impl Sized> {
    surveyed!(Fall, falling_columns!(plain filled::<Split>(count, seed)))
}

pub(super) fn hot_columns(count: usize, seed: u64) -> Workload<impl Sized> {
    falling_columns!(plain filled::<Cold>(count, seed))
}

pub(super) fn hot_columns_fast(count: usize, seed: u64) -> Workload<impl Sized> {
    falling_columns!(fast filled::<Cold>(count, seed))
}

/// A tenth of the rows, at random.
fn some_rows(count: usize, seed: u64) -> Vec<u32> {
    shuffled(count, seed)[..count.div_ceil(10)].into()
}

/// Each removed row is pushed again, so that the work can be repeated.
macro_rules! removing {
    ($row:ty) => {
        |count, seed| {
            let victims = some_rows(count, seed);
            let churn = move |rows: &mut SoaVec<$row>| {
                for &victim in &victims {
                    let row = rows.swap_remove(victim as usize);
                    rows.push(row);
                }
            };
            Workload::new(filled(count, seed), churn, |rows| {
                of_words(
                    (0..).zip(rows).map(|(place, p)| [place, p.x.to_bits(), *p.bounces as u32]),
                )
            })
            .restored_from_clone()
        }
    };
}

macro_rules! reading_history {
    ($row:ty) => {
        |count, seed| {
            let wanted = some_rows(count, seed);
            let read = move |(rows, sum): &mut (SoaVec<$row>, u64)| {
                *sum = of_words(wanted.iter().map(|&index| {
                    let p = rows.at(index as usize);
                    [(p.born_at + p.travelled + p.top_speed).to_bits()
                        ^ *p.bounces as u32
                        ^ p.name.len() as u32]
                }));
            };
            Workload::new((filled(count, seed), 0), read, |(_, sum)| *sum)
        }
    };
}

fn variants(harness: &mut Harness) {
    harness.section("Fall");
    note_size(harness.add("fat", "Vec of whole structs", FAT, whole_structs), FAT);
    harness.add("split", "One hot group, the rest cold", FAT, hot_group);
    harness.add("boxed-cold", "Vec, with the history boxed", FAT + BOX_OVERHEAD, |count, seed| {
        let rows = particles(count, seed).map(|p| Boxed::new(p, Box::default()));
        falling_structs!(Vec::from_iter(rows))
    });
    harness.add("soa-cold", "Hot columns, iter_mut", FAT, hot_columns);
    harness.add("soa-cold-fast", "Hot columns, for_each_mut", FAT, hot_columns_fast);

    harness.section("Swap-removing a tenth at random");
    harness.add("remove-columns", "A column for each field", FAT, removing!(AllColumns));
    harness.add("remove-cold", "The history cold", FAT, removing!(Cold));

    harness.section("Reading a tenth of the histories at random");
    harness.add("history-columns", "A column for each field", FAT, reading_history!(AllColumns));
    harness.add("history-cold", "The history cold", FAT, reading_history!(Cold));
}
