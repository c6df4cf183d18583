use super::prelude::*;

pub(super) const EXPERIMENT: Experiment = Experiment {
    id: "components",
    title: "Boxed components against component arrays",
    about: "An entity has a position, a velocity, health and a sprite. As an object it points to \
        a box for each. As arrays, a system walks only the components that it needs, and a \
        group keeps two that are always used together side by side. The boxes here are new \
        and lie in order, which is their best case: the pointers experiment shows what age \
        does to them.",
    sources: &[KOROSTIN, COMMON_ADVICE],
    variants,
    claims: &[
        Claim::beats(
            "move-arrays",
            "move-boxed",
            "A system that uses two of four components is faster on arrays than on boxed \
            components",
        ),
        Claim::beats(
            "all-arrays",
            "all-boxed",
            "A system that uses every component is faster on arrays than on boxed components",
        ),
        Claim::equals(
            "move-arrays",
            "move-grouped",
            "Moving entities is as fast with position and velocity in separate arrays as in \
            one group",
        ),
    ],
    ..Experiment::USUAL
};

type Vector = [f32; 3];

struct Health {
    points: f32,
    regeneration: f32,
}

struct Sprite {
    corners: [f32; 4],
    tint: [f32; 4],
}

/// An entity whose components are each a `$holder`, with `$moving` on position and velocity.
macro_rules! entity {
    ($(#[$derive:meta])* $name:ident, $holder:ident $(#[$moving:meta])?) => {
        $(#[$derive])*
        struct $name {
            $(#[$moving])?
            position: $holder<Vector>,
            $(#[$moving])?
            velocity: $holder<Vector>,
            health: $holder<Health>,
            sprite: $holder<Sprite>,
        }

        impl From<Particle> for $name {
            fn from(p: Particle) -> Self {
                Self {
                    position: From::from([p.x, p.y, 0.0]),
                    velocity: From::from([p.vel_x, p.vel_y, p.size]),
                    health: From::from(Health { points: p.size, regeneration: p.life }),
                    sprite: From::from(Sprite { corners: [0.0; 4], tint: [1.0; 4] }),
                }
            }
        }
    };
}

type Inline<T> = T;
entity!(Object, Box);
entity!(
    #[derive(Soa)]
    Arrays,
    Inline
);
entity!(#[derive(Soa)] Grouped, Inline #[soa(group = "motion")]);

const ENTITY: usize = size_of::<Arrays>();

#[inline(always)]
fn travel(position: &mut Vector, velocity: &Vector) {
    *position = std::array::from_fn(|axis| position[axis] + velocity[axis] * DT);
}

#[inline(always)]
fn live(position: &mut Vector, velocity: &Vector, health: &mut Health, sprite: &mut Sprite) {
    travel(position, velocity);
    health.points = (health.points + health.regeneration * DT).min(100.0);
    sprite.corners = [position[0] - 8.0, position[1] - 8.0, position[0] + 8.0, position[1] + 8.0];
    sprite.tint[3] = health.points / 100.0;
}

/// Puts back what the systems both read and change.
fn restart(position: &mut Vector, health: &mut Health, p: &Particle) {
    (*position, health.points) = ([p.x, p.y, 0.0], p.size);
}

/// Runs the system `$run` on the components `$field`, in each of the three layouts.
macro_rules! system {
    ($harness:ident, $id:literal, $($call:tt)*) => {
        let boxed = ENTITY + size_of::<Object>() + 4 * BOX_OVERHEAD;
        $harness.add(
            concat!($id, "-boxed"),
            "Objects with boxed components",
            boxed,
            system!(@on Vec<Object>, Object, $($call)*)
        );
        $harness.add(
            concat!($id, "-arrays"),
            "An array for each component",
            ENTITY,
            system!(@on SoaVec<Arrays>, ArraysMut, $($call)*)
        );
        $harness.add(
            concat!($id, "-grouped"),
            "Position and velocity grouped",
            ENTITY,
            system!(@on SoaVec<Grouped>, GroupedMut, $($call)*)
        );
    };
    (@on $collection:ty, $shape:ident, $run:ident($($field:ident),+)) => {
        |count, seed| Workload::new(
            particles(count, seed).map(From::from).fold(
                <$collection>::with_capacity(count), |mut all, it| { all.push(it); all }
            ),
            |all| all.iter_mut().for_each(|$shape { $($field,)+ .. }| $run($($field),+)),
            |all| of_floats(
                all.iter().map(
                    |it| [it.position[0], it.position[2], it.sprite.corners[3], it.sprite.tint[3]]
                )
            ),
        )
        .restored_from(|_| structs(count, seed), |all, saved| {
            for ($shape { position, health, .. }, p) in all.iter_mut().zip(saved) {
                restart(position, health, p);
            }
        })
    };
}

fn variants(harness: &mut Harness) {
    harness.section("A system that moves");
    system!(harness, "move", travel(position, velocity));
    harness.section("A system that uses everything");
    system!(harness, "all", live(position, velocity, health, sprite));
}
