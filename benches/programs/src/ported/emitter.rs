//! A fountain of 10,000 sparks. Each frame moves them, replaces those that have burnt out, and
//! fills an instance buffer, with colours and sizes from curves. A few sparks end with a sound.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{FloatExt, Vec2, Vec4};
use soa_core::{Random, RowRng, math, prelude::*};

use crate::{Figure, Program, mean};

const DT: f32 = 1.0 / 60.0;
const GRAVITY: Vec2 = Vec2::new(0.0, -9.8);
const DRAG: f32 = 0.6;

#[derive(Soa)]
#[soa(derive(AsRow))]
struct Spark {
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten = Xy<_>)]
    vel: Vec2,
    angle: f32,
    spin: f32,
    size: f32,
    age: f32,
    lifetime: f32,
    #[soa(cold)]
    sound: Option<Arc<str>>,
}

#[vectorize]
impl Spark {
    fn spawn(rng: &mut RowRng, sound: &Arc<str>) -> Self {
        let direction: Vec2 = math::from_angle(FRAC_PI_2 + rng.range(-0.5..0.5));
        Self {
            pos: Vec2::new(rng.range(-0.5..0.5), 0.0),
            vel: direction * rng.range(8.0..14.0),
            angle: rng.range(0.0..TAU),
            spin: rng.range(0.0..6.0),
            size: rng.range(0.1..0.3),
            age: 0.0,
            lifetime: rng.range(0.5..1.5),
            sound: rng.chance(0.01).then(|| sound.clone()),
        }
    }

    fn step(&mut self) {
        self.vel += (GRAVITY - self.vel * DRAG) * DT;
        self.pos += self.vel * DT;
        self.angle += self.spin * DT;
        self.age += DT;
    }

    /// All that can be worked out before the curves are read.
    fn pose(&self, colours: usize, sizes: usize) -> Pose {
        let progress = self.age / self.lifetime;
        let (colour, scale) = (locate(colours, progress), locate(sizes, progress));
        Pose { pos: self.pos, angle: self.angle, size: self.size, colour, scale }
    }
}

struct Pose {
    pos: Vec2,
    angle: f32,
    size: f32,
    colour: (u32, f32),
    scale: (u32, f32),
}

/// The key before `t`, from 0 to 1, on a curve through evenly spaced keys, and how far past it is.
#[vectorize]
fn locate(keys: usize, t: f32) -> (u32, f32) {
    let place = t * (keys - 1) as f32;
    let key = (place as u32).min(keys as u32 - 2);
    (key, place - key as f32)
}

fn sample<T: Copy>(keys: &[T], (key, past): (u32, f32), lerp: impl Fn(T, T, f32) -> T) -> T {
    lerp(keys[key as usize], keys[key as usize + 1], past)
}

/// One spark, as a shader reads it.
#[derive(Default)]
#[repr(C)]
struct Instance {
    pos: [f32; 2],
    angle: f32,
    size: f32,
    colour: [f32; 4],
}

pub struct Emitter {
    sparks: SoaVec<Spark>,
    quota: usize,
    colours: Vec<Vec4>,
    sizes: Vec<f32>,
    sound: Arc<str>,
    played: Vec<Arc<str>>,
    instances: Vec<Instance>,
    random: Random,
}

impl Program for Emitter {
    const NAME: &str = "emitter";
    const WARM_UP: usize = 500;
    const TIMED: usize = 3000;

    fn new(scale: usize, seed: u64) -> Self {
        let keys = |count: u8| (0..count).map(move |key| f32::from(key) / f32::from(count - 1));
        Self {
            sparks: SoaVec::new(),
            quota: 10_000 * scale,
            colours: keys(6)
                .map(|t| Vec4::new(1.0, 1.0 - t, (1.0 - t).powi(3), 1.0 - t * t))
                .collect(),
            sizes: keys(20).map(|t| 0.2 + 2.0 * t.sqrt() * (1.0 - t)).collect(),
            sound: "crackle".into(),
            played: Vec::new(),
            instances: Vec::new(),
            random: Random::new(seed),
        }
    }

    fn frame(&mut self) {
        let burns_out = |spark: &mut Spark| {
            spark.step();
            spark.age >= spark.lifetime
        };
        self.sparks.update_then(burns_out, |spark| self.played.extend(spark.sound.take()));
        self.sparks.retain(|spark| spark.age < spark.lifetime);
        let missing = self.random.take(self.quota - self.sparks.len());
        missing.map(|rng| Spark::spawn(rng, &self.sound)).append_to(&mut self.sparks);
        self.instances.resize_with(self.sparks.len(), Instance::default);
        let (colours, sizes) = (&self.colours[..], &self.sizes[..]);
        let keys = (colours.len(), sizes.len());
        let poses = self.sparks.rows().map(move |spark| spark.pose(keys.0, keys.1));
        for (instance, pose) in self.instances.iter_mut().zip(poses) {
            let size = pose.size * sample(sizes, pose.scale, f32::lerp);
            let colour = sample(colours, pose.colour, Vec4::lerp).into();
            *instance = Instance { pos: pose.pos.into(), angle: pose.angle, size, colour };
        }
    }

    fn summary(&self) -> Vec<Figure> {
        vec![
            Figure::new("mean height", mean(&self.instances, |i| i.pos[1]), 0.03),
            Figure::new("mean angle", mean(&self.instances, |i| i.angle), 0.03),
            Figure::new("mean size", mean(&self.instances, |i| i.size), 0.03),
            Figure::new("mean opacity", mean(&self.instances, |i| i.colour[3]), 0.03),
            Figure::new("sounds played", self.played.len() as f64, 0.08),
        ]
    }
}
