//! Fall with something added that makes it harder to vectorise.

use std::hint::black_box;

use crate::harness::{LAYOUT, SOA_DERIVE, SOA_RS, VEC, Variant, ours};
use crate::rows::{Data, layout, ours, soa_derive, soa_rs, vec};
use crate::world::motion::fall;

/// The row has 57 more floats, which the loop does not use.
pub(super) fn wide_row(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.repeated(SOA_DERIVE, |rows: &mut soa_derive::WideParticles| {
            for p in rows.iter_mut() {
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
            }
        }),
        data.repeated(LAYOUT, |rows: &mut layout::WideParticles| {
            for p in rows.iter_mut() {
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
            }
        }),
        data.repeated(SOA_RS, |rows: &mut soa_rs::WideParticles| {
            for p in rows.iter_mut() {
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
            }
        }),
        data.repeated(VEC, |rows: &mut vec::WideParticles| {
            for p in rows {
                fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
            }
        }),
        data.repeated(ours("for_each_mut"), |rows: &mut ours::WideParticles| {
            rows.for_each_mut(|p| fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life));
        }),
        data.repeated(ours("update"), |rows: &mut ours::WideParticles| {
            rows.update(|p| {
                fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life)
            });
        }),
    ]
}

/// A table whose length the compiler cannot know.
fn winds() -> &'static [f32] {
    black_box(&[0.25; 256])
}

pub(super) fn bounds_check(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    vec![
        data.repeated(SOA_DERIVE, |rows: &mut soa_derive::Particles| {
            let winds = winds();
            for p in rows.iter_mut() {
                *p.vel_x += winds[usize::from(p.color[0])];
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
            }
        }),
        data.repeated(LAYOUT, |rows: &mut layout::Particles| {
            let winds = winds();
            for p in rows.iter_mut() {
                *p.vel_x += winds[usize::from(p.color[0])];
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
            }
        }),
        data.repeated(SOA_RS, |rows: &mut soa_rs::Particles| {
            let winds = winds();
            for p in rows.iter_mut() {
                *p.vel_x += winds[usize::from(p.color[0])];
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
            }
        }),
        data.repeated(VEC, |rows: &mut vec::Particles| {
            let winds = winds();
            for p in rows {
                p.vel_x += winds[usize::from(p.color[0])];
                fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
            }
        }),
        data.repeated(ours("for_each_mut"), |rows: &mut ours::Particles| {
            let winds = winds();
            rows.for_each_mut(|p| {
                *p.vel_x += winds[usize::from(p.color[0])];
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
            });
        }),
    ]
}

/// Marks about one particle in a thousand.
#[inline(always)]
fn mark(now: bool, size: f32, label: &mut String) {
    if now && size > 15.992 {
        label.push('!');
    }
}

/// With the write last, the staged fields are live across its call, and are spilled for every row.
pub(super) fn rare_write<const FIRST: bool>(rows: usize) -> Vec<Variant> {
    let data = Data::particles(rows);
    let mut variants = vec![
        data.repeated(SOA_DERIVE, |rows: &mut soa_derive::LabelledParticles| {
            for p in rows.iter_mut() {
                mark(FIRST, *p.size, p.label);
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
                mark(!FIRST, *p.size, p.label);
            }
        }),
        data.repeated(LAYOUT, |rows: &mut layout::LabelledParticles| {
            for p in rows.iter_mut() {
                mark(FIRST, *p.size, p.label);
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
                mark(!FIRST, *p.size, p.label);
            }
        }),
        data.repeated(SOA_RS, |rows: &mut soa_rs::LabelledParticles| {
            for p in rows.iter_mut() {
                mark(FIRST, *p.size, p.label);
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
                mark(!FIRST, *p.size, p.label);
            }
        }),
        data.repeated(VEC, |rows: &mut vec::LabelledParticles| {
            for p in rows {
                mark(FIRST, p.size, &mut p.label);
                fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
                mark(!FIRST, p.size, &mut p.label);
            }
        }),
        data.repeated(ours("for_each_mut"), |rows: &mut ours::LabelledParticles| {
            rows.for_each_mut(|p| {
                mark(FIRST, *p.size, p.label);
                fall(p.x, p.y, p.vel_x, p.vel_y, *p.size, p.life);
                mark(!FIRST, *p.size, p.label);
            });
        }),
    ];
    if FIRST {
        variants.push(data.repeated(ours("update"), |rows: &mut ours::LabelledParticles| {
            rows.update(|p| {
                mark(FIRST, p.size, &mut p.label);
                fall(&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, p.size, &mut p.life);
            });
        }));
    }
    variants
}
