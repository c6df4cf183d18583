//! One loop over rows of three kinds, in random order, with the enum stored in three ways.

use soa_core::{Mirror, prelude::*};

use crate::harness::{Rng, Scene, VEC, Variant, ours};

#[derive(Clone, Copy, Debug)]
enum Motion {
    Drift { speed: f32 },
    Spring { rest: f32, stiffness: f32 },
    Fall { speed: f32, gravity: f32 },
}

#[vectorize]
impl Motion {
    fn step(&mut self, height: &mut f32, dt: f32) {
        match self {
            Self::Drift { speed } => *height += *speed * dt,
            Self::Spring { rest, stiffness } => *height += (*rest - *height) * *stiffness * dt,
            Self::Fall { speed, gravity } => {
                *speed -= *gravity * dt;
                *height += *speed * dt;
            }
        }
    }
}

#[derive(Soa, Clone, Copy, Debug)]
struct Mover {
    id: u32,
    height: f32,
    motion: Motion,
}

#[derive(Soa, Clone, Copy)]
struct Tagged {
    tag: u8,
    first: f32,
    second: f32,
}

#[vectorize]
impl Mirror for Tagged {
    type Of = Motion;

    fn split(motion: Motion) -> Self {
        let (tag, first, second) = match motion {
            Motion::Drift { speed } => (0, speed, 0.0),
            Motion::Spring { rest, stiffness } => (1, rest, stiffness),
            Motion::Fall { speed, gravity } => (2, speed, gravity),
        };
        Self { tag, first, second }
    }

    fn join(self) -> Motion {
        match self.tag {
            0 => Motion::Drift { speed: self.first },
            1 => Motion::Spring { rest: self.first, stiffness: self.second },
            _ => Motion::Fall { speed: self.first, gravity: self.second },
        }
    }
}

#[derive(Soa, Clone, Copy)]
struct MirroredMover {
    id: u32,
    height: f32,
    #[soa(flatten = Tagged)]
    motion: Motion,
}

impl From<Mover> for MirroredMover {
    fn from(Mover { id, height, motion }: Mover) -> Self {
        Self { id, height, motion }
    }
}

impl From<MirroredMover> for Mover {
    fn from(MirroredMover { id, height, motion }: MirroredMover) -> Self {
        Self { id, height, motion }
    }
}

#[derive(Soa, Clone, Copy)]
struct OfOneKind {
    id: u32,
    height: f32,
    first: f32,
    second: f32,
}

/// The drifting, the sprung and the falling rows.
#[derive(Clone, Default)]
struct ByKind([SoaVec<OfOneKind>; 3]);

impl ByKind {
    fn step(&mut self, dt: f32) {
        let [drifting, sprung, falling] = &mut self.0;
        drifting.update(|row| row.height += row.first * dt);
        sprung.update(|row| row.height += (row.first - row.height) * row.second * dt);
        falling.update(|row| {
            row.first -= row.second * dt;
            row.height += row.first * dt;
        });
    }
}

impl FromIterator<Mover> for ByKind {
    fn from_iter<I: IntoIterator<Item = Mover>>(movers: I) -> Self {
        let mut kinds = Self::default();
        for Mover { id, height, motion } in movers {
            let Tagged { tag, first, second } = Tagged::split(motion);
            kinds.0[usize::from(tag)].push(OfOneKind { id, height, first, second });
        }
        kinds
    }
}

impl IntoIterator for ByKind {
    type Item = Mover;
    type IntoIter = std::vec::IntoIter<Mover>;

    fn into_iter(self) -> Self::IntoIter {
        let mut movers = Vec::new();
        for (rows, tag) in self.0.into_iter().zip(0..) {
            movers.extend(rows.into_iter().map(|OfOneKind { id, height, first, second }| Mover {
                id,
                height,
                motion: Tagged { tag, first, second }.join(),
            }));
        }
        movers.sort_by_key(|mover| mover.id);
        movers.into_iter()
    }
}

pub(super) fn variants(rows: usize) -> Vec<Variant> {
    let mut r = Rng::new();
    let movers = (0..rows as u32).map(|id| {
        let (first, second) = (r.around(9.0), r.range(1.0, 9.0));
        let motion = Tagged { tag: r.pick(&[0, 1, 2]), first, second }.join();
        Mover { id, height: r.around(99.0), motion }
    });
    let scene = Scene::of(movers.collect(), ());
    vec![
        scene.variant(VEC, |rows: &mut Vec<Mover>, (), dt| {
            rows.iter_mut().for_each(|row| row.motion.step(&mut row.height, dt));
        }),
        scene.variant(ours("one column"), |rows: &mut SoaVec<Mover>, (), dt| {
            rows.update(|row| row.motion.step(&mut row.height, dt));
        }),
        scene.variant(ours("a mirror"), |rows: &mut SoaVec<MirroredMover>, (), dt| {
            rows.update(|row| row.motion.step(&mut row.height, dt));
        }),
        scene.variant(ours("a container each"), |rows: &mut ByKind, (), dt| rows.step(dt)),
    ]
}
