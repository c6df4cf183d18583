//! Each instruction set's loop against the plain one, bit for bit.

use std::cell::Cell;
use std::rc::Rc;
use std::vec::Vec;

use crate::Soa;
use crate::checked::SoaVec;
use crate::raw::simd::isa::Isa;

#[derive(Soa, Clone, Copy)]
struct Motion {
    place: f32,
    speed: f32,
}

#[derive(Soa, Clone, Copy)]
struct Body {
    #[soa(flatten)]
    motion: Motion,
    #[soa(group = "g")]
    mass: f64,
    #[soa(group = "g")]
    bounces: u8,
    #[soa(cold)]
    peak: f32,
}

/// It has both `a * b + c` and `mul_add`, and no kernel may round one as it does the other.
#[inline(always)]
fn step(place: &mut f32, speed: &mut f32, mass: &mut f64, bounces: &mut u8, peak: &mut f32) {
    *speed = *speed * 0.999 + 9.81 * 0.017;
    *place += *speed * 0.017;
    if *place > 50.0 {
        (*place, *speed, *bounces) = (50.0, *speed * -0.6, bounces.wrapping_add(1));
        *mass = mass.mul_add(0.9, f64::from(*speed).abs().sqrt());
    } else if *place < *peak {
        *peak = *place;
    }
}

fn step_body(Body { motion, mass, bounces, peak }: &mut Body) {
    step(&mut motion.place, &mut motion.speed, mass, bounces, peak);
}

fn bits(body: Body) -> ([u32; 3], u64, u8) {
    let floats = [body.motion.place, body.motion.speed, body.peak];
    (floats.map(f32::to_bits), body.mass.to_bits(), body.bounces)
}

fn bodies(len: usize) -> Vec<Body> {
    let special = [0.0, -0.0, f32::MIN_POSITIVE / 2.0, 1e30, -1e30];
    let body = |index: usize| {
        let speed = special.get(index % 37).copied().unwrap_or((index * 61 % 400) as f32 - 200.3);
        let motion = Motion { place: (index * 37 % 101) as f32 * 0.51, speed };
        Body { motion, mass: index as f64 * 0.1, bounces: 250, peak: 20.0 }
    };
    (0..len).map(body).collect()
}

#[test]
fn every_loop_equals_the_plain_one_at_every_remainder() {
    Isa::with_each(|| {
        for len in
            (0..=66).chain([127, 128, 129, 1000]).take(if cfg!(miri) { 4 } else { usize::MAX })
        {
            let mut expected = bodies(len);
            let [mut viewed, mut lent] = [(); 2].map(|()| SoaVec::from(&expected[..]));
            for _ in 0..3 {
                expected.iter_mut().for_each(step_body);
                lent.update(step_body);
                viewed.for_each_mut(|b| {
                    step(b.motion.place, b.motion.speed, b.mass, b.bounces, b.peak);
                });
            }
            let mut total = 0.0;
            viewed.for_each(|b| total += *b.motion.place * 0.3);
            let plain_total = expected.iter().fold(0.0, |total, b| total + b.motion.place * 0.3);
            assert_eq!(f32::to_bits(total), plain_total.to_bits());
            for found in [viewed, lent] {
                assert!(
                    found.into_iter().map(bits).eq(expected.iter().copied().map(bits)),
                    "{len}"
                );
            }
        }
    });
}

#[test]
fn a_shared_loop_sees_writes_made_through_another_reference() {
    #[derive(Soa)]
    struct Counter(Cell<u32>, Rc<()>);

    Isa::with_each(|| {
        let rows: SoaVec<_> = (0..100).map(|_| Counter(Cell::new(0), Rc::new(()))).collect();
        let (cells, mut index) = (rows.columns().0, 0);
        rows.for_each(|row| {
            row.0.set(row.0.get() + 1);
            cells[index].set(cells[index].get() + 10);
            cells[(index + 1) % 100].set(cells[(index + 1) % 100].get() + 100);
            row.0.set(row.0.get() + 1000);
            index += 1;
        });
        assert!(cells.iter().all(|cell| cell.get() == 1111));
    });
}
