use soa_core::Soa;

struct Vec2(f32, f32);

#[derive(Soa)] //~ `Vec2` cannot be stored as columns
struct Particle {
    #[soa(flatten)]
    pos: Vec2, //~ add `#[derive(Soa)]`
    life: f32,
}

fn main() {}
