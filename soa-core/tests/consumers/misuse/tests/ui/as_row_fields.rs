use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::{Mutex, atomic::AtomicU32};

use soa_core::prelude::*;

struct Handle(u8);

struct CountingHasher(Cell<u64>);

#[derive(Soa)]
struct Unlisted(String);

#[derive(Soa)]
#[soa(derive(AsRow))]
struct Unit<T> {
    hits: Cell<u32>, //~ put the field in a `Box`
    log: Option<RefCell<String>>, //~ `RefCell<String>`
    lock: (u8, Mutex<u8>), //~ Mutex<u8>`
    counters: [AtomicU32; 2], //~ cannot read a field
    #[soa(flatten)]
    flags: [Cell<bool>; 2], //~ `Cell<bool>`
    #[soa(cold)]
    handle: Handle, //~ `Handle`
    table: HashMap<u8, u8, CountingHasher>, //~ cannot read a field
    anything: T, //~ `T`
    #[soa(flatten)]
    inner: Unlisted, //~ add `#[soa(derive(AsRow))]`
    boxed: Box<Cell<u32>>,
}

#[derive(AsRowField)]
enum Material {
    Named(String),
    Counted { uses: Cell<u32> }, //~ `Cell<u32>`
}

#[derive(AsRowField)]
struct Wrapper(u8, Handle); //~ add `#[derive(AsRowField)]`

#[derive(AsRowField)]
union Either { number: u8 } //~ make the union `Copy`

fn main() {
    let rows = soa_vec![Unlisted(String::new())];
    rows.at(0).as_row(); //~ add `#[soa(derive(AsRow))]`
}
