use rand::RngExt;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "bullets",
    title: "Does layout matter at 10,000?",
    about: "The chapter's exercise: three passes over bullets, each of which uses other fields. \
        Moving culls those off the screen, colliding reads damage and owner only on a hit, and \
        drawing reads position and sprite. At 10,000 bullets every layout fits in the cache, so look \
        at the share of a frame before the ratio.",
    sources: &[HORTON],
    counts: &[10_000, MILLION],
    rows,
    annotate: |rows| rows.iter_mut().for_each(note_frame_share),
    claims: &[
        Claim::level(
            "collide-structs",
            "collide-columns",
            "At 10,000, structs collide about as fast as columns",
        )
        .at(10_000),
        Claim::more("move-structs", "move-columns", "With many bullets, columns move faster"),
        Claim::more(
            "collide-structs",
            "collide-columns",
            "With many bullets, columns collide faster",
        ),
        Claim::level(
            "collide-cold",
            "collide-columns",
            "Making damage and owner cold costs the collision pass nothing",
        ),
    ],
    ..Experiment::USUAL
};

/// Bullets wrap around this far outside the screen, so that every frame has as many on it.
const MARGIN: f32 = 40.0;
const OWNERS: usize = 4;

macro_rules! bullet {
    ($(#[$derive:meta])* $name:ident $(#[$rare:meta])?) => {
        $(#[$derive])*
        struct $name {
            position: [f32; 2],
            velocity: [f32; 2],
            $(#[$rare])?
            damage: u32,
            $(#[$rare])?
            owner: u32,
            sprite: u32,
            active: bool,
        }

        impl $name {
            fn all<C: FromIterator<Self>>(count: usize, seed: u64) -> C {
                let mut random = random(!seed);
                let bullet = |p: Particle| Self {
                    position: [p.x, p.y],
                    velocity: [p.vel_x, p.vel_y],
                    damage: random.random_range(1..50),
                    owner: random.random_range(0..OWNERS as u32),
                    sprite: random.random_range(0..16),
                    active: true,
                };
                particles(count, seed).map(bullet).collect()
            }
        }
    };
}

bullet!(Bullet);
bullet!(
    #[derive(Soa)]
    Columnar
);
bullet!(#[derive(Soa)] Cold #[soa(cold)]);

#[inline(always)]
fn fly(position: &mut [f32; 2], velocity: &[f32; 2], active: &mut bool) {
    *active = true;
    for ((place, speed), size) in
        position.iter_mut().zip(velocity).zip([motion::WIDTH, motion::HEIGHT])
    {
        *place += speed * DT;
        if *place < -MARGIN {
            *place += size + 2.0 * MARGIN;
        } else if *place > size + MARGIN {
            *place -= size + 2.0 * MARGIN;
        }
        *active &= (0.0..=size).contains(place);
    }
}

/// The target covers about one hundredth of the screen.
#[inline(always)]
fn hits(&[x, y]: &[f32; 2]) -> bool {
    (x - 400.0) * (x - 400.0) + (y - 300.0) * (y - 300.0) < 40.0 * 40.0
}

/// One pass, on each of the three layouts. `$bullet` is a struct or a view, with `$field`s
/// borrowed.
macro_rules! pass {
    ($harness:ident, $pass:literal, $($rest:tt)*) => {
        pass!(
            @on $harness, $pass, "structs", "Vec of structs", Vec<Bullet>, Bullet, Bullet, $($rest)*
        );
        pass!(
            @on $harness,
            $pass,
            "columns",
            "Columns",
            SoaVec<Columnar>,
            Columnar,
            ColumnarMut,
            $($rest)*
        );
        pass!(
            @on $harness,
            $pass,
            "cold",
            "Columns, damage and owner cold",
            SoaVec<Cold>,
            Cold,
            ColdMut,
            $($rest)*
        );
    };
    (
        @on $harness:ident, $pass:literal, $id:literal, $label:literal, $collection:ty, $row:ident, $view:ident,
        $output:ident = $empty:expr, $start:expr, |$($field:ident),+| $body:expr, $sum:expr
    ) => {
        $harness.add(concat!($pass, "-", $id), $label, 2 * size_of::<Bullet>(), |count, seed| {
            Workload::new(
                ($row::all::<$collection>(count, seed), $empty),
                |(bullets, $output)| {
                    $start;
                    for $view { $($field,)+ .. } in bullets {
                        $body;
                    }
                },
                |(bullets, $output)| {
                    let states = bullets.iter().map(
                        |b| [b.position[0], b.position[1], f32::from(b.active.to_owned())]
                    );
                    of_floats(states) ^ $sum
                },
            )
        });
    };
}

fn rows(harness: &mut Harness) {
    harness.section("Move and cull");
    pass!(
        harness,
        "move",
        _nothing = (),
        {},
        |position, velocity, active| fly(position, velocity, active),
        0
    );

    harness.section("Collide");
    pass!(
        harness,
        "collide",
        scores = [0_u32; OWNERS],
        scores.fill(0),
        |position, damage, owner, active| if *active && hits(position) {
            scores[*owner as usize] += *damage
        },
        of_words([*scores])
    );

    harness.section("Draw");
    pass!(
        harness,
        "draw",
        quads = Vec::<[u32; 3]>::new(),
        quads.clear(),
        |position, sprite, active| if *active {
            quads.push([position[0].to_bits(), position[1].to_bits(), *sprite])
        },
        of_words(quads.iter().copied())
    );
}
