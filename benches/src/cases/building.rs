//! Filling and copying a container.

use std::rc::Rc;

use crate::harness::{LAYOUT, Label, SOA_CORE, SOA_DERIVE, SOA_RS, Schedule, VEC, Variant};
use crate::rows::{Data, Store, layout, ours, soa_derive, soa_rs, vec};
use crate::world::spawn::Particle;

pub(super) fn clone(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        cloning(&data, SOA_CORE, ours::Particles::new),
        cloning(&data, VEC, vec::Particles::new),
        cloning(&data, SOA_DERIVE, soa_derive::Particles::new),
        cloning(&data, LAYOUT, layout::Particles::new),
        cloning(&data, SOA_RS, soa_rs::Particles::new),
    ]
}

fn cloning<S: Clone + Store<Row: for<'a> From<&'a Particle>>>(
    data: &Data<Particle>,
    label: Label,
    empty: fn() -> S,
) -> Variant {
    let fill = data.filler::<S>();
    Variant::new(
        label,
        Schedule::Once,
        move || (fill(), empty()),
        |(rows, copy)| {
            *copy = rows.clone();
        },
    )
}

/// The memory has been used before, as it has in a game after the first frame.
pub(super) fn push_reserved(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        refilling(&data, SOA_CORE, |rows: &mut ours::Particles, source| {
            rows.clear();
            for particle in source {
                rows.push(particle.into());
            }
        }),
        refilling(&data, VEC, |rows: &mut vec::Particles, source| {
            rows.clear();
            for particle in source {
                rows.push(particle.into());
            }
        }),
        refilling(&data, SOA_DERIVE, |rows: &mut soa_derive::Particles, source| {
            rows.clear();
            for particle in source {
                rows.push(particle.into());
            }
        }),
        refilling(&data, LAYOUT, |rows: &mut layout::Particles, source| {
            rows.clear();
            for particle in source {
                rows.push(particle.into());
            }
        }),
        refilling(&data, SOA_RS, |rows: &mut soa_rs::Particles, source| {
            rows.clear();
            for particle in source {
                rows.push(particle.into());
            }
        }),
    ]
}

fn refilling<S: Store<Row: for<'a> From<&'a Particle>>>(
    data: &Data<Particle>,
    label: Label,
    work: impl Fn(&mut S, &[Particle]) + 'static,
) -> Variant {
    let source = Rc::clone(&data.0);
    data.repeated(label, move |rows| work(rows, &source))
}

pub(super) fn push_growing(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        filling(&data, SOA_CORE, ours::Particles::new, |rows, source| {
            for particle in source {
                rows.push(particle.into());
            }
        }),
        filling(&data, VEC, vec::Particles::new, |rows, source| {
            for particle in source {
                rows.push(particle.into());
            }
        }),
        filling(&data, SOA_DERIVE, soa_derive::Particles::new, |rows, source| {
            for particle in source {
                rows.push(particle.into());
            }
        }),
        filling(&data, LAYOUT, layout::Particles::new, |rows, source| {
            for particle in source {
                rows.push(particle.into());
            }
        }),
        filling(&data, SOA_RS, soa_rs::Particles::new, |rows, source| {
            for particle in source {
                rows.push(particle.into());
            }
        }),
    ]
}

pub(super) fn collect(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        filling(&data, SOA_CORE, ours::Particles::new, |rows, source| {
            *rows = source.iter().map(ours::Particle::from).collect();
        }),
        filling(&data, VEC, vec::Particles::new, |rows, source| {
            *rows = source.iter().map(vec::Particle::from).collect();
        }),
        filling(&data, SOA_DERIVE, soa_derive::Particles::new, |rows, source| {
            *rows = source.iter().map(soa_derive::Particle::from).collect();
        }),
        filling(&data, LAYOUT, layout::Particles::new, |rows, source| {
            *rows = source.iter().map(layout::Particle::from).collect();
        }),
        filling(&data, SOA_RS, soa_rs::Particles::new, |rows, source| {
            *rows = source.iter().map(soa_rs::Particle::from).collect();
        }),
    ]
}

fn filling<S: Store>(
    data: &Data<Particle>,
    label: Label,
    empty: fn() -> S,
    work: impl Fn(&mut S, &[Particle]) + 'static,
) -> Variant {
    let source = Rc::clone(&data.0);
    Variant::new(label, Schedule::Once, empty, move |rows| work(rows, &source))
}

/// At a power-of-two capacity, columns that lie end to end all fall on the same cache sets.
pub(super) fn push_floats(count: usize) -> Vec<Variant> {
    vec![
        reserved(SOA_CORE, count, ours::FloatRows::with_capacity, move |rows| {
            rows.clear();
            for number in 0..count as i32 {
                rows.push((number as f32).into());
            }
        }),
        reserved(VEC, count, vec::FloatRows::with_capacity, move |rows| {
            rows.clear();
            for number in 0..count as i32 {
                rows.push((number as f32).into());
            }
        }),
        reserved(SOA_DERIVE, count, soa_derive::FloatRows::with_capacity, move |rows| {
            rows.clear();
            for number in 0..count as i32 {
                rows.push((number as f32).into());
            }
        }),
        reserved(LAYOUT, count, layout::FloatRows::with_capacity, move |rows| {
            rows.clear();
            for number in 0..count as i32 {
                rows.push((number as f32).into());
            }
        }),
        reserved(SOA_RS, count, soa_rs::FloatRows::with_capacity, move |rows| {
            rows.clear();
            for number in 0..count as i32 {
                rows.push((number as f32).into());
            }
        }),
    ]
}

fn reserved<S: Store>(
    label: Label,
    capacity: usize,
    with_capacity: fn(usize) -> S,
    work: impl Fn(&mut S) + 'static,
) -> Variant {
    Variant::new(label, Schedule::Repeated, move || with_capacity(capacity), work)
}
