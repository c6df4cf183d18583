//! A path tracer over 500 spheres of matte, metal and glass, with no acceleration structure. Each
//! frame adds one sample to each pixel of a small image. The scene is the same for every seed.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use soa_core::prelude::*;

use crate::{Figure, Program, mean};

const WIDTH: usize = 96;
const HEIGHT: usize = 64;
const MAX_RAYS: usize = 12;
const EYE: Vec3 = vec3(0.0, 3.0, 12.0);
/// The radius of the sphere that is the ground.
const PLANET: f32 = 500.0;

#[derive(Clone, Copy)]
enum Material {
    Matte { colour: Vec3 },
    Metal { colour: Vec3, roughness: f32 },
    Glass,
}

impl Material {
    /// The next direction of a path, and the share of each colour that is kept.
    fn scatter(self, dir: Vec3, normal: Vec3, rng: &mut SmallRng) -> (Vec3, Vec3) {
        match self {
            Self::Matte { colour } => (normal + random_direction(rng), colour),
            Self::Metal { colour, roughness } => {
                (dir.reflect(normal) + random_direction(rng) * roughness, colour)
            }
            Self::Glass => {
                let entering = dir.dot(normal) < 0.0;
                let (normal, ratio) = if entering { (normal, 1.0 / 1.5) } else { (-normal, 1.5) };
                let reflectance = 0.04 + 0.96 * (1.0 + dir.dot(normal)).powi(5);
                let refracted = dir.refract(normal, ratio);
                let reflects = refracted == Vec3::ZERO || rng.random::<f32>() < reflectance;
                (if reflects { dir.reflect(normal) } else { refracted }, Vec3::ONE)
            }
        }
    }
}

fn random_direction(rng: &mut SmallRng) -> Vec3 {
    let z: f32 = rng.random_range(-1.0..1.0);
    (Vec2::from_angle(rng.random_range(0.0..TAU)) * (1.0 - z * z).sqrt()).extend(z)
}

#[derive(Soa, Clone, Copy)]
struct Sphere {
    #[soa(flatten = Xyz<_>)]
    centre: Vec3,
    radius: f32,
    #[soa(cold)]
    material: Material,
}

impl Sphere {
    /// The spheres lie on the ground, in a sunflower's spiral.
    fn numbered(number: usize) -> Self {
        let n = number as f32;
        let spot = Vec2::from_angle(n * 2.399_963) * 0.55 * n.sqrt();
        let up = vec3(spot.x, PLANET, spot.y).normalize();
        let colour = (vec3(0.37, 0.61, 0.83) * n).fract() * 0.8 + 0.15;
        let material = match number % 10 {
            0 => Material::Glass,
            1 | 2 => Material::Metal { colour, roughness: (n * 0.29).fract() * 0.4 },
            _ => Material::Matte { colour },
        };
        let radius = 0.15 + 0.25 * (n * 0.71).fract();
        Self { centre: up * (PLANET + radius) - Vec3::Y * PLANET, radius, material }
    }

    /// Where a line with a unit direction is nearest the centre, and the square of half its chord.
    #[vectorize]
    fn chord(&self, origin: Vec3, dir: Vec3) -> (f32, f32) {
        let to_centre = self.centre - origin;
        let along = to_centre.dot(dir);
        (along, along * along - to_centre.length_squared() + self.radius * self.radius)
    }

    /// How far a ray with a unit direction goes before it meets the surface.
    fn hit(&self, origin: Vec3, dir: Vec3) -> Option<f32> {
        let (along, discriminant) = self.chord(origin, dir);
        let half_chord = discriminant.sqrt();
        [along - half_chord, along + half_chord].into_iter().find(|&distance| distance > 0.005)
    }
}

pub struct Tracer {
    spheres: SoaVec<Sphere>,
    /// The sum of each pixel's samples.
    image: Vec<Vec3>,
    samples: u32,
    ground_hits: u32,
    rng: SmallRng,
}

impl Tracer {
    fn trace(&mut self, mut origin: Vec3, mut dir: Vec3) -> Vec3 {
        let mut kept = Vec3::ONE;
        for _ in 0..MAX_RAYS {
            let spheres = self.spheres.views();
            let crossed = spheres.filter(move |s| s.as_row().chord(origin, dir).1 >= 0.0);
            let hits = crossed.into_iter().filter_map(|s| Some((s.as_row().hit(origin, dir)?, s)));
            let Some((distance, sphere)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return kept * Vec3::ONE.lerp(vec3(0.4, 0.6, 1.0), 0.5 + 0.5 * dir.y);
            };
            let sphere = sphere.as_row();
            self.ground_hits += u32::from(sphere.radius == PLANET);
            origin += dir * distance;
            let normal = (origin - sphere.centre).normalize();
            let (next, colour) = sphere.material.scatter(dir, normal, &mut self.rng);
            (dir, kept) = (next.normalize_or(normal), kept * colour);
        }
        Vec3::ZERO
    }
}

impl Program for Tracer {
    const NAME: &str = "tracer";
    const WARM_UP: usize = 4;
    const TIMED: usize = 28;

    fn new(scale: usize, seed: u64) -> Self {
        let material = Material::Matte { colour: Vec3::splat(0.5) };
        let ground = Sphere { centre: Vec3::NEG_Y * PLANET, radius: PLANET, material };
        let spheres = (1..500 * scale).map(Sphere::numbered).chain([ground]).collect();
        let image = vec![Vec3::ZERO; WIDTH * HEIGHT];
        Self { spheres, image, samples: 0, ground_hits: 0, rng: SmallRng::seed_from_u64(seed) }
    }

    fn frame(&mut self) {
        for pixel in 0..WIDTH * HEIGHT {
            let x = ((pixel % WIDTH) as f32 + self.rng.random::<f32>()) / WIDTH as f32;
            let y = ((pixel / WIDTH) as f32 + self.rng.random::<f32>()) / HEIGHT as f32;
            let light = self.trace(EYE, vec3(0.9 * (x - 0.5), -0.6 * y, -1.0).normalize());
            self.image[pixel] += light;
        }
        self.samples += 1;
    }

    fn summary(&self) -> Vec<Figure> {
        let brightness = |sum: &Vec3| sum.element_sum() / 3.0 / self.samples as f32;
        let paths = f64::from(self.samples) * self.image.len() as f64;
        vec![
            Figure::new("mean brightness", mean(&self.image, brightness), 0.005),
            Figure::new("ground hits of a path", f64::from(self.ground_hits) / paths, 0.02),
        ]
    }
}
