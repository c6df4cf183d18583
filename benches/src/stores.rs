//! The same row types for each crate, under the same names, so that a case is written once.

/// Defines the rows in one crate's module. `$store!(Row, RowVec)` names its container, and the
/// other arguments are the attributes that its derive needs.
macro_rules! rows {
    ($(#[$derive:meta])* cold($(#[$cold:meta])*) group($(#[$group:meta])*)) => {
        particle_row!($(#[$derive])* Particle {});
        particle_row!(
            $(#[$derive])* Labelled { $(#[$cold])* label: String, $(#[$cold])* notes: [u8; 270] }
        );
        crate::wide::rows!($(#[$derive])*);

        $(#[$derive])*
        pub struct Entity {
            $(#[$group])* pub position: [f32; 3],
            $(#[$group])* pub rotation: [f32; 4],
            $(#[$group])* pub scale: [f32; 3],
            pub matrix: [f32; 16],
        }

        impl From<&crate::world::transform::Pose> for Entity {
            fn from(pose: &crate::world::transform::Pose) -> Self {
                Self {
                    position: pose.position,
                    rotation: pose.rotation,
                    scale: pose.scale,
                    matrix: [0.0; 16]
                }
            }
        }

        digest!(Particles, |p| [p.x, p.y, p.vel_x, p.vel_y, p.size, p.life]);
        digest!(Labelleds, |p| [p.x, p.y, p.vel_x, p.vel_y, p.size, p.life], p.label);
        digest!(Wides, |p| [p.x, p.y, p.vel_x, p.vel_y, p.size, p.life]);
        digest!(Floats24, |p| [p.a0, p.b3, p.c7]);
        digest!(Entities, |e| [e.matrix[0], e.matrix[6], e.matrix[9], e.matrix[13]]);
    };
}

/// A particle with more fields, which start empty.
macro_rules! particle_row {
    ($(#[$derive:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $ty:ty),* }) => {
        $(#[$derive])*
        pub struct $name {
            pub x: f32,
            pub y: f32,
            pub vel_x: f32,
            pub vel_y: f32,
            pub size: f32,
            pub color: [u8; 4],
            pub life: f32,
            $($(#[$attribute])* pub $field: $ty,)*
        }

        impl From<&crate::world::spawn::Particle> for $name {
            #[inline(always)]
            fn from(particle: &crate::world::spawn::Particle) -> Self {
                let crate::world::spawn::Particle {
                    x, y, vel_x, vel_y, size, color, life
                } = *particle;
                Self {
                    x,
                    y,
                    vel_x,
                    vel_y,
                    size,
                    color,
                    life,
                    $($field: crate::stores::Empty::empty()),*
                }
            }
        }
    };
}

macro_rules! digest {
    ($store:ty, |$row:ident| [$($float:expr),*] $(, $text:expr)?) => {
        impl crate::case::Digest for $store {
            fn feed(&self, hasher: &mut std::hash::DefaultHasher) {
                for $row in self.iter() {
                    $(std::hash::Hasher::write_u32(hasher, $float.to_bits());)*
                    $(std::hash::Hasher::write(hasher, $text.as_bytes());)?
                }
            }
        }
    };
}

pub(crate) trait Empty {
    fn empty() -> Self;
}

impl Empty for f32 {
    fn empty() -> Self {
        0.0
    }
}

impl Empty for String {
    fn empty() -> Self {
        Self::new()
    }
}

impl Empty for [u8; 270] {
    fn empty() -> Self {
        [0; 270]
    }
}

/// Names the containers of a crate that has one generic container.
macro_rules! generic_stores {
    ($($container:ident)::+) => {
        pub(crate) type Particles = $($container)::+<Particle>;
        pub(crate) type Labelleds = $($container)::+<Labelled>;
        pub(crate) type Wides = $($container)::+<Wide>;
        pub(crate) type Floats24 = $($container)::+<Float24>;
        pub(crate) type Entities = $($container)::+<Entity>;
    };
}

/// What soa_derive and its fork, layout, have in common.
macro_rules! generated_stores {
    () => {
        pub(crate) type Particles = ParticleVec;
        pub(crate) type Labelleds = LabelledVec;
        pub(crate) type Wides = WideVec;
        pub(crate) type Floats24 = Float24Vec;
        pub(crate) type Entities = EntityVec;

        pub(crate) fn columns(p: &mut Particles) -> [&mut [f32]; 6] {
            [
                &mut p.x[..],
                &mut p.y[..],
                &mut p.vel_x[..],
                &mut p.vel_y[..],
                &mut p.size[..],
                &mut p.life[..],
            ]
        }
    };
}

#[allow(dead_code, unreachable_pub, reason = "the rows are the same for every crate")]
pub(crate) mod vec {
    rows!(#[derive(Clone)] cold() group());
    generic_stores!(Vec);
}

#[allow(dead_code, unreachable_pub, reason = "the rows are the same for every crate")]
pub(crate) mod ours {
    rows!(#[derive(soa_core::Soa)] cold(#[soa(cold)]) group(#[soa(group = "pose")]));
    generic_stores!(soa_core::SoaVec);

    impl Copy for Particle {}

    impl Clone for Particle {
        fn clone(&self) -> Self {
            *self
        }
    }
}

#[allow(dead_code, unreachable_pub, unsafe_code, clippy::all, reason = "generated by the peer")]
pub(crate) mod soa_derive {
    use soa_derive::StructOfArray;

    rows!(#[derive(Clone, StructOfArray)] #[soa_derive(Clone)] cold() group());
    generated_stores!();
}

#[allow(dead_code, unreachable_pub, unsafe_code, clippy::all, reason = "generated by the peer")]
pub(crate) mod layout {
    use layout::SOA;

    rows!(#[derive(Clone, SOA)] #[layout(Clone)] cold() group());
    generated_stores!();
}

#[allow(dead_code, unreachable_pub, unsafe_code, clippy::all, reason = "generated by the peer")]
pub(crate) mod soa_rs {
    use soa_rs::Soars;

    rows!(#[derive(Clone, Soars, soa_rs::SoaClone)] cold() group());
    generic_stores!(soa_rs::Soa);

    pub(crate) fn columns(particles: &mut Particles) -> [&mut [f32]; 6] {
        let p = particles.slices_mut();
        [p.x, p.y, p.vel_x, p.vel_y, p.size, p.life]
    }
}

/// Evaluates `$contender` once for each named store, with its rows in scope and `$who` set to its
/// name and side.
macro_rules! each_store {
    ($($store:ident $(($floor:expr))?),+; |$who:ident| $contender:expr) => {
        vec![$({
            #[allow(unused_imports)]
            use crate::stores::$store::*;
            let $who = who!($store $($floor)?);
            $contender
        }),+]
    };
}

macro_rules! who {
    (ours $floor:expr) => {
        ("soa-core", crate::Side::Ours($floor))
    };
    (vec) => {
        ("Vec", crate::Side::Vec)
    };
    (soa_rs) => {
        ("soa-rs", crate::Side::Rival)
    };
    ($peer:ident) => {
        (stringify!($peer), crate::Side::Rival)
    };
}
