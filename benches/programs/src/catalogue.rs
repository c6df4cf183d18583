//! The list of programs, and one run of each form.

use std::time::{Duration, Instant};

use crate::{Figure, Program, annotated, approximated, on_vec, ported};

const SEED: u64 = 1;

/// Runs one form of a program, from its start, at a scale.
pub type Form = fn(usize) -> Run;

/// A program in each of its forms.
pub struct Entry {
    /// One lower-case word.
    pub name: &'static str,
    /// What it simulates.
    pub about: &'static str,
    /// How many rows it has at scale 1.
    pub rows: usize,
    /// The baseline.
    pub on_vec: Form,
    /// The baseline with `#[vectorize]` on its rows' methods.
    pub annotated: Form,
    /// The port.
    pub ported: Form,
    /// The port with `approx`, if that changes it.
    pub approximated: Option<Form>,
}

macro_rules! entry {
    ($module:ident::$program:ident, $rows:expr, $about:expr $(, $approximated:ident)?) => {
        Entry {
            name: on_vec::$module::$program::NAME,
            about: $about,
            rows: $rows,
            on_vec: run::<on_vec::$module::$program>,
            annotated: run::<annotated::$module::$program>,
            ported: run::<ported::$module::$program>,
            approximated: entry!(@form $($approximated::$module::$program)?),
        }
    };
    (@form) => { None };
    (@form $program:ty) => { Some(run::<$program>) };
}

/// All eight.
pub const PROGRAMS: [Entry; 8] = [
    entry!(emitter::Emitter, 10_000, "sparks, with an instance buffer", approximated),
    entry!(flock::Flock, 5_000, "boids"),
    entry!(fluid::Fluid, 5_000, "a dam break"),
    entry!(pile::Pile, 3_000, "balls that settle"),
    entry!(atoms::Atoms, 4_000, "molecular dynamics"),
    entry!(outbreak::Outbreak, 20_000, "an epidemic", approximated),
    entry!(tracer::Tracer, 500, "a path tracer"),
    entry!(slime::Slime, 200_000, "a slime mould", approximated),
];

/// What came of a run.
pub struct Run {
    /// The mean time of a timed frame.
    pub frame: Duration,
    /// The state after the last frame.
    pub summary: Vec<Figure>,
}

impl Run {
    /// Says which figure of `port` this run, of the baseline, does not accept.
    pub fn check(&self, port: &Self) -> Result<(), String> {
        let names = |run: &Self| Vec::from_iter(run.summary.iter().map(|figure| figure.name));
        if names(self) != names(port) {
            return Err(format!("its figures are {:?}, not {:?}", names(port), names(self)));
        }
        let mut pairs = self.summary.iter().zip(&port.summary);
        match pairs.find(|(wanted, found)| !wanted.accepts(found.value)) {
            Some((Figure { name, value, tolerance }, found)) => Err(format!(
                "its {name} is {}, which is not within {}% of {value}",
                found.value,
                tolerance * 100.0
            )),
            None => Ok(()),
        }
    }
}

fn run<P: Program>(scale: usize) -> Run {
    let mut program = P::new(scale, SEED);
    (0..P::WARM_UP).for_each(|_| program.frame());
    let start = Instant::now();
    (0..P::TIMED).for_each(|_| program.frame());
    Run { frame: start.elapsed() / P::TIMED as u32, summary: program.summary() }
}
