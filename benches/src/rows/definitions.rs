//! The rows' fields. These macros define only structs: the loops are written out in `cases`.

/// Defines every row with one crate's derive. `cold` and `pose` are attributes for some fields.
macro_rules! define_rows {
    ($(#[$derive:meta])* $(, cold: #[$cold:meta], pose: #[$pose:meta])?) => {
        particle!($(#[$derive])* Particle in Particles {});

        particle!($(#[$derive])* Labelled in LabelledParticles {
            $(#[$cold])? label: String = String::new();
            $(#[$cold])? notes: [u8; 270] = [0; 270];
        });

        particle!($(#[$derive])* Wide in WideParticles with floats
            a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7
            d0 d1 d2 d3 d4 d5 d6 d7 e0 e1 e2 e3 e4 e5 e6 e7 f0 f1 f2 f3 f4 f5 f6 f7
            g0 g1 g2 g3 g4 g5 g6 g7 h0
        );

        row!($(#[$derive])* Floats in FloatRows, each a copy of an f32:
            a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3 c4 c5 c6 c7
        );

        row!($(#[$derive])* Entity in Entities, from pose: &crate::world::transform::Pose {
            $(#[$pose])? position: [f32; 3] = pose.position;
            $(#[$pose])? rotation: [f32; 4] = pose.rotation;
            $(#[$pose])? scale: [f32; 3] = pose.scale;
            matrix: [f32; 16] = [0.0; 16];
        });
    };
}

/// Defines a row that has the lab's particle's fields, and then some more.
macro_rules! particle {
    ($(#[$derive:meta])* $name:ident in $store:ident { $($more:tt)* }) => {
        row!($(#[$derive])* $name in $store, from particle: &crate::world::spawn::Particle {
            x: f32 = particle.x;
            y: f32 = particle.y;
            vel_x: f32 = particle.vel_x;
            vel_y: f32 = particle.vel_y;
            size: f32 = particle.size;
            color: [u8; 4] = particle.color;
            life: f32 = particle.life;
            $($more)*
        });
    };
    ($(#[$derive:meta])* $name:ident in $store:ident with floats $($field:ident)*) => {
        particle!($(#[$derive])* $name in $store { $($field: f32 = 0.0;)* });
    };
}

/// Defines a struct, its starting value and its container's checksum from one list of fields, so
/// that the checksum cannot miss one.
macro_rules! row {
    ($(#[$derive:meta])* $name:ident in $store:ident, from $source:ident: $Source:ty {
        $($(#[$attribute:meta])* $field:ident: $Field:ty = $value:expr;)*
    }) => {
        $(#[$derive])*
        pub struct $name {
            $($(#[$attribute])* pub $field: $Field,)*
        }

        impl From<$Source> for $name {
            #[inline(always)]
            fn from($source: $Source) -> Self {
                Self { $($field: $value),* }
            }
        }

        impl crate::rows::Store for $store {
            type Row = $name;
        }

        impl crate::harness::Record for $store {
            fn record(&self, outcome: &mut crate::harness::Outcome) {
                for row in self.iter() {
                    $(row.$field.record(outcome);)*
                }
            }
        }
    };
    ($(#[$derive:meta])* $name:ident in $store:ident, each a copy of an f32: $($field:ident)*) => {
        row!($(#[$derive])* $name in $store, from value: f32 { $($field: f32 = value;)* });
    };
}
