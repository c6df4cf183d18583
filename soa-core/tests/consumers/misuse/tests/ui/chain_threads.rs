use std::{cell::Cell, rc::Rc};

use soa_core::prelude::*;

#[derive(Soa, Clone, Copy)]
struct Hp(i32);

#[derive(Soa)]
struct Local(Cell<u8>);

fn main() {
    let (rows, count) = (soa_vec![Hp(1)], Cell::new(0));
    _ = rows.rows().filter(|hp| hp.0 > 0).par(); //~ put `par()` straight after `rows()`
    _ = rows.rows().par().zip(&[count]); //~ cannot be shared between threads
    _ = rows.rows().par().gather(&[&raw const rows], |_| 0_u32); //~ cannot be shared between threads
    let _: Vec<_> = rows.rows().par().map(|_| Rc::new(())).collect(); //~ cannot be sent between threads
    _ = soa_vec![Local(Cell::new(0))].views().par(); //~ cannot be shared between threads
}

// Another error in the same function would hide this one.
fn captures(rows: &SoaVec<Hp>, count: &Cell<u8>) {
    _ = rows.rows().par().map(|_| count.set(1)); //~ cannot be shared between threads
}
