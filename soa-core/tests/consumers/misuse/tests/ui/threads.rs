use soa_core::*;

#[derive(Soa)]
struct Counted(std::rc::Rc<u8>);

/// Its field is `Send` and `Sync`, but these impls say that only a `Pinned<u8>` is.
#[derive(Soa)]
struct Pinned<T>(T);
unsafe impl Send for Pinned<u8> {}
unsafe impl Sync for Pinned<u8> {}

fn send<T: Send>() {}
fn share<T: Sync>() {}

fn main() {
    send::<SoaVec<Counted>>(); //~ E0277
    share::<SoaVec<Counted>>(); //~ E0277
    send::<CountedRef>(); //~ E0277
    share::<CountedRef>(); //~ E0277
    send::<SoaVec<Pinned<i8>>>(); //~ E0277
    send::<SoaSlice<Pinned<i8>>>(); //~ E0277
    send::<SoaSliceMut<Pinned<i8>>>(); //~ E0277
    send::<Iter<Pinned<i8>>>(); //~ E0277
    send::<IterMut<Pinned<i8>>>(); //~ E0277
    send::<IterHot<Pinned<i8>>>(); //~ E0277
    send::<IterHotMut<Pinned<i8>>>(); //~ E0277
    send::<IntoIter<Pinned<i8>>>(); //~ E0277
    send::<Drain<Pinned<i8>>>(); //~ E0277
    send::<Chunks<Pinned<i8>>>(); //~ E0277
    send::<ChunksMut<Pinned<i8>>>(); //~ E0277
    send::<Windows<Pinned<i8>>>(); //~ E0277
    share::<SoaVec<Pinned<i8>>>(); //~ E0277
    share::<SoaSlice<Pinned<i8>>>(); //~ E0277
    share::<SoaSliceMut<Pinned<i8>>>(); //~ E0277
    share::<IntoIter<Pinned<i8>>>(); //~ E0277
    share::<Drain<Pinned<i8>>>(); //~ E0277
    send::<PinnedRef<i8>>(); //~ E0277
    share::<PinnedRef<i8>>(); //~ E0277
    send::<PinnedMut<i8>>(); //~ E0277
    share::<PinnedMut<i8>>(); //~ E0277
    send::<PinnedColumns<i8>>(); //~ E0277
    share::<PinnedColumns<i8>>(); //~ E0277
    send::<PinnedColumnsMut<i8>>(); //~ E0277
    share::<PinnedColumnsMut<i8>>(); //~ E0277
    send::<PinnedHotRef<i8>>(); //~ E0277
    share::<PinnedHotRef<i8>>(); //~ E0277
    send::<PinnedHotMut<i8>>(); //~ E0277
    share::<PinnedHotMut<i8>>(); //~ E0277
    send::<Strided<std::cell::Cell<u8>>>(); //~ E0277
    send::<StridedMut<std::rc::Rc<u8>>>(); //~ E0277
}
