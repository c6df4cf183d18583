use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "layouts",
    title: "An array of structs against a struct of arrays",
    about: "With a column for each field, a loop loads only the fields that it uses. Moving the \
        positions uses 16 of a particle's 28 bytes. Fall uses 24, and has branches, so the layout \
        alone gains it little. The rows with iter_mut show the layout alone; for_each_mut and update \
        add vector instructions, which columns make possible.",
    sources: &[HORTON],
    rows,
    published: &[
        ("positions-aos", &[0.88]),
        ("positions-soa", &[0.64]),
        ("everything-aos", &[1.91]),
        ("everything-soa", &[1.60]),
    ],
    claims: &[
        Claim::more(
            "positions-aos",
            "positions-soa",
            "Columns are faster for a loop that uses few fields",
        ),
        Claim::more(
            "everything-aos",
            "everything-soa",
            "Columns are faster for a loop that uses nearly all",
        ),
        Claim::level(
            "everything-soa",
            "everything-by-hand",
            "The generated type costs no more than vectors kept by hand",
        ),
        Claim::more(
            "everything-soa",
            "everything-soa-fast",
            "Vector instructions add to what the layout gives",
        ),
        Claim::level(
            "everything-soa-update",
            "everything-soa-fast",
            "A method on the struct is as fast as a closure on views",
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

fn on_columns(
    work: fn(&mut SoaVec<Particle>),
) -> impl FnOnce(usize, u64) -> Workload<SoaVec<Particle>> {
    move |count, seed| Workload::new(columns(count, seed), work, |rows| of_particles!(rows.iter()))
}

fn rows(harness: &mut Harness) {
    harness.section("Positions only");
    harness.add("positions-aos", "Vec of structs", PARTICLE, |count, seed| {
        let advance = |rows: &mut Vec<Particle>| {
            rows.iter_mut().for_each(|p| motion::advance(&mut p.x, &mut p.y, p.vel_x, p.vel_y));
        };
        Workload::new(structs(count, seed), advance, |rows| of_particles!(rows.iter()))
    });
    harness.add(
        "positions-soa",
        "SoaVec, iter_mut",
        PARTICLE,
        on_columns(|rows| {
            rows.iter_mut().for_each(|p| motion::advance(p.x, p.y, *p.vel_x, *p.vel_y));
        }),
    );
    harness.add("positions-by-hand", "Vectors kept by hand", PARTICLE, |count, seed| {
        ByHand::workload(count, seed, ByHand::advance)
    });
    harness.add(
        "positions-soa-fast",
        "SoaVec, for_each_mut",
        PARTICLE,
        on_columns(|rows| {
            rows.for_each_mut(|p| motion::advance(p.x, p.y, *p.vel_x, *p.vel_y));
        }),
    );

    harness.section("Fall");
    harness.add("everything-aos", "Vec of structs", PARTICLE, |count, seed| {
        falling_structs!(structs(count, seed))
    });
    harness.add(
        "everything-soa",
        "SoaVec, iter_mut",
        PARTICLE,
        |count, seed| falling_columns!(plain columns(count, seed)),
    );
    harness.add("everything-by-hand", "Vectors kept by hand", PARTICLE, |count, seed| {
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
        on_columns(|rows| rows.update(|p| fall_struct!(p))),
    );
}
