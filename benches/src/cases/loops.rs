//! The fast loops, against each peer's row iterator and a zip of its columns.

use std::hash::DefaultHasher;
use std::hint::black_box;

use soa_core::{Soa, SoaVec};

use super::{SMALL, filled, particles};
use crate::case::{Digest, Passes::Many};
use crate::stores::ours;
use crate::world::motion::{self, advance, fall_struct, fall_view};
use crate::world::spawn;
use crate::{Contender, Side};

/// `Vec` and every peer, each running `$body` on each row's fields, as references.
macro_rules! rivals {
    (
        $data:ident,
        $store:ident of $row:ident,
        $(let $name:ident = $value:expr;)? |$($field:ident),+| $body:expr
    ) => {{
        let mut all = each_store!(soa_derive, layout, soa_rs; |who| {
            Contender::new(who, Many, filled::<$store, $row, _>(&$data), |rows| {
                $(let $name = $value;)?
                for row in rows.iter_mut() {
                    let ($($field,)+) = ($(row.$field,)+);
                    $body;
                }
            })
        });
        all.extend(each_store!(vec; |who| {
            Contender::new(who, Many, filled::<$store, $row, _>(&$data), |rows| {
                $(let $name = $value;)?
                for $row { $($field,)+ .. } in rows {
                    $body;
                }
            })
        }));
        all
    }};
}
pub(super) use rivals;

/// Every peer again, with its column slices zipped by hand, which at times vectorises better.
macro_rules! zipped {
    (
        $data:ident, |$x:pat, $y:pat, $vel_x:pat, $vel_y:pat, $size:pat, $life:pat_param| $body:expr
    ) => {
        each_store!(soa_derive, layout, soa_rs; |who| {
            let name = format!("{}, zipped", who.0);
            Contender::new((&name, who.1), Many, filled::<Particles, Particle, _>(&$data), |rows| {
                let [x, y, vel_x, vel_y, size, life] = columns(rows);
                let all = x.iter_mut().zip(y).zip(vel_x).zip(vel_y).zip(size).zip(life);
                for ((((($x, $y), $vel_x), $vel_y), $size), $life) in all {
                    $body;
                }
            })
        })
    };
}

/// One of our loops.
macro_rules! ours {
    ($data:ident, $name:literal, $floor:expr, $row:ty, $work:expr) => {
        Contender::new(
            ($name, Side::Ours($floor)),
            Many,
            filled::<SoaVec<$row>, $row, _>(&$data),
            $work,
        )
    };
}

#[derive(Soa)]
struct Pair {
    x: f32,
    y: f32,
}

#[derive(Soa)]
struct Nested {
    #[soa(flatten)]
    pos: Pair,
    #[soa(flatten)]
    vel: Pair,
    size: f32,
    color: [u8; 4],
    life: f32,
    #[soa(cold)]
    label: String,
    #[soa(cold)]
    notes: [u8; 270],
}

impl From<&spawn::Particle> for Nested {
    fn from(p: &spawn::Particle) -> Self {
        let (pos, vel) = (Pair { x: p.x, y: p.y }, Pair { x: p.vel_x, y: p.vel_y });
        let (label, notes) = (String::new(), [0; 270]);
        Self { pos, vel, size: p.size, color: p.color, life: p.life, label, notes }
    }
}

impl Digest for SoaVec<Nested> {
    fn feed(&self, hasher: &mut DefaultHasher) {
        for p in self {
            [p.pos.x, p.pos.y, p.vel.x, p.vel.y, p.size, p.life]
                .iter()
                .for_each(|it| it.feed(hasher));
        }
    }
}

macro_rules! falling_rivals {
    ($data:ident, $store:ident of $row:ident) => {
        rivals!($data, $store of $row, |x, y, vel_x, vel_y, size, life| {
            motion::fall(x, y, vel_x, vel_y, *size, life)
        })
    };
}
pub(super) use falling_rivals;

pub(super) fn fall(rows: usize) -> Vec<Contender> {
    let (data, floor) = (particles(rows), if rows <= SMALL { 6.0 } else { 2.3 });
    let mut all = falling_rivals!(data, Particles of Particle);
    all.extend(zipped!(data, |x, y, vel_x, vel_y, size, life| motion::fall(
        x, y, vel_x, vel_y, *size, life
    )));
    all.extend([
        ours!(data, "for_each_mut", floor, ours::Particle, |rows| rows
            .for_each_mut(|p| fall_view!(p))),
        ours!(data, "update", floor, ours::Particle, |rows| rows.update(|p| fall_struct!(p))),
        ours!(data, "for_each_mut, flattened and cold", floor, Nested, |rows| {
            rows.for_each_mut(|p| {
                motion::fall(p.pos.x, p.pos.y, p.vel.x, p.vel.y, *p.size, p.life)
            });
        }),
        ours!(data, "update, flattened and cold", floor, Nested, |rows| {
            rows.update(|Nested { pos, vel, size, life, .. }| {
                motion::fall(&mut pos.x, &mut pos.y, &mut vel.x, &mut vel.y, *size, life);
            });
        }),
    ]);
    all
}

pub(super) fn wide(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all = falling_rivals!(data, Wides of Wide);
    all.extend([
        ours!(data, "for_each_mut", 6.0, ours::Wide, |rows| rows.for_each_mut(|p| fall_view!(p))),
        ours!(data, "update", 6.0, ours::Wide, |rows| rows.update(|p| fall_struct!(p))),
    ]);
    all
}

pub(super) fn debug(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all = falling_rivals!(data, Particles of Particle);
    all.extend([
        ours!(data, "iter_mut", 1.0, ours::Particle, |rows| for p in rows {
            fall_view!(p)
        }),
        ours!(data, "for_each_mut", 0.5, ours::Particle, |rows| rows
            .for_each_mut(|p| fall_view!(p))),
    ]);
    all
}

pub(super) fn positions(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all =
        rivals!(data, Particles of Particle, |x, y, vel_x, vel_y| advance(x, y, *vel_x, *vel_y));
    all.extend(zipped!(data, |x, y, vel_x, vel_y, _, _| advance(x, y, *vel_x, *vel_y)));
    all.push(ours!(data, "for_each_mut", 1.25, ours::Particle, |rows| {
        rows.for_each_mut(|p| advance(p.x, p.y, *p.vel_x, *p.vel_y));
    }));
    all
}

/// The pull of twelve wells: eleven float operations each.
#[inline(always)]
pub(super) fn attract(x: f32, y: f32, vel_x: &mut f32, vel_y: &mut f32) {
    macro_rules! wells {
        ($($well:literal)*) => {$(
            let (dx, dy) = ($well * 60.0 - x, 600.0 - $well * 45.0 - y);
            let pull = $well / (dx * dx + dy * dy + 25.0);
            *vel_x += dx * pull;
            *vel_y += dy * pull;
        )*};
    }
    wells!(1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0);
}

pub(super) fn attraction(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all =
        rivals!(data, Particles of Particle, |x, y, vel_x, vel_y| attract(*x, *y, vel_x, vel_y));
    all.extend(zipped!(data, |x, y, vel_x, vel_y, _, _| attract(*x, *y, vel_x, vel_y)));
    all.push(ours!(data, "for_each_mut", 1.5, ours::Particle, |rows| {
        rows.for_each_mut(|p| attract(*p.x, *p.y, p.vel_x, p.vel_y));
    }));
    all
}

/// A table whose length the compiler cannot know.
fn winds() -> &'static [f32] {
    black_box(&[0.25; 256])
}

pub(super) fn bounds_check(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all = rivals!(data, Particles of Particle, let winds = winds(); |x, y, vel_x, vel_y, size, color, life| {
        *vel_x += winds[usize::from(color[0])];
        motion::fall(x, y, vel_x, vel_y, *size, life)
    });
    all.push(ours!(data, "for_each_mut", 0.65, ours::Particle, |rows| {
        let winds = winds();
        rows.for_each_mut(|p| {
            *p.vel_x += winds[usize::from(p.color[0])];
            fall_view!(p);
        });
    }));
    all
}

/// Marks about one particle in a thousand.
#[inline(always)]
fn mark(now: bool, size: f32, label: &mut String) {
    if now && size > 15.992 {
        label.push('!');
    }
}

/// With the write last, the staged fields are live across its call, and are spilled for every row.
pub(super) fn rare_write<const FIRST: bool>(rows: usize) -> Vec<Contender> {
    let data = particles(rows);
    let mut all = rivals!(data, Labelleds of Labelled, |x, y, vel_x, vel_y, size, life, label| {
        mark(FIRST, *size, label);
        motion::fall(x, y, vel_x, vel_y, *size, life);
        mark(!FIRST, *size, label)
    });
    all.push(ours!(data, "for_each_mut", 0.65, ours::Labelled, |rows| {
        rows.for_each_mut(|p| {
            mark(FIRST, *p.size, p.label);
            fall_view!(p);
            mark(!FIRST, *p.size, p.label);
        });
    }));
    // The documented cliff: it has no floor.
    all.extend(FIRST.then(|| {
        ours!(data, "update", 0.0, ours::Labelled, |rows| {
            rows.update(|p| {
                mark(FIRST, p.size, &mut p.label);
                fall_struct!(p);
            });
        })
    }));
    all
}
