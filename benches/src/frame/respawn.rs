//! Fall, in which a particle whose life is over starts again with numbers from a shared generator.

use rand::RngExt;

use crate::harness::{VEC, Variant, ours};
use crate::rows::{Data, LIFETIME, SEED, ours, vec};
use crate::world::motion::{WIDTH, fall_struct};
use crate::world::spawn::{self, Particle, Random};

pub(super) fn variants(rows: usize) -> Vec<Variant> {
    let data = Data::mortal_particles(rows);
    vec![
        data.repeated(VEC, |rows: &mut vec::Particles| {
            let mut random = spawn::random(SEED);
            for p in rows {
                fall_struct!(p);
                if p.life <= 0.0 {
                    *p = (&newborn(&mut random)).into();
                }
            }
        }),
        data.repeated(ours("update_then"), |rows: &mut ours::Particles| {
            let mut random = spawn::random(SEED);
            rows.update_then(
                |p| {
                    fall_struct!(p);
                    p.life <= 0.0
                },
                |p| *p = (&newborn(&mut random)).into(),
            );
        }),
    ]
}

fn newborn(random: &mut Random) -> Particle {
    Particle {
        x: WIDTH / 2.0,
        y: 0.0,
        vel_x: random.random_range(-400.0..400.0),
        vel_y: random.random_range(0.0..400.0),
        size: random.random_range(8.0..16.0),
        color: [255; 4],
        life: LIFETIME,
    }
}
