//! A value from each row of a block that has one, held from one loop to the next.

use core::hint::select_unpredictable;
use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit, needs_drop};
use core::ops::Range;

use crate::raw::drop_each;
use crate::raw::simd::marks::for_each_marked;
use crate::raw::transposed::{Buffer, MOST_BUFFERED, WIDE};

/// The innermost loop, which LLVM vectorises. A `Range` would cost calls in a debug build.
#[inline(always)]
pub(super) fn each_row(len: usize, mut visit: impl FnMut(usize)) {
    let mut offset = 0;
    while offset < len {
        visit(offset);
        offset += 1;
    }
}

/// One row's value, if it has one.
///
/// It is no `Option`, because a test of that would put the stash's stores under a condition, and
/// AVX2 has no masked store for most types.
pub(super) struct Answer<V> {
    /// Invariant: it is a `V` if `is_present`.
    value: MaybeUninit<V>,
    is_present: bool,
}

impl<V> Answer<V> {
    #[inline(always)]
    pub(super) fn set(&mut self, value: V, is_present: bool) {
        if is_present || !needs_drop::<V>() {
            self.value.write(value);
        }
        self.is_present = is_present;
    }
}

impl<V> Drop for Answer<V> {
    #[inline(always)]
    fn drop(&mut self) {
        if needs_drop::<V>() && self.is_present {
            // SAFETY: the invariant.
            unsafe { self.value.assume_init_drop() }
        }
    }
}

/// It drops the values that are not taken.
pub struct Stash<'s, V, const WORD: usize = WIDE> {
    /// Invariant: if it is there, it says which of the first `len` values are present. If not, all
    /// of them are, and they need no drop.
    marks: Option<*mut bool>,
    values: *const Buffer<V, WORD>,
    len: usize,
    stack: PhantomData<&'s mut ()>,
}

impl<V, const WORD: usize> Stash<'_, V, WORD> {
    /// Gives `then` what `ask` answers for each of `len` rows, which fit a `Buffer`. `ask` may
    /// give no answer only if `has_gaps`.
    #[inline(always)]
    pub(super) fn fill<R>(
        len: usize,
        has_gaps: bool,
        mut ask: impl FnMut(usize, &mut Answer<V>),
        then: impl FnOnce(Stash<'_, V, WORD>) -> R,
    ) -> R {
        #[repr(align(64))]
        struct Marks([MaybeUninit<bool>; MOST_BUFFERED]);

        assert!(len <= Buffer::<V>::CAPACITY);
        let (mut marks, mut values) =
            (Marks([MaybeUninit::uninit(); MOST_BUFFERED]), Buffer::new());
        let marks = (has_gaps || needs_drop::<V>()).then_some(marks.0.as_mut_ptr().cast::<bool>());
        let values = &raw mut values;
        let mut stash = Stash { marks, values, len: 0, stack: PhantomData };
        each_row(
            len,
            #[inline(always)]
            |offset| {
                let mut answer = Answer { value: MaybeUninit::zeroed(), is_present: false };
                ask(offset, &mut answer);
                let answer = ManuallyDrop::new(answer);
                // SAFETY: the offset is within both arrays, and the value moves to the buffer.
                unsafe {
                    match marks {
                        Some(marks) => marks.add(offset).write(answer.is_present),
                        None => assert!(answer.is_present),
                    }
                    (*values).write_bytes(offset, &answer.value);
                }
                if const { needs_drop::<V>() } {
                    stash.len = offset + 1;
                }
            },
        );
        stash.len = len;
        then(stash)
    }

    #[inline(always)]
    fn marks(&self) -> Option<&[bool]> {
        // SAFETY: the invariant.
        Some(unsafe { core::slice::from_raw_parts(self.marks?, self.len) })
    }

    /// Whether no value is present.
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        match self.marks() {
            Some(marks) => marks.iter().fold(0, |any, &mark| any | u8::from(mark)) == 0,
            None => self.len == 0,
        }
    }

    /// How many values are present.
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        match self.marks() {
            Some(marks) => marks.iter().fold(0, |count, &mark| count + u16::from(mark)).into(),
            None => self.len,
        }
    }

    /// Shows `look` the value at each of `offsets`, or `filler` where there is none.
    #[inline(always)]
    pub(crate) fn look_at(&self, offsets: Range<usize>, filler: V, mut look: impl FnMut(usize, V))
    where
        V: Copy,
    {
        assert!(offsets.end <= self.len);
        for offset in offsets {
            // SAFETY: the offset is in bounds, and the value is `Copy`, and is present if it is chosen.
            let value = unsafe {
                let is_present = self.marks.is_none_or(|marks| *marks.add(offset));
                let bytes = (*self.values).read_bytes(offset);
                select_unpredictable(is_present, bytes, MaybeUninit::new(filler)).assume_init()
            };
            look(offset, value);
        }
    }

    /// The first value that passes `test`, with its offset.
    #[inline(always)]
    pub(crate) fn find(&self, test: impl Fn(&V) -> bool) -> Option<(usize, V)>
    where
        V: Copy,
    {
        // SAFETY: each offset is in bounds, and the value is `Copy`.
        (0..self.len).find_map(|offset| Some((offset, unsafe { self.take(offset) }.filter(&test)?)))
    }

    /// # Safety
    ///
    /// `offset < len`, and it comes only once unless the value is `Copy`.
    #[inline(always)]
    pub(super) unsafe fn take(&self, offset: usize) -> Option<V> {
        // SAFETY: the caller's contract, and the invariant.
        unsafe {
            match self.marks {
                Some(marks) if !*marks.add(offset) => return None,
                Some(marks) if needs_drop::<V>() => *marks.add(offset) = false,
                _ => {}
            }
            Some((*self.values).read(offset))
        }
    }

    /// Gives `visit` each value with its offset, in order.
    #[inline(always)]
    pub(crate) fn drain(self, mut visit: impl FnMut(usize, V)) {
        match self.marks() {
            Some(marks) if !needs_drop::<V>() => for_each_marked(
                marks,
                #[inline(always)]
                // SAFETY: the value is present, and the stash is given up.
                |offset| visit(offset, unsafe { (*self.values).read(offset) }),
            ),
            _ => {
                for offset in 0..self.len {
                    // SAFETY: each offset comes once, and the stash is given up.
                    if let Some(value) = unsafe { self.take(offset) } {
                        visit(offset, value);
                    }
                }
            }
        }
    }
}

impl<V, const WORD: usize> Drop for Stash<'_, V, WORD> {
    #[inline(always)]
    fn drop(&mut self) {
        if const { needs_drop::<V>() } {
            // SAFETY: a value that was taken has lost its mark.
            drop_each((0..self.len).filter_map(|offset| unsafe { self.take(offset) }));
        }
    }
}
