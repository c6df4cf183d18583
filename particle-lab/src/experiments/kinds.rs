use rand::RngExt;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "kinds",
    title: "Two kinds of particle",
    about: "A coin toss makes each particle fall or float. Mixed in one array, the kind is a \
        branch that the processor guesses wrong half the time. Behind trait objects it is \
        also a pointer and a call. An array for each kind has neither. A vectorised loop has \
        another way out: it works out both results, and picks one for each particle.",
    sources: &[HORTON],
    counts: &[100_000, MILLION],
    variants,
    annotate: note_frame_shares,
    published: &[
        ("two-vectors", &[0.17, 1.53]),
        ("match-blocks", &[0.0, 1.63]),
        ("match-mixed", &[0.0, 4.42]),
        ("dyn-blocks", &[0.0, 3.70]),
        ("dyn-mixed", &[0.60, 7.14]),
        ("dyn-mixed-sorted", &[0.0, 15.49]),
    ],
    claims: &[
        Claim::beats(
            "match-blocks",
            "match-mixed",
            "A match on two kinds of particle is faster if they come in blocks than mixed",
        ),
        Claim::beats(
            "match-blocks",
            "dyn-blocks",
            "With kinds in blocks, a match is faster than boxed trait objects",
        ),
        Claim::beats(
            "two-vectors",
            "dyn-mixed",
            "A Vec for each kind of particle is faster than mixed trait objects",
        ),
        Claim::beats(
            "dyn-mixed",
            "dyn-mixed-sorted",
            "Mixed trait objects are faster in allocation order than sorted",
        ),
        Claim::beats(
            "soa-mixed-fast",
            "soa-mixed",
            "Columns of mixed kinds are faster vectorised (update) than scalar (iter_mut)",
        ),
        Claim::equals(
            "soa-blocks-fast",
            "soa-mixed-fast",
            "A vectorised loop is as fast on kinds in blocks as on mixed kinds",
        ),
    ],
    ..Experiment::USUAL
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Falling,
    Floating,
}

particle_with!(#[derive(Soa)] Tagged [] { kind: Kind });

#[inline(always)]
fn float(x: &mut f32, y: &mut f32, vel_x: f32, vel_y: f32, life: &mut f32) {
    *life -= DT;
    motion::advance(x, y, vel_x, vel_y * 0.25);
}

impl Tagged {
    #[inline(always)]
    fn step(&mut self) {
        match self.kind {
            Kind::Falling => fall_struct!(self),
            Kind::Floating => {
                float(&mut self.x, &mut self.y, self.vel_x, self.vel_y, &mut self.life)
            }
        }
    }
}

trait Actor {
    fn step(&mut self);
    fn particle(&self) -> &Particle;
    fn particle_mut(&mut self) -> &mut Particle;
}

struct Faller(Particle);
struct Floater(Particle);

impl Actor for Faller {
    fn step(&mut self) {
        fall_struct!(&mut self.0);
    }

    fn particle(&self) -> &Particle {
        &self.0
    }

    fn particle_mut(&mut self) -> &mut Particle {
        &mut self.0
    }
}

impl Actor for Floater {
    fn step(&mut self) {
        let p = &mut self.0;
        float(&mut p.x, &mut p.y, p.vel_x, p.vel_y, &mut p.life);
    }

    fn particle(&self) -> &Particle {
        &self.0
    }

    fn particle_mut(&mut self) -> &mut Particle {
        &mut self.0
    }
}

const TAGGED: usize = size_of::<Tagged>();
const ACTOR: usize = PARTICLE + size_of::<Box<dyn Actor>>() + BOX_OVERHEAD;

fn mixed(count: usize, seed: u64) -> impl Iterator<Item = (Particle, Kind)> {
    let mut coin = random(!seed);
    particles(count, seed)
        .map(move |p| (p, if coin.random() { Kind::Falling } else { Kind::Floating }))
}

fn only(kind: Kind, count: usize, seed: u64) -> impl Iterator<Item = (Particle, Kind)> {
    mixed(count, seed).filter(move |(_, it)| *it == kind)
}

fn in_blocks(count: usize, seed: u64) -> impl Iterator<Item = (Particle, Kind)> {
    only(Kind::Falling, count, seed).chain(only(Kind::Floating, count, seed))
}

fn apart<C: FromIterator<Particle>>(count: usize, seed: u64) -> [C; 2] {
    [Kind::Falling, Kind::Floating].map(|kind| only(kind, count, seed).map(|(p, _)| p).collect())
}

fn matching(all: impl Iterator<Item = (Particle, Kind)>) -> Workload<Vec<Tagged>> {
    moving!(tagged::<Vec<_>>(all), |rows| rows.iter_mut().for_each(Tagged::step))
}

fn dispatching(
    all: impl Iterator<Item = (Particle, Kind)>,
    sort: bool,
) -> Workload<Vec<Box<dyn Actor>>> {
    let mut actors = Vec::from_iter(all.map(|(p, kind)| -> Box<dyn Actor> {
        if kind == Kind::Falling { Box::new(Faller(p)) } else { Box::new(Floater(p)) }
    }));
    if sort {
        actors.sort_by_cached_key(|actor| actor.particle().x.to_bits());
    }
    Workload::new(
        actors,
        |actors| actors.iter_mut().for_each(|actor| actor.step()),
        |actors| of_particles!(actors.iter().map(|actor| actor.particle())),
    )
    .restored_from(
        |actors| Vec::from_iter(actors.iter().map(|actor| *actor.particle())),
        |actors, saved| actors.iter_mut().zip(saved).for_each(|(it, p)| *it.particle_mut() = *p),
    )
}

fn tagged<C: FromIterator<Tagged>>(all: impl Iterator<Item = (Particle, Kind)>) -> C {
    all.map(|(p, kind)| Tagged::new(p, kind)).collect()
}

fn step_columns(rows: &mut SoaVec<Tagged>) {
    rows.iter_mut().for_each(|p| match p.kind {
        Kind::Falling => fall_view!(p),
        Kind::Floating => float(p.x, p.y, *p.vel_x, *p.vel_y, p.life),
    });
}

fn updating(all: impl Iterator<Item = (Particle, Kind)>) -> Workload<SoaVec<Tagged>> {
    moving!(tagged::<SoaVec<_>>(all), |rows| rows.update(Tagged::step), *)
}

fn variants(harness: &mut Harness) {
    harness.section("Fall or float");
    harness.add("two-vectors", "A Vec for each kind", PARTICLE, |count, seed| {
        let step = |[falling, floating]: &mut [Vec<Particle>; 2]| {
            falling.iter_mut().for_each(|p| fall_struct!(p));
            floating
                .iter_mut()
                .for_each(|p| float(&mut p.x, &mut p.y, p.vel_x, p.vel_y, &mut p.life));
        };
        Workload::new(apart(count, seed), step, |both| of_particles!(both.iter().flatten()))
            .restored_from_clone()
    });
    harness.add("match-blocks", "match, kinds in blocks", TAGGED, |count, seed| {
        matching(in_blocks(count, seed))
    });
    harness.add("match-mixed", "match, kinds mixed", TAGGED, |count, seed| {
        matching(mixed(count, seed))
    });
    harness.add("dyn-blocks", "dyn, kinds in blocks", ACTOR, |count, seed| {
        dispatching(in_blocks(count, seed), false)
    });
    harness.add("dyn-mixed", "dyn, kinds mixed", ACTOR, |count, seed| {
        dispatching(mixed(count, seed), false)
    });
    harness.add("dyn-mixed-sorted", "dyn, mixed and sorted", ACTOR, |count, seed| {
        dispatching(mixed(count, seed), true)
    });
    harness.add("soa-two-vectors", "A SoaVec for each kind, iter_mut", PARTICLE, |count, seed| {
        let step = |[falling, floating]: &mut [SoaVec<Particle>; 2]| {
            falling.iter_mut().for_each(|p| fall_view!(p));
            floating.iter_mut().for_each(|p| float(p.x, p.y, *p.vel_x, *p.vel_y, p.life));
        };
        Workload::new(apart(count, seed), step, |both| of_particles!(both.iter().flatten()))
            .restored_from_clone()
    });
    harness.add(
        "soa-mixed",
        "SoaVec, kinds mixed, iter_mut",
        TAGGED,
        |count, seed| moving!(tagged(mixed(count, seed)), step_columns, *),
    );
    harness.add("soa-mixed-fast", "SoaVec, kinds mixed, update", TAGGED, |count, seed| {
        updating(mixed(count, seed))
    });
    harness.add("soa-blocks-fast", "SoaVec, kinds in blocks, update", TAGGED, |count, seed| {
        updating(in_blocks(count, seed))
    });
}
