//! A crystal of 4,000 Lennard-Jones atoms melts in a periodic 3D box. It is integrated by velocity
//! Verlet, in reduced units, and logs its energies at each step. At a larger scale the box is
//! longer.

use glam::{DVec3, IVec3};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use soa_core::{Grid, prelude::*};

use crate::{Figure, Program, mean};

const DT: f64 = 0.005;
const CUTOFF: f64 = 2.5;
const LATTICE: f64 = 1.68;
const TEMPERATURE: f64 = 1.5;

#[derive(Soa, Clone, Copy)]
struct Atom {
    #[soa(flatten = Xyz<_, f64>)]
    pos: DVec3,
    #[soa(flatten = Xyz<_, f64>)]
    vel: DVec3,
    #[soa(flatten = Xyz<_, f64>)]
    force: DVec3,
}

/// The energy of a pair, and the repulsion between them divided by their distance.
fn lennard_jones(distance_squared: f64) -> (f64, f64) {
    let inverse = 1.0 / distance_squared;
    let sixth = inverse * inverse * inverse;
    (4.0 * sixth * (sixth - 1.0), 48.0 * sixth * (sixth - 0.5) * inverse)
}

/// The point at `index` in a block of `counts` points, in which x changes fastest.
fn point_at(index: i32, counts: IVec3) -> IVec3 {
    IVec3::new(index, index / counts.x, index / (counts.x * counts.y)) % counts
}

pub struct Atoms {
    atoms: SoaVec<Atom>,
    size: DVec3,
    grid: Grid<3, f64>,
    /// The kinetic and the potential energy of an atom, after each step.
    log: Vec<(f64, f64)>,
}

impl Atoms {
    /// Meets each pair once, and returns the potential energy.
    fn find_forces(&mut self) -> f64 {
        self.atoms.update(|atom| atom.force = DVec3::ZERO);
        let mut potential = 0.0;
        self.atoms.update_near_pairs(
            &mut self.grid,
            |atom| atom.pos,
            |atom, other, offset| {
                let (energy, repulsion) = lennard_jones(offset.length_squared());
                potential += energy;
                atom.force -= offset * repulsion;
                other.force += offset * repulsion;
            },
        );
        potential
    }
}

impl Program for Atoms {
    const NAME: &str = "atoms";
    const WARM_UP: usize = 30;
    const TIMED: usize = 90;

    fn new(scale: usize, seed: u64) -> Self {
        let mut rng = SmallRng::seed_from_u64(seed);
        // A face-centred cubic lattice is every other point of a cubic one.
        let points = IVec3::new(20 * scale as i32, 20, 20);
        let sites = (0..points.element_product()).map(|index| point_at(index, points));
        let sites = sites.filter(|site| site.element_sum() % 2 == 0).map(|site| Atom {
            pos: (site.as_dvec3() + 0.5) * (LATTICE / 2.0),
            vel: DVec3::from_array(rng.random()) - 0.5,
            force: DVec3::ZERO,
        });
        let mut atoms: Vec<Atom> = sites.collect();
        let heating = (3.0 * TEMPERATURE / mean(&atoms, |atom| atom.vel.length_squared())).sqrt();
        atoms.iter_mut().for_each(|atom| atom.vel *= heating);

        let size = points.as_dvec3() * (LATTICE / 2.0);
        let grid = Grid::periodic(CUTOFF, size);
        // The forces in a perfect lattice cancel, so they start at zero.
        Self { atoms: atoms.into(), size, grid, log: Vec::new() }
    }

    fn frame(&mut self) {
        self.atoms.update(|atom| {
            atom.vel += atom.force * (DT / 2.0);
            atom.pos += atom.vel * DT;
            atom.pos -= (atom.pos / self.size).floor() * self.size;
        });
        let potential = self.find_forces();
        self.atoms.update(|atom| atom.vel += atom.force * (DT / 2.0));
        let kinetic: f64 = self.atoms.rows().map(|atom| atom.vel.length_squared() / 2.0).sum();
        let count = self.atoms.len() as f64;
        self.log.push((kinetic / count, potential / count));
    }

    fn summary(&self) -> Vec<Figure> {
        vec![
            Figure::new("kinetic energy", mean(&self.log, |step| step.0), 0.016),
            Figure::new("potential energy", mean(&self.log, |step| step.1), 0.004),
            Figure::new("total energy", mean(&self.log, |step| step.0 + step.1), 0.0004),
        ]
    }
}
