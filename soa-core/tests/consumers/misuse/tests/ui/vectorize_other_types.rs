//! The calls that `#[vectorize]` cannot rewrite. Each fails to compile, and none runs on a copy.

use soa_core::vectorize;

#[derive(Clone, Copy)]
struct Gauge(f32);

impl Gauge {
    fn powf(&mut self, exponent: f32) -> f32 {
        self.0 += exponent;
        self.0
    }
}

#[vectorize]
fn changes_its_receiver(gauge: &mut Gauge, x: f32) -> f32 {
    gauge.powf((x * x).sqrt()) //~ E0596
}

struct Formula(String);

impl Formula {
    fn powf(self, _: f32) -> Self {
        self
    }
}

#[vectorize]
fn moves_its_receiver(formula: Formula, x: f32) -> Formula {
    formula.powf((x * x).sqrt()) //~ E0507
}

fn main() {}
