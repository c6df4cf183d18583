//! Keeps the memory of `Vec`s between calls whose element types differ.

use alloc::alloc::{Layout, dealloc};
use alloc::vec::Vec;
use core::mem::ManuallyDrop;
use core::ptr::NonNull;

/// Invariant: it owns the memory of a `Vec` of `capacity` elements, which is not zero bytes.
struct Spare {
    start: NonNull<u8>,
    element: Layout,
    capacity: usize,
}

// SAFETY: it is only memory, with no value in it.
unsafe impl Send for Spare {}
// SAFETY: as above.
unsafe impl Sync for Spare {}

impl Drop for Spare {
    fn drop(&mut self) {
        let size = self.element.size() * self.capacity;
        // SAFETY: the invariant. That is how a `Vec` allocates.
        unsafe {
            dealloc(
                self.start.as_ptr(),
                Layout::from_size_align_unchecked(size, self.element.align()),
            );
        }
    }
}

/// The memory of `Vec`s that are no longer in use.
#[derive(Default)]
pub(crate) struct Recycler(Vec<Spare>);

impl Recycler {
    /// An empty `Vec`, with the room of the last one given back for such elements.
    pub(crate) fn take<V>(&mut self) -> Vec<V> {
        let Some(index) = self.0.iter().rposition(|it| it.element == Layout::new::<V>()) else {
            return Vec::new();
        };
        let spare = ManuallyDrop::new(self.0.remove(index));
        // SAFETY: the invariant, and the elements have the same size and alignment.
        unsafe { Vec::from_raw_parts(spare.start.as_ptr().cast(), 0, spare.capacity) }
    }

    pub(crate) fn give_back<V: Copy>(&mut self, values: Vec<V>) {
        if size_of::<V>() != 0 && values.capacity() != 0 {
            let mut values = ManuallyDrop::new(values);
            let start = NonNull::new(values.as_mut_ptr().cast()).expect("a Vec is never at null");
            self.0.push(Spare { start, element: Layout::new::<V>(), capacity: values.capacity() });
        }
    }
}
