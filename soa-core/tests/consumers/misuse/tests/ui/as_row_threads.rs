use soa_core::prelude::*;

#[derive(Soa)]
#[soa(derive(AsRow))]
struct Counted(std::rc::Rc<u8>);

/// It is `Send` but not `Sync`, and a guard is a shared reference.
#[derive(Soa)]
#[soa(derive(AsRow))]
struct Boxed(Box<std::cell::Cell<u8>>);

#[derive(Soa)]
#[soa(derive(AsRow))]
struct Named(String);

fn send(_: impl Send) {}
fn share(_: impl Sync) {}

fn check(counted: CountedRef<'_>, boxed: BoxedRef<'_>, named: NamedRef<'_>) {
    send(counted.as_row()); //~ E0277
    share(counted.as_row()); //~ E0277
    send(boxed.as_row()); //~ E0277
    share(boxed.as_row()); //~ E0277
    send(named.as_row());
    share(named.as_row());
}

fn main() {}
