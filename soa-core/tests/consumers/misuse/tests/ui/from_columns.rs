use soa_core::prelude::*;

#[derive(Soa)]
struct Unit;

#[derive(Soa)]
struct Inner(#[soa(cold)] u8);

#[derive(Soa)]
struct Outer(u8, #[soa(flatten)] Inner);

#[derive(Soa)]
struct Grouped(#[soa(group = "g")] u8);

#[derive(Soa)]
#[non_exhaustive]
struct Sealed(u8);

#[derive(Soa)]
struct HoldsSealed(#[soa(flatten)] Sealed);

#[derive(Soa)]
struct HoldsToken(u8, #[soa(flatten)] Unit);

fn main() {
    _ = SoaSliceMut::from_columns(soa_vec![Sealed(0)].columns_mut()); //~ forge a sealed row
    _ = SoaSlice::from_columns(soa_vec![HoldsSealed(Sealed(0))].columns()); //~ forge a sealed row
    _ = SoaSlice::from_columns(soa_vec![HoldsToken(0, Unit)].columns()); //~ forge a sealed row
    _ = SoaSlice::from_columns(soa_vec![Unit].columns()); //~ needs a row with a column
    _ = SoaSlice::from_columns(soa_vec![Outer(0, Inner(0))].columns()); //~ no `cold` or `group`
    _ = SoaSliceMut::from_columns(soa_vec![Grouped(0)].columns_mut()); //~ no `cold` or `group`
}
