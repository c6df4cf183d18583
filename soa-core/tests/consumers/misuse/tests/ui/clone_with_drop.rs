use soa_core::Soa;

#[derive(Soa, Clone)]
#[soa(derive(Clone))] //~ RowImplementsDropSoRemoveCloneFromThisList
struct File {
    descriptor: i32,
}

impl Drop for File {
    fn drop(&mut self) {}
}

fn main() {}
