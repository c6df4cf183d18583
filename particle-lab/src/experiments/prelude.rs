//! What several experiments do to particles, and the names that nearly all of them use.

pub(super) use soa_core::prelude::*;

pub(super) use crate::checksum::{of_floats, of_particles, of_words};
pub(super) use crate::claim::Claim;
pub(super) use crate::experiment::*;
pub(super) use crate::harness::Harness;
pub(super) use crate::results::Variant;
pub(super) use crate::workload::Workload;
pub(super) use crate::world::motion::{self, DT, fall_struct, fall_view};
pub(super) use crate::world::spawn::{Particle, particles, random, shuffled};

pub(super) const PARTICLE: usize = size_of::<Particle>();
/// What a typical allocator adds to each box.
pub(super) const BOX_OVERHEAD: usize = 16;
pub(super) const FRAME_MS: f64 = 1000.0 / 60.0;
pub(super) const ROW_BYTES: &str = "bytes a row";

/// Fall, on each struct of a collection.
macro_rules! falling_structs {
    ($rows:expr) => {
        Workload::new(
            $rows,
            |rows| rows.iter_mut().for_each(|p| fall_struct!(p)),
            |rows| of_particles!(rows.iter()),
        )
    };
}

/// Fall, on a `SoaVec` of any row with the particle's fields: `plain` or `fast`.
macro_rules! falling_columns {
    (plain $rows:expr) => {
        Workload::new(
            $rows,
            |rows| rows.iter_mut().for_each(|p| fall_view!(p)),
            |rows| of_particles!(rows.iter()),
        )
    };
    (fast $rows:expr) => {
        Workload::new(
            $rows,
            |rows| rows.for_each_mut(|p| fall_view!(p)),
            |rows| of_particles!(rows.iter()),
        )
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

pub(super) fn note_size(row: Option<&mut Variant>, bytes: usize) {
    if let Some(row) = row {
        row.note(ROW_BYTES, bytes as f64);
    }
}

pub(super) fn note_frame_share(row: &mut Variant) {
    row.note("% of a 60 Hz frame", row.best / FRAME_MS * 100.0);
}
