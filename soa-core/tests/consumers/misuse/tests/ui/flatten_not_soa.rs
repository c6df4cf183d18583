use soa_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Vec2(f32, f32);

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(Clone, Debug, PartialEq))]
struct Particle {
    #[soa(flatten)]
    pos: Vec2, //~ write `#[soa(flatten = Xyz<_>)]`
    life: f32,
}

#[derive(Soa)]
struct Unbounded<T> {
    #[soa(flatten)]
    inner: T, //~ add the bound `Soa`
}

#[derive(Soa)]
struct Borrowing<'a> {
    #[soa(flatten)]
    name: &'a str, //~ cannot be flattened
}

fn main() {
    let mut particles = soa_vec![Particle { pos: Vec2(1.0, 2.0), life: 1.0 }];
    particles.update(|particle| particle.pos.0 += particle.life);
    particles.for_each_mut(|particle| *particle.life += *particle.pos.0);
    println!("{particles:?}");
}
