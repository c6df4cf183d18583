use soa_core::{Mirror, Xy, Xyz, prelude::*};

#[derive(Soa, Clone, Copy)]
struct Byte(u8);

impl Mirror for Byte {
    type Of = ();

    fn split((): ()) -> Self {
        Self(0)
    }

    fn join(self) {}
}

#[derive(Soa)]
struct WrongLength {
    #[soa(flatten = Xy<_>)] //~ is not a mirror of this field's type
    pos: [f32; 3],
}

#[derive(Soa)]
struct WrongComponent {
    #[soa(flatten = Xyz<_>)] //~ write `Xyz<_, f64>`
    pos: [f64; 3],
}

#[derive(Soa)]
struct MirrorOfAnother {
    #[soa(flatten = Byte)] //~ E0271
    flags: u8,
}

#[derive(Soa)]
struct SizedMirror {
    #[soa(flatten = Byte)]
    nothing: (), //~ a zero-sized field needs a zero-sized mirror
}

#[derive(Soa)]
struct Generic<F> {
    #[soa(flatten = Xyz<_>)] //~ cannot use the struct's generic parameters
    pos: F,
}

#[derive(Soa)]
struct Quoted {
    #[soa(flatten = "Xyz<_>")] //~ with a mirror type and no quotes
    pos: [f32; 3],
}

fn main() {}
