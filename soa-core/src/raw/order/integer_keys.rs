//! Recognises sort keys that are integers, and turns them into unsigned ones of the same order.

use alloc::vec::Vec;
use core::any::TypeId;
use core::cmp::Reverse;
use core::marker::PhantomData;
use core::mem::transmute_copy;

pub(crate) enum IntegerKeys {
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
}

/// Invariant: `K` is an integer of at most 8 bytes, or is laid out as one.
pub(crate) struct Integers<K> {
    /// The bits to flip, so that keys compare as unsigned numbers.
    flip: u64,
    key: PhantomData<K>,
}

/// `None` unless `K` is an integer, a `char` or a `bool`, or `Reverse` of one.
#[inline]
pub(crate) fn of<K>() -> Option<Integers<K>> {
    let id = typeid::of::<K>();
    macro_rules! flip_of {
        ($($integer:ty: $lowest:expr),*) => {$(
            if const { size_of::<K>() == size_of::<$integer>() } {
                let all = u64::MAX >> (64 - 8 * size_of::<$integer>());
                if id == TypeId::of::<$integer>() {
                    return Some(Integers { flip: $lowest as u64 & all, key: PhantomData });
                } else if id == TypeId::of::<Reverse<$integer>>() {
                    return Some(Integers { flip: !($lowest as u64) & all, key: PhantomData });
                }
            }
        )*};
    }
    flip_of!(u8: 0_u8, u16: 0_u16, u32: 0_u32, u64: 0_u64, usize: 0_usize, char: '\0', bool: false);
    flip_of!(i8: i8::MIN, i16: i16::MIN, i32: i32::MIN, i64: i64::MIN, isize: isize::MIN);
    None
}

impl<K> Integers<K> {
    #[inline]
    pub(crate) fn collect(self, keys: impl Iterator<Item = K>) -> IntegerKeys {
        let unsigned = move |key: K| {
            // SAFETY: the invariant, and the sizes match.
            let bits: u64 = unsafe {
                match size_of::<K>() {
                    1 => transmute_copy::<K, u8>(&key).into(),
                    2 => transmute_copy::<K, u16>(&key).into(),
                    4 => transmute_copy::<K, u32>(&key).into(),
                    _ => transmute_copy(&key),
                }
            };
            bits ^ self.flip
        };
        if const { size_of::<K>() <= 4 } {
            IntegerKeys::Narrow(keys.map(move |key| unsigned(key) as u32).collect())
        } else {
            IntegerKeys::Wide(keys.map(unsigned).collect())
        }
    }
}
