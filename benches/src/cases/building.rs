//! Filling and copying a container.

use std::rc::Rc;

use super::{filled, particles};
use crate::Contender;
use crate::case::Passes::{Many, One};

pub(super) fn clone(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    each_store!(ours(0.95), vec, soa_derive, layout, soa_rs; |who| {
        let fill = filled::<Particles, Particle, _>(&data);
        Contender::new(
            who, One, move || (fill(), Particles::new()), |(rows, copy)| *copy = rows.clone()
        )
    })
}

/// The memory has been used before, as it has in a game after the first frame.
pub(super) fn push_reserved(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    each_store!(ours(1.7), vec, soa_derive, layout, soa_rs; |who| {
        let (fill, data) = (filled::<Particles, Particle, _>(&data), Rc::clone(&data));
        Contender::new(who, Many, fill, move |rows| {
            rows.clear();
            for particle in data.iter() {
                rows.push(particle.into());
            }
        })
    })
}

pub(super) fn push_growing(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    each_store!(ours(1.5), vec, soa_derive, layout, soa_rs; |who| {
        let data = Rc::clone(&data);
        Contender::new(who, One, Particles::new, move |rows| {
            for particle in data.iter() {
                rows.push(particle.into());
            }
        })
    })
}

pub(super) fn collect(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    each_store!(ours(1.5), vec, soa_derive, layout, soa_rs; |who| {
        let data = Rc::clone(&data);
        Contender::new(
            who, One, Particles::new, move |rows| *rows = data.iter().map(Particle::from).collect()
        )
    })
}

/// At a power-of-two capacity, columns that lie end to end all fall on the same cache sets.
pub(super) fn push_wide(count: usize) -> Vec<Contender> {
    each_store!(ours(1.0), vec, soa_derive, layout, soa_rs; |who| {
        Contender::new(who, Many, move || Floats24::with_capacity(count), move |rows| {
            rows.clear();
            for number in 0..count as i32 {
                rows.push((number as f32).into());
            }
        })
    })
}
