//! Our loops against the machine, not against a peer.

use std::hint::black_box;

use super::loops::attract;
use super::{filled, particles};
use crate::case::Passes::Many;
use crate::stores::ours::{Particle, Particles};
use crate::world::motion::fall_view;
use crate::{Contender, Side};

/// Fall reads six floats of a row, and writes five of them.
pub(super) fn bandwidth(rows: usize) -> Vec<Contender> {
    let fill = filled::<Particles, Particle, _>(&particles(rows));
    let floats = move || (vec![1.0_f32; 5 * rows], vec![1.0_f32; rows]);
    vec![
        Contender::new(("for_each_mut", Side::Ours(0.85)), Many, fill, |rows| {
            rows.for_each_mut(|p| fall_view!(p));
        }),
        Contender::new(("one stream", Side::Limit), Many, floats, |(written, read)| {
            written.iter_mut().for_each(|value| *value += 1.0);
            black_box(read.iter().fold(0, |bits, value| bits ^ value.to_bits()));
        }),
        Contender::new(("six streams", Side::Limit), Many, floats, move |(written, read)| {
            let mut parts = written.chunks_exact_mut(rows);
            let [a, b, c, d, e] = [(); 5].map(|()| parts.next().expect("there are five parts"));
            for (((((a, b), c), d), e), step) in
                a.iter_mut().zip(b).zip(c).zip(d).zip(e).zip(&*read)
            {
                [*a, *b, *c, *d, *e] = [*a + step, *b + step, *c + step, *d + step, *e + step];
            }
        }),
    ]
}

pub(super) fn threads(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let fill = || filled::<Particles, Particle, _>(&data);
    vec![
        Contender::new(("par_for_each_mut", Side::Ours(1.7)), Many, fill(), |rows| {
            rows.par_for_each_mut(|p| attract(*p.x, *p.y, p.vel_x, p.vel_y));
        }),
        Contender::new(("for_each_mut", Side::Rival), Many, fill(), |rows| {
            rows.for_each_mut(|p| attract(*p.x, *p.y, p.vel_x, p.vel_y));
        }),
    ]
}
