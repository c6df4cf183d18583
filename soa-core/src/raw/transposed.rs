//! Room for values, with each word of a value in a column of its own.
//!
//! A vector loop reads and writes that with no shuffle, whatever the type of the values.

use core::mem::{ManuallyDrop, MaybeUninit, needs_drop};
use core::ptr;

use super::copying::copy_bytes;

/// The most values in a `Buffer`.
pub(crate) const MOST_BUFFERED: usize = 256;
/// The size of a `Buffer`, unless its values take no room.
pub(crate) type Page = [u8; 4096];
/// How many partial results a reduction keeps. It fixes the order of a float sum, so it must never
/// change, or depend on the processor.
pub(crate) const LANES: usize = 64;

/// Words that suit values which a vector loop both writes and reads.
pub(crate) const WIDE: usize = 8;
/// Words that suit values which scalar code reads. The widest store sets a loop's number of lanes.
pub(crate) const NARROW: usize = 4;

/// The bytes in each piece of a value. One that no loop could vectorise over stays whole.
const fn word<V>(widest: usize) -> usize {
    let (size, align) = (size_of::<V>(), align_of::<V>());
    match needs_drop::<V>() || align > WIDE || size > 16 * align || size == 0 {
        true => size,
        false if align < widest => align,
        false => widest,
    }
}

/// # Safety
///
/// `first` starts room for `capacity` values, and `index` is less than that.
#[inline(always)]
unsafe fn write<V, const WORD: usize>(
    first: *mut V,
    capacity: usize,
    index: usize,
    value: &MaybeUninit<V>,
) {
    // SAFETY: the caller's contract. The copies are untyped, so they keep padding and pointers.
    unsafe {
        if const { word::<V>(WORD) == size_of::<V>() } {
            return first.add(index).cast::<MaybeUninit<V>>().write(ptr::read(value));
        }
        let word = const { word::<V>(WORD) };
        for piece in 0..size_of::<V>() / word {
            let place = first.cast::<u8>().add(piece.wrapping_mul(capacity).wrapping_mul(word));
            let part = value.as_ptr().cast::<u8>().add(piece * word);
            copy_bytes(part, place.add(index.wrapping_mul(word)), word);
        }
    }
}

/// # Safety
///
/// As `write`.
#[inline(always)]
unsafe fn read<V, const WORD: usize>(
    first: *const V,
    capacity: usize,
    index: usize,
) -> MaybeUninit<V> {
    // SAFETY: the caller's contract.
    unsafe {
        if const { word::<V>(WORD) == size_of::<V>() } {
            return first.add(index).cast::<MaybeUninit<V>>().read();
        }
        let (mut value, word) = (MaybeUninit::<V>::uninit(), const { word::<V>(WORD) });
        for piece in 0..size_of::<V>() / word {
            let place = first.cast::<u8>().add(piece.wrapping_mul(capacity).wrapping_mul(word));
            let part = value.as_mut_ptr().cast::<u8>().add(piece * word);
            copy_bytes(place.add(index.wrapping_mul(word)), part, word);
        }
        value
    }
}

#[repr(C, align(64))]
union Bytes<V, Room> {
    at_least_one: ManuallyDrop<V>,
    room: ManuallyDrop<Room>,
}

/// Room for `CAPACITY` values. It drops none of them.
#[allow(unreachable_pub, reason = "the hidden items of a public trait name it")]
pub struct Buffer<V, const WORD: usize = WIDE, Room = Page>(MaybeUninit<Bytes<V, Room>>);

impl<V, const WORD: usize, Room> Buffer<V, WORD, Room> {
    /// A power of two. Large values get fewer places, so that they take little stack.
    pub(crate) const CAPACITY: usize = match size_of::<Room>().checked_div(size_of::<V>()) {
        Some(0) => 1,
        Some(fit @ ..MOST_BUFFERED) => 1 << fit.ilog2(),
        _ => MOST_BUFFERED,
    };

    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    /// # Safety
    ///
    /// `index < CAPACITY`.
    #[inline(always)]
    pub(crate) unsafe fn write(&mut self, index: usize, value: V) {
        // SAFETY: the caller's contract.
        unsafe { self.write_bytes(index, &MaybeUninit::new(value)) }
    }

    /// As `write`, for what may be no value.
    #[inline(always)]
    pub(crate) unsafe fn write_bytes(&mut self, index: usize, value: &MaybeUninit<V>) {
        // SAFETY: the caller's contract.
        unsafe { write::<V, WORD>(self.0.as_mut_ptr().cast(), Self::CAPACITY, index, value) }
    }

    /// # Safety
    ///
    /// A value was written at `index`, and it is `Copy` or is read only once.
    #[inline(always)]
    pub(crate) unsafe fn read(&self, index: usize) -> V {
        // SAFETY: the caller's contract.
        unsafe { self.read_bytes(index).assume_init() }
    }

    /// # Safety
    ///
    /// `index < CAPACITY`.
    #[inline(always)]
    pub(crate) unsafe fn read_bytes(&self, index: usize) -> MaybeUninit<V> {
        // SAFETY: the caller's contract.
        unsafe { read::<V, WORD>(self.0.as_ptr().cast(), Self::CAPACITY, index) }
    }
}

/// A list of values on the heap, laid out as a `Buffer`. Invariant: it has one at each index.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a, V>(&'a [MaybeUninit<V>]);

impl<'a, V: Copy> Strip<'a, V> {
    /// Fills all of `room`.
    #[inline]
    pub(crate) fn new(room: &'a mut [MaybeUninit<V>], mut value: impl FnMut(usize) -> V) -> Self {
        let (first, len) = (room.as_mut_ptr().cast::<V>(), room.len());
        for index in 0..len {
            // SAFETY: the index is in bounds.
            unsafe { write::<V, WIDE>(first, len, index, &MaybeUninit::new(value(index))) }
        }
        Self(room)
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// # Safety
    ///
    /// `index < len`.
    #[inline(always)]
    pub(crate) unsafe fn read(&self, index: usize) -> V {
        // SAFETY: the invariant, the caller's contract, and the value is `Copy`.
        unsafe { read::<V, WIDE>(self.0.as_ptr().cast(), self.0.len(), index).assume_init() }
    }
}

/// The partial results of a reduction. Invariant: every lane has been written. It is never moved, which
/// would lose the words that lie where an array of `S` has padding.
#[repr(align(64))]
pub(crate) struct Lanes<S>(MaybeUninit<[S; LANES]>);

impl<S: Copy> Lanes<S> {
    #[inline(always)]
    pub(crate) fn filled_with(room: &mut MaybeUninit<Self>, value: S) -> &mut Self {
        let lanes = room.write(Self(MaybeUninit::uninit()));
        for lane in 0..LANES {
            lanes.set(lane, value);
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> S {
        assert!(lane < LANES);
        // SAFETY: the invariant.
        unsafe { read::<S, WIDE>(self.0.as_ptr().cast(), LANES, lane).assume_init() }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, value: S) {
        assert!(lane < LANES);
        // SAFETY: the lane is in bounds.
        unsafe {
            write::<S, WIDE>(self.0.as_mut_ptr().cast(), LANES, lane, &MaybeUninit::new(value))
        }
    }
}
