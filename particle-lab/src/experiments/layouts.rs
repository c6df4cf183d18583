use std::hint::black_box;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "layouts",
    title: "An array of structs against a struct of arrays",
    about: "With a column for each field, a loop loads only the fields that it uses. Moving the \
        positions uses 16 of a particle's 28 bytes. Fall uses 24, so the chapter expects the \
        two layouts to be close there. Columns also allow vector instructions, which is a \
        separate effect. The compiler vectorises the simple position loop by itself, and the \
        chapter's did not, so one variant stays scalar to compare like with like. Fall has \
        branches: iter_mut leaves it scalar, while for_each_mut and update vectorise it.",
    sources: &[HORTON],
    variants,
    published: &[
        ("positions-aos", &[0.88]),
        ("positions-soa", &[0.64]),
        ("positions-soa-scalar", &[0.64]),
        ("everything-aos", &[1.91]),
        ("everything-soa", &[1.60]),
    ],
    claims: &[
        Claim::beats(
            "positions-soa-scalar",
            "positions-aos",
            "Moving only positions is faster on columns than on structs, even one particle at \
            a time",
        ),
        Claim::beats(
            "positions-soa",
            "positions-soa-scalar",
            "Moving only positions on columns is faster vectorised than one particle at a \
            time",
        )
        .unpublished(),
        Claim::beats(
            "positions-soa",
            "positions-aos",
            "Moving only positions is faster on vectorised columns than on structs",
        )
        .unpublished(),
        Claim::equals(
            "everything-soa",
            "everything-aos",
            "Fall, which uses nearly every field, is as fast on scalar columns as on structs",
        ),
        Claim::equals(
            "everything-by-hand",
            "everything-soa",
            "Fall is as fast on hand-written parallel Vecs as on a SoaVec",
        ),
        Claim::beats(
            "everything-soa-fast",
            "everything-soa",
            "Fall on columns is faster vectorised (for_each_mut) than scalar (iter_mut)",
        ),
        Claim::beats(
            "everything-soa-fast",
            "everything-aos",
            "Fall is faster on vectorised columns than on a Vec of structs",
        ),
        Claim::equals(
            "everything-soa-fast",
            "everything-soa-update",
            "Fall is as fast written on views (for_each_mut) as on the struct (update)",
        ),
    ],
    ..Experiment::USUAL
};

/// Parallel vectors, as one would keep them without a library.
struct ByHand {
    x: Vec<f32>,
    y: Vec<f32>,
    vel_x: Vec<f32>,
    vel_y: Vec<f32>,
    size: Vec<f32>,
    life: Vec<f32>,
}

impl ByHand {
    fn workload(count: usize, seed: u64, work: fn(&mut Self)) -> Workload<Self> {
        let all = columns(count, seed);
        let p = all.columns();
        let [x, y, vel_x, vel_y, size, life] =
            [p.x, p.y, p.vel_x, p.vel_y, p.size, p.life].map(Vec::from);
        Workload::new(Self { x, y, vel_x, vel_y, size, life }, work, |p| {
            of_floats((0..p.x.len()).map(|i| [p.x[i], p.y[i], p.vel_x[i], p.vel_y[i], p.life[i]]))
        })
        .restored_from(
            |p| p.changing().map(Vec::clone),
            |p, saved| {
                let columns = [&mut p.x, &mut p.y, &mut p.vel_x, &mut p.vel_y, &mut p.life];
                columns
                    .into_iter()
                    .zip(saved)
                    .for_each(|(column, saved)| column.copy_from_slice(saved));
            },
        )
    }

    fn changing(&self) -> [&Vec<f32>; 5] {
        [&self.x, &self.y, &self.vel_x, &self.vel_y, &self.life]
    }

    fn advance(&mut self) {
        let velocities = self.vel_x.iter().zip(&self.vel_y);
        for ((x, y), (vel_x, vel_y)) in self.x.iter_mut().zip(&mut self.y).zip(velocities) {
            motion::advance(x, y, *vel_x, *vel_y);
        }
    }

    fn fall(&mut self) {
        let positions = self.x.iter_mut().zip(&mut self.y);
        let velocities = self.vel_x.iter_mut().zip(&mut self.vel_y);
        let others = self.size.iter().zip(&mut self.life);
        for (((x, y), (vel_x, vel_y)), (size, life)) in positions.zip(velocities).zip(others) {
            motion::fall(x, y, vel_x, vel_y, *size, life);
        }
    }
}

// Never inlined, so that each loop can be found in the assembly by its name.
#[inline(never)]
fn advance_structs(rows: &mut [Particle]) {
    rows.iter_mut().for_each(|p| motion::advance(&mut p.x, &mut p.y, p.vel_x, p.vel_y));
}

#[inline(never)]
fn advance_columns(rows: &mut SoaVec<Particle>) {
    rows.iter_mut().for_each(|p| motion::advance(p.x, p.y, *p.vel_x, *p.vel_y));
}

#[inline(never)]
fn advance_columns_scalar(rows: &mut SoaVec<Particle>) {
    for p in rows {
        motion::advance(p.x, p.y, *p.vel_x, *p.vel_y);
        // It adds no instruction, but the compiler cannot merge iterations across it.
        black_box(());
    }
}

#[inline(never)]
fn advance_columns_fast(rows: &mut SoaVec<Particle>) {
    rows.for_each_mut(|p| motion::advance(p.x, p.y, *p.vel_x, *p.vel_y));
}

fn variants(harness: &mut Harness) {
    harness.section("Positions only");
    harness.add("positions-aos", "Vec of structs", PARTICLE, |count, seed| {
        surveyed!([x, y, vel_x, vel_y], moving!(structs(count, seed), |rows| advance_structs(rows)))
    });
    harness.add("positions-soa", "SoaVec, iter_mut (vectorised)", PARTICLE, |count, seed| {
        surveyed!([x, y, vel_x, vel_y], moving!(columns(count, seed), advance_columns, *))
    });
    harness.add("positions-by-hand", "Hand-written parallel Vecs", PARTICLE, |count, seed| {
        ByHand::workload(count, seed, ByHand::advance)
    });
    harness.add(
        "positions-soa-fast",
        "SoaVec, for_each_mut",
        PARTICLE,
        |count, seed| moving!(columns(count, seed), advance_columns_fast, *),
    );
    harness.add(
        "positions-soa-scalar",
        "SoaVec, kept scalar",
        PARTICLE,
        |count, seed| moving!(columns(count, seed), advance_columns_scalar, *),
    );

    harness.section("Fall");
    harness.add("everything-aos", "Vec of structs", PARTICLE, |count, seed| {
        surveyed!(Fall, falling_structs!(structs(count, seed)))
    });
    harness.add("everything-soa", "SoaVec, iter_mut", PARTICLE, |count, seed| {
        surveyed!(Fall, falling_columns!(plain columns(count, seed)))
    });
    harness.add("everything-by-hand", "Hand-written parallel Vecs", PARTICLE, |count, seed| {
        ByHand::workload(count, seed, ByHand::fall)
    });
    harness.add(
        "everything-soa-fast",
        "SoaVec, for_each_mut",
        PARTICLE,
        |count, seed| falling_columns!(fast columns(count, seed)),
    );
    harness.add(
        "everything-soa-update",
        "SoaVec, update",
        PARTICLE,
        |count, seed| moving!(columns(count, seed), |rows| rows.update(|p| fall_struct!(p)), *),
    );
}
