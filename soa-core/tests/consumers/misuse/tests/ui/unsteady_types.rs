//! A macro in a type expands differently in one of its copies. Each copy has a turn. Where the
//! last struct of a series compiles, no copy has its number, which shows that none was left out.

use hostile_macros::odd_one_out as odd;
use soa_core::{Soa, Xy};

trait Pick<X> { type Out: std::ops::Deref<Target = X>; }
impl<T, X> Pick<X> for T { type Out = Box<X>; }

// A `&Box<u8>` would coerce to a `&u8` in a view.
#[derive(Soa)] struct Column0(odd!(0, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column1(odd!(1, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column2(odd!(2, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column3(odd!(3, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column4(odd!(4, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column5(odd!(5, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column6(odd!(6, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column7(odd!(7, [Box<u8>], [u8])); //~ error
#[derive(Soa)] struct Column8(odd!(8, [Box<u8>], [u8]));

// A record with the smaller type would be too small.
#[derive(Soa)] struct Grouped0(#[soa(group = "a")] odd!(0, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped1(#[soa(group = "a")] odd!(1, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped2(#[soa(group = "a")] odd!(2, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped3(#[soa(group = "a")] odd!(3, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped4(#[soa(group = "a")] odd!(4, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped5(#[soa(group = "a")] odd!(5, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped6(#[soa(group = "a")] odd!(6, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped7(#[soa(group = "a")] odd!(7, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped8(#[soa(group = "a")] odd!(8, [[u64; 9]], [u8])); //~ error
#[derive(Soa)] struct Grouped9(#[soa(group = "a")] odd!(9, [[u64; 9]], [u8]));

// A subtype would pass for the type in a `Strided`.
#[derive(Soa)] struct Cold0(#[soa(cold)] odd!(0, [fn(&u8)], [fn(&'static u8)])); //~ error
#[derive(Soa)] struct Cold1(#[soa(cold)] odd!(1, [fn(&u8)], [fn(&'static u8)])); //~ error
#[derive(Soa)] struct Cold2(#[soa(cold)] odd!(2, [fn(&u8)], [fn(&'static u8)])); //~ error
#[derive(Soa)] struct Cold3(#[soa(cold)] odd!(3, [fn(&u8)], [fn(&'static u8)])); //~ error
#[derive(Soa)] struct Cold4(#[soa(cold)] odd!(4, [fn(&u8)], [fn(&'static u8)])); //~ error
#[derive(Soa)] struct Cold5(#[soa(cold)] odd!(5, [fn(&u8)], [fn(&'static u8)])); //~ error
#[derive(Soa)] struct Cold6(#[soa(cold)] odd!(6, [fn(&u8)], [fn(&'static u8)])); //~ error
#[derive(Soa)] struct Cold7(#[soa(cold)] odd!(7, [fn(&u8)], [fn(&'static u8)]));

// Copy 1 only words the error for a type that cannot be flattened, so it may differ.
#[derive(Soa)] struct Array0(#[soa(flatten)] odd!(0, [[u8; 2]], [[u8; 3]])); //~ error
#[derive(Soa)] struct Array1(#[soa(flatten)] odd!(1, [[u8; 2]], [[u8; 3]]));
#[derive(Soa)] struct Array2(#[soa(flatten)] odd!(2, [[u8; 2]], [[u8; 3]])); //~ error
#[derive(Soa)] struct Array3(#[soa(flatten)] odd!(3, [[u8; 2]], [[u8; 3]]));

// With generics, there is no alias to spell the type once.
#[derive(Soa)] struct Generic0<T>(#[soa(flatten)] odd!(0, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic1<T>(#[soa(flatten)] odd!(1, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic2<T>(#[soa(flatten)] odd!(2, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic3<T>(#[soa(flatten)] odd!(3, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic4<T>(#[soa(flatten)] odd!(4, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic5<T>(#[soa(flatten)] odd!(5, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic6<T>(#[soa(flatten)] odd!(6, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic7<T>(#[soa(flatten)] odd!(7, [[T; 2]], [[T; 3]])); //~ error
#[derive(Soa)] struct Generic8<T>(#[soa(flatten)] odd!(8, [[T; 2]], [[T; 3]]));

// The mirror repeats the type of the field.
#[derive(Soa)] struct Mirrored0(#[soa(flatten = Xy<_>)] odd!(0, [[f32; 2]], [(f32, f32)])); //~ error
#[derive(Soa)] struct Mirrored1(#[soa(flatten = Xy<_>)] odd!(1, [[f32; 2]], [(f32, f32)])); //~ error
#[derive(Soa)] struct Mirrored2(#[soa(flatten = Xy<_>)] odd!(2, [[f32; 2]], [(f32, f32)])); //~ error
#[derive(Soa)] struct Mirrored3(#[soa(flatten = Xy<_>)] odd!(3, [[f32; 2]], [(f32, f32)])); //~ error
#[derive(Soa)] struct Mirrored4(#[soa(flatten = Xy<_>)] odd!(4, [[f32; 2]], [(f32, f32)]));

// The bound decides what `T::Out` is. These are its copies in the six views.
#[derive(Soa)] struct Bound0<T: Pick<odd!(0, [Box<u8>], [u8])>>(T::Out); //~ error
#[derive(Soa)] struct Bound1<T: Pick<odd!(1, [Box<u8>], [u8])>>(T::Out); //~ error
#[derive(Soa)] struct Bound2<T: Pick<odd!(2, [Box<u8>], [u8])>>(T::Out); //~ error
#[derive(Soa)] struct Bound3<T: Pick<odd!(3, [Box<u8>], [u8])>>(T::Out); //~ error
#[derive(Soa)] struct Bound4<T: Pick<odd!(4, [Box<u8>], [u8])>>(T::Out); //~ error
#[derive(Soa)] struct Bound5<T: Pick<odd!(5, [Box<u8>], [u8])>>(T::Out); //~ error

// The next copy is that of the checks, which must not assume more than the impls that rely on them.
#[derive(Soa)] #[soa(derive(AsRow))] struct AssumedCopy<T>(T) where odd!(6, [u8], [T]): Copy; //~ error

fn main() {}
