//! A fountain that spawns, moves and retires a million particles, and prints its frame time.
//!
//!     cargo run --release --example fountain

use std::time::Instant;

use soa_core::prelude::*;

const DT: f32 = 1.0 / 60.0;
const FRAMES: u32 = 360;
/// With a life of two seconds on average, this keeps a million in the air.
const SPAWNED_EACH_FRAME: u32 = 8400;

#[derive(Soa)]
struct Vec2 {
    x: f32,
    y: f32,
}

#[derive(Soa)]
struct Droplet {
    #[soa(flatten)]
    pos: Vec2,
    #[soa(flatten)]
    vel: Vec2,
    life: f32,
    /// Only read at the end, so it stays out of the loop's way.
    #[soa(cold)]
    born_in_frame: u32,
}

impl Droplet {
    fn new(number: u32, frame: u32) -> Self {
        // Multiples of an irrational number spread evenly, so no random numbers are needed.
        let spread = |step: f64| (f64::from(number) * step).fract() as f32;
        Self {
            pos: Vec2 { x: 0.0, y: 0.0 },
            vel: Vec2 {
                x: 6.0 * spread(0.754_877_666) - 3.0,
                y: 5.0 + 4.0 * spread(0.569_840_291),
            },
            life: 1.5 + spread(0.618_033_989),
            born_in_frame: frame,
        }
    }

    #[inline]
    fn step(&mut self) {
        self.vel.y -= 9.81 * DT;
        self.pos.x += self.vel.x * DT;
        self.pos.y += self.vel.y * DT;
        self.life -= DT;
        if self.pos.y < 0.0 {
            self.pos.y = 0.0;
            self.vel.y *= -0.4;
        }
    }
}

fn main() {
    let mut droplets = SoaVec::new();
    let mut second = Instant::now();
    for frame in 1..=FRAMES {
        let numbers = frame * SPAWNED_EACH_FRAME..(frame + 1) * SPAWNED_EACH_FRAME;
        droplets.extend(numbers.map(|number| Droplet::new(number, frame)));
        droplets.update(Droplet::step);
        droplets.retain(|droplet| *droplet.life > 0.0);
        if frame % 60 == 0 {
            println!("{:>9} droplets, {:.2?} a frame", droplets.len(), second.elapsed() / 60);
            second = Instant::now();
        }
    }
    println!("the oldest was born in frame {}", droplets.at(0).born_in_frame);
}
