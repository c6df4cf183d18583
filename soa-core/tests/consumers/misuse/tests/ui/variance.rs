use soa_core::prelude::*;

#[derive(Soa)]
struct Text<'t> {
    hot: &'t str,
    #[soa(cold)]
    cold: &'t str,
}

fn slice<'a>(v: SoaSliceMut<'a, Text<'static>>) -> SoaSliceMut<'a, Text<'a>> {
    v //~ lifetime may not live long enough
}

fn row<'a>(v: TextMut<'a, 'static>) -> TextMut<'a, 'a> {
    v //~ lifetime may not live long enough
}

fn strided<'a>(v: TextColumnsMut<'a, 'static>) -> soa_core::StridedMut<'a, &'a str> {
    v.cold //~ lifetime may not live long enough
}

fn iterator<'a>(v: soa_core::IterMut<'a, Text<'static>>) -> soa_core::IterMut<'a, Text<'a>> {
    v //~ lifetime may not live long enough
}

fn store_a_local(v: &mut SoaVec<Text<'static>>) {
    let local = String::new();
    v.at_mut(0).replace(Text { hot: &local, cold: "" }); //~ E0597
}

fn main() {}
