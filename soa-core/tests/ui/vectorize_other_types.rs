//! Calls that would change their meaning, or run on a copy.

use soa_core::vectorize;

#[derive(Clone, Copy)]
struct Gauge(f32);

impl Gauge {
    fn exp(&mut self) -> f32 {
        self.0 += 1.0;
        self.0
    }
}

#[vectorize]
fn changes_its_receiver(gauge: &mut Gauge) -> f32 {
    gauge.exp() //~ E0596
}

struct Formula(String);

impl Formula {
    fn sin(self) -> Self {
        self
    }
}

#[vectorize]
fn moves_its_receiver(formula: Formula) -> Formula {
    formula.sin() //~ E0507
}

trait Degrees {
    fn cos(self) -> f32;
}

impl Degrees for &f32 {
    fn cos(self) -> f32 {
        f32::cos(self.to_radians())
    }
}

#[vectorize]
fn means_the_trait(angle: &f32) -> f32 {
    angle.cos() //~ call it by its path
}

trait Turns {
    fn tan(&self) -> f32 {
        0.0
    }
}

impl Turns for &&f32 {}

#[vectorize]
fn means_the_trait_on_an_item(angle: &&f32) -> f32 {
    angle.tan() //~ call it by its path
}

fn main() {}
