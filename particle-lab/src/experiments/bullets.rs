use rand::RngExt;

use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "bullets",
    title: "Does layout matter for a few bullets?",
    about: "The chapter's exercise: three passes over bullets, each of which uses other fields. \
        Moving culls those off the screen, colliding reads damage and owner only on a hit, \
        and drawing reads position and sprite. About a fifth of the bullets are off the \
        screen, and so inactive. A few thousand bullets fit in the cache in any layout, and \
        the processor can learn their branches, so look at the share of a frame, under All \
        figures, before the ratio.",
    sources: &[HORTON],
    counts: &[10_000, MILLION],
    variants,
    annotate: note_frame_shares,
    claims: &[
        Claim::equals(
            "collide-columns",
            "collide-structs",
            "With {count} bullets, colliding is as fast on columns as on structs",
        )
        .at(10_000),
        Claim::beats(
            "move-columns",
            "move-structs",
            "With {count} bullets, moving is faster on columns than on structs",
        ),
        Claim::beats(
            "collide-columns",
            "collide-structs",
            "With {count} bullets, colliding is faster on columns than on structs",
        ),
        Claim::beats(
            "draw-columns",
            "draw-structs",
            "With {count} bullets, drawing is faster on columns than on structs",
        ),
        Claim::equals(
            "collide-columns",
            "collide-cold",
            "With {count} bullets, colliding is as fast with damage and owner in columns as \
            marked cold",
        ),
        Claim::beats(
            "move-fast",
            "move-columns",
            "With {count} bullets in columns, moving is faster with for_each_mut than with \
            iter_mut",
        ),
        Claim::beats(
            "collide-fast",
            "collide-columns",
            "With {count} bullets in columns, colliding is faster with indices_where than \
            with iter",
        ),
    ],
    ..Experiment::USUAL
};

/// Bullets wrap around this far outside the screen, so that every frame has as many on it.
const MARGIN: f32 = 40.0;
const OWNERS: usize = 4;
const SCREEN: [f32; 2] = [motion::WIDTH, motion::HEIGHT];
/// A bullet, and the quad that drawing makes of it.
const BYTES: usize = size_of::<Bullet>() + size_of::<[u32; 3]>();

macro_rules! bullet {
    ($name:ident $(, #[$rare:meta])?) => {
        #[derive(Soa, Clone, Copy)]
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
                let bullet = |p: Particle| {
                    let position = SCREEN.map(|size| random.random_range(-MARGIN..size + MARGIN));
                    Self {
                        position,
                        velocity: [p.vel_x, p.vel_y],
                        damage: random.random_range(1..50),
                        owner: random.random_range(0..OWNERS as u32),
                        sprite: random.random_range(0..16),
                        active: is_on_screen(&position),
                    }
                };
                particles(count, seed).map(bullet).collect()
            }
        }
    };
}

bullet!(Bullet);
bullet!(Cold, #[soa(cold)]);

#[inline(always)]
fn is_on_screen(&[x, y]: &[f32; 2]) -> bool {
    (0.0..=SCREEN[0]).contains(&x) & (0.0..=SCREEN[1]).contains(&y)
}

#[inline(always)]
fn fly(position: &mut [f32; 2], velocity: &[f32; 2], active: &mut bool) {
    for ((place, speed), size) in position.iter_mut().zip(velocity).zip(SCREEN) {
        *place += speed * DT;
        if *place < -MARGIN {
            *place += size + 2.0 * MARGIN;
        } else if *place > size + MARGIN {
            *place -= size + 2.0 * MARGIN;
        }
    }
    *active = is_on_screen(position);
}

/// The target covers about one hundredth of the screen.
#[inline(always)]
fn hits(&[x, y]: &[f32; 2]) -> bool {
    (x - 400.0) * (x - 400.0) + (y - 300.0) * (y - 300.0) < 40.0 * 40.0
}

/// Adds the variants of `$pass` in each of the three layouts. It gets the collection, and the names
/// of the struct or views that its iterators give.
macro_rules! in_each_layout {
    ($harness:ident, $id:literal, $pass:ident) => {
        let [structs, columns, cold] =
            ["structs", "columns", "cold"].map(|it| format!("{}-{it}", $id));
        $harness.add(&structs, "Vec of structs", BYTES, |count, seed| {
            $pass!(Bullet::all::<Vec<_>>(count, seed), Bullet, Bullet)
        });
        $harness.add(&columns, "Columns", BYTES, |count, seed| {
            $pass!(Bullet::all::<SoaVec<_>>(count, seed), BulletRef, BulletMut)
        });
        $harness.add(&cold, "Columns, damage and owner cold", BYTES, |count, seed| {
            $pass!(Cold::all::<SoaVec<_>>(count, seed), ColdRef, ColdMut)
        });
    };
}

macro_rules! flying {
    ($bullets:expr, $ref:ident, $mut:ident) => {
        flying!(@with |all| for $mut { position, velocity, active, .. } in all {
            fly(position, velocity, active);
        }, $bullets, $ref)
    };
    (@with $work:expr, $bullets:expr, $ref:ident) => {
        Workload::new($bullets, $work, |all| {
            of_floats(
                all.iter()
                    .map(|$ref { position: [x, y], active, .. }| [*x, *y, f32::from(*active)]),
            )
        })
        .restored_from_clone()
    };
}

macro_rules! colliding {
    ($bullets:expr, $ref:ident, $mut:ident) => {{
        let bullets = $bullets;
        scoring(move |scores| {
            for $ref { position, damage, owner, active, .. } in &bullets {
                if *active && hits(position) {
                    scores[*owner as usize] += *damage;
                }
            }
        })
    }};
}

macro_rules! drawing {
    ($bullets:expr, $ref:ident, $mut:ident) => {{
        let bullets = $bullets;
        let draw = move |quads: &mut Vec<[u32; 3]>| {
            quads.clear();
            for $ref { position: [x, y], sprite, active, .. } in &bullets {
                if *active {
                    quads.push([x.to_bits(), y.to_bits(), *sprite]);
                }
            }
        };
        Workload::new(Vec::new(), draw, |quads| of_words(quads.iter().copied()))
    }};
}

/// The damage that each owner has dealt.
type Scores = [u32; OWNERS];

fn scoring(collide: impl Fn(&mut Scores) + 'static) -> Workload<Scores> {
    Workload::new([0; OWNERS], collide, |scores| of_words([*scores])).restored_from_clone()
}

fn fly_fast(bullets: &mut SoaVec<Bullet>) {
    bullets.for_each_mut(|it| fly(it.position, it.velocity, it.active));
}

fn collide_fast(bullets: &SoaVec<Bullet>, scores: &mut Scores) {
    for index in bullets.indices_where(|it| *it.active & hits(it.position)) {
        let bullet = bullets.at(index);
        scores[*bullet.owner as usize] += *bullet.damage;
    }
}

fn variants(harness: &mut Harness) {
    harness.section("Move and cull");
    in_each_layout!(harness, "move", flying);
    harness.add(
        "move-fast",
        "Columns, for_each_mut",
        BYTES,
        |count, seed| flying!(@with fly_fast, Bullet::all(count, seed), BulletRef),
    );

    harness.section("Collide");
    in_each_layout!(harness, "collide", colliding);
    harness.add("collide-fast", "Columns, indices_where", BYTES, |count, seed| {
        let bullets = Bullet::all(count, seed);
        scoring(move |scores| collide_fast(&bullets, scores))
    });

    harness.section("Draw");
    in_each_layout!(harness, "draw", drawing);
}

#[cfg(test)]
mod tests {
    use super::Bullet;

    #[test]
    fn about_a_fifth_of_the_bullets_start_inactive() {
        let bullets: Vec<Bullet> = Bullet::all(10_000, 29);
        assert!((1800..2200).contains(&bullets.iter().filter(|it| !it.active).count()));
    }
}
