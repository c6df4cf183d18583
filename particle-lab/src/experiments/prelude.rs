//! What several experiments do to particles, and the names that nearly all of them use.

pub(super) use soa_core::prelude::*;

pub(super) use crate::cache_lines;
pub(super) use crate::checksum::{of_floats, of_particles, of_words};
pub(super) use crate::claim::Claim;
pub(super) use crate::experiment::*;
pub(super) use crate::harness::Harness;
pub(super) use crate::results::Variant;
pub(super) use crate::workload::Workload;
pub(super) use soa_timing::world::motion::{self, DT, fall_struct, fall_view};
pub(super) use soa_timing::world::spawn::{Particle, particles, random, shuffled};

pub(super) const PARTICLE: usize = size_of::<Particle>();
/// What a typical allocator adds to each box.
pub(super) const BOX_OVERHEAD: usize = 16;
pub(super) const ROW_BYTES: &str = "bytes a row";

/// `$work` on any collection of things with the particle's fields. It is restored through the
/// fields, so that boxes and nodes stay where they are. A collection of views ends with `*`.
macro_rules! moving {
    ($rows:expr, $work:expr $(, $deref:tt)?) => {
        Workload::new($rows, $work, |rows| of_particles!(rows.iter())).restored_from(
            |rows| Vec::from_iter(rows.iter().map(|p| state!(p $(, $deref)?))),
            |rows, saved| {
                rows.iter_mut().zip(saved).for_each(|(p, saved)| state!(p $(, $deref)?) = *saved)
            },
        )
    };
}

/// The fields that a frame changes, to read or to assign to.
macro_rules! state {
    ($p:ident $(, $deref:tt)?) => {
        [
            $($deref)? $p.x, $($deref)? $p.y, $($deref)? $p.vel_x, $($deref)? $p.vel_y,
            $($deref)? $p.life,
        ]
    };
}

/// Fall, on each struct of a collection.
macro_rules! falling_structs {
    ($rows:expr) => {
        moving!($rows, |rows| rows.iter_mut().for_each(|p| fall_struct!(p)))
    };
}

/// Fall, on a `SoaVec` of any row with the particle's fields: `plain` or `fast`.
macro_rules! falling_columns {
    (plain $rows:expr) => {
        moving!($rows, |rows| rows.iter_mut().for_each(|p| fall_view!(p)), *)
    };
    (fast $rows:expr) => {
        moving!($rows, |rows| rows.for_each_mut(|p| fall_view!(p)), *)
    };
}

/// Records the cache lines of a workload whose loop uses these fields, or those of `Fall`.
macro_rules! surveyed {
    (Fall, $workload:expr) => {
        surveyed!([x, y, vel_x, vel_y, size, life], $workload)
    };
    ([$($field:ident),+], $workload:expr) => {
        $workload.with_cache_lines(|rows| {
            cache_lines::survey(rows.iter().map(|p| [$(cache_lines::address(&p.$field)),+]))
        })
    };
}

/// A struct with the particle's fields, which take the attributes `$hot`, and some more fields.
macro_rules! particle_with {
    (
        $(#[$derive:meta])* $name:ident [$($hot:tt)*] {
            $($(#[$attribute:meta])* $field:ident: $ty:ty),*
        }
    ) => {
        $(#[$derive])*
        #[allow(dead_code, reason = "a field that no loop reads still takes its room")]
        struct $name {
            $($hot)* x: f32,
            $($hot)* y: f32,
            $($hot)* vel_x: f32,
            $($hot)* vel_y: f32,
            $($hot)* size: f32,
            $($hot)* color: [u8; 4],
            $($hot)* life: f32,
            $($(#[$attribute])* $field: $ty,)*
        }

        impl $name {
            fn new(particle: Particle, $($field: $ty),*) -> Self {
                let Particle { x, y, vel_x, vel_y, size, color, life } = particle;
                Self { x, y, vel_x, vel_y, size, color, life, $($field),* }
            }
        }
    };
}

pub(super) fn structs(count: usize, seed: u64) -> Vec<Particle> {
    particles(count, seed).collect()
}

pub(super) fn columns(count: usize, seed: u64) -> SoaVec<Particle> {
    particles(count, seed).collect()
}

pub(super) fn note_size(variant: Option<&mut Variant>, bytes: usize) {
    if let Some(variant) = variant {
        variant.note(ROW_BYTES, bytes as f64);
    }
}

pub(super) fn note_frame_shares(variants: &mut [Variant]) {
    for variant in variants {
        variant.note("% of a 60 Hz frame", variant.best / FRAME_MS * 100.0);
    }
}
