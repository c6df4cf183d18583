use std::hint::black_box;
use std::slice::Iter;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "objects",
    title: "From game objects to plain data",
    about: "Sparks whose size, spin and colour follow six curves over their life. First each is a \
        boxed game object with its own copy of the curves, in one list with objects of other \
        kinds. Then they are plain structs in an array, with the curves held once, and then \
        columns. In the published C#, the first step took 20,000 particles to 100,000.",
    sources: &[SAKET],
    variants,
    claims: &[
        Claim::beats(
            "structs",
            "boxed",
            "Sparks are faster as plain structs that share their curves than as boxed game \
            objects",
        )
        .published(5.0),
        Claim::beats(
            "columns",
            "structs",
            "Sparks, whose loop uses every field, are faster as columns (iter_mut) than as \
            structs",
        ),
        Claim::beats(
            "columns-fast",
            "structs",
            "Sparks are faster as columns with for_each_mut than as structs",
        ),
    ],
    ..Experiment::USUAL
};

const KEYS: usize = 6;
/// Size, spin, red, green, blue and alpha.
type Curves = [[f32; KEYS]; 6];
/// One game object in this many is not a spark.
const OTHERS_EVERY: usize = 10;

#[derive(Soa, Clone, Copy, Default)]
struct Spark {
    x: f32,
    y: f32,
    vel_x: f32,
    vel_y: f32,
    age: f32,
    lifetime: f32,
    size: f32,
    angle: f32,
    red: f32,
    green: f32,
    blue: f32,
    alpha: f32,
}

/// One frame, on fields that are borrowed from a struct or from a view.
macro_rules! glow {
    ($shape:ident, $spark:expr, $curves:expr) => {{
        let $shape { x, y, vel_x, vel_y, age, lifetime, size, angle, red, green, blue, alpha } =
            $spark;
        motion::advance(x, y, *vel_x, *vel_y);
        *age = if *age + DT < *lifetime { *age + DT } else { 0.0 };
        let along = *age / *lifetime * (KEYS - 1) as f32;
        let key = (along as i32).clamp(0, KEYS as i32 - 2);
        let (share, key) = (along - key as f32, key as usize);
        let sample = |curve: usize| {
            $curves[curve][key] + ($curves[curve][key + 1] - $curves[curve][key]) * share
        };
        *angle += sample(1) * DT;
        (*size, *red, *green, *blue, *alpha) =
            (sample(0), sample(2), sample(3), sample(4), sample(5));
    }};
}

fn curves() -> Curves {
    black_box(std::array::from_fn(|curve| {
        std::array::from_fn(|key| ((curve + 3 * key) % 7) as f32 / 7.0)
    }))
}

fn sparks(count: usize, seed: u64) -> impl Iterator<Item = Spark> {
    particles(count, seed).map(|Particle { x, y, vel_x, vel_y, size, .. }| Spark {
        x,
        y,
        vel_x,
        vel_y,
        age: x / motion::WIDTH,
        lifetime: size / 4.0,
        ..Spark::default()
    })
}

fn sum(sparks: impl Iterator<Item = Spark>) -> u64 {
    of_floats(sparks.map(|s| [s.x, s.y, s.age, s.size, s.angle, s.red, s.green, s.blue, s.alpha]))
}

trait GameObject {
    fn update(&mut self);
    fn spark(&self) -> Option<Spark>;
    /// Goes back to the first frame, taking the next of `sparks` if it needs one.
    fn restart(&mut self, sparks: &mut Iter<'_, Spark>);
}

struct SparkObject(Spark, Curves);

impl GameObject for SparkObject {
    fn update(&mut self) {
        glow!(Spark, &mut self.0, self.1);
    }

    fn spark(&self) -> Option<Spark> {
        Some(self.0)
    }

    fn restart(&mut self, sparks: &mut Iter<'_, Spark>) {
        self.0 = *sparks.next().expect("one was saved for each");
    }
}

struct Timer(f32);

impl GameObject for Timer {
    fn update(&mut self) {
        self.0 += DT;
    }

    fn spark(&self) -> Option<Spark> {
        None
    }

    fn restart(&mut self, _: &mut Iter<'_, Spark>) {
        self.0 = 0.0;
    }
}

fn variants(harness: &mut Harness) {
    let (object, spark, curves) = (size_of::<SparkObject>(), size_of::<Spark>(), curves());
    harness.section("One frame of sparks");
    let boxed =
        harness.add("boxed", "Boxed game objects", object + 3 * BOX_OVERHEAD, |count, seed| {
            let mut objects: Vec<Box<dyn GameObject>> = Vec::new();
            for spark in sparks(count, seed) {
                if objects.len().is_multiple_of(OTHERS_EVERY) {
                    objects.push(Box::new(Timer(0.0)));
                }
                objects.push(Box::new(SparkObject(spark, curves)));
            }
            Workload::new(
                objects,
                |objects| objects.iter_mut().for_each(|object| object.update()),
                |objects| sum(objects.iter().filter_map(|object| object.spark())),
            )
            .restored_from(
                |_| Vec::from_iter(sparks(count, seed)),
                |objects, saved| {
                    let mut saved = saved.iter();
                    objects.iter_mut().for_each(|object| object.restart(&mut saved));
                },
            )
        });
    note_size(boxed, object);
    let structs = harness.add("structs", "Structs, curves held once", spark, |count, seed| {
        let step =
            move |rows: &mut Vec<Spark>| rows.iter_mut().for_each(|s| glow!(Spark, s, curves));
        Workload::new(sparks(count, seed).collect(), step, |rows| sum(rows.iter().copied()))
            .restored_from_clone()
    });
    note_size(structs, spark);
    let sum_columns = |rows: &SoaVec<Spark>| sum(rows.iter().map(|s| s.to_row()));
    harness.add("columns", "Columns, iter_mut", spark, |count, seed| {
        let step = move |rows: &mut SoaVec<Spark>| {
            rows.iter_mut().for_each(|s| glow!(SparkMut, s, curves))
        };
        Workload::new(sparks(count, seed).collect(), step, sum_columns).restored_from_clone()
    });
    harness.add("columns-fast", "Columns, for_each_mut", spark, |count, seed| {
        let step =
            move |rows: &mut SoaVec<Spark>| rows.for_each_mut(|s| glow!(SparkMut, s, curves));
        Workload::new(sparks(count, seed).collect(), step, sum_columns).restored_from_clone()
    });
}
