//! Rows that raise no lint themselves, where generated code cannot allow one either.
#![forbid(dead_code, deprecated, nonstandard_style, private_bounds, private_interfaces, unused)]

use core::fmt::Debug;

use soa_core::{Soa, Xyz};

/// Every kind of field.
#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(AsRow, Clone, Debug, Fields, PartialEq))]
pub struct Everything {
    /// A column.
    pub text: String,
    /// An aligned column.
    #[soa(align = 64)]
    pub aligned: f32,
    /// In a group.
    #[soa(group = "pair")]
    pub grouped: u8,
    /// Cold.
    #[soa(cold)]
    pub cold: Vec<u8>,
    /// Flattened.
    #[soa(flatten)]
    pub inner: Tuple,
    /// An array.
    #[soa(flatten)]
    pub array: [f32; 3],
    /// Mirrored.
    #[soa(flatten = Xyz<_>)]
    pub mirrored: [f32; 3],
    #[soa(flatten)]
    private: Private<u8>,
    #[soa(flatten = PrivateMirror)]
    privately_mirrored: u8,
    #[soa(flatten)]
    private_array: [Private<u8>; 2],
}

/// A tuple struct.
#[derive(Soa, Clone, Copy, Debug, PartialEq, Eq)]
#[soa(derive(AsRow, Clone, Debug, Fields, PartialEq))]
pub struct Tuple(pub u8, #[soa(cold)] pub u8, u8);

/// A packed struct.
#[derive(Soa, Clone, Copy, Debug, PartialEq, Eq)]
#[soa(derive(AsRow, Clone, Debug, Fields, PartialEq))]
#[repr(C, packed)]
pub struct Packed(u8, u32, #[soa(flatten)] Tuple);

/// No fields.
#[derive(Soa, Clone, Copy, Debug, PartialEq, Eq)]
#[soa(derive(AsRow, Clone, Debug, PartialEq))]
pub struct Unit;

#[derive(Soa, Clone, Copy, Debug, PartialEq, Eq)]
#[soa(derive(Clone, Debug, Fields, PartialEq))]
struct Private<T>(T);

#[derive(Soa, Clone, Copy)]
#[soa(derive(Fields))]
struct PrivateMirror(u8);

impl soa_core::Mirror for PrivateMirror {
    type Of = u8;

    fn split(value: u8) -> Self {
        Self(value)
    }

    fn join(self) -> u8 {
        self.0
    }
}

/// Every kind of parameter and bound.
#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(Clone, Debug, PartialEq))]
pub struct Generic<'a, 'b, T: Clone + Debug, I, const N: usize>
where
    I: Iterator,
{
    first: &'a T,
    #[soa(cold)]
    second: &'b str,
    item: I::Item,
    #[soa(flatten)]
    private: Private<T>,
    #[soa(flatten)]
    borrowing: Private<&'a u8>,
    #[soa(flatten)]
    array: [T; N],
    #[soa(flatten = Xyz<_>)]
    mirrored: [f32; 3],
}

/// A bound that cannot be inferred.
#[derive(Soa, Debug)]
pub struct Outlives<'a, T: 'a>(&'a u8, T);

/// A last field that may be unsized.
#[derive(Soa, Debug)]
pub struct Tail<F, T: ?Sized>(#[soa(flatten)] [F; 2], T);

/// Clippy spares these types only because they are part of a public interface.
#[derive(Soa, Debug)]
pub struct Boxes(#[soa(cold)] pub Vec<Box<u8>>, #[soa(group = "a")] pub Option<Option<u8>>);

/// Types that Clippy dislikes behind a reference, as they are in the views.
#[derive(Soa, Debug)]
#[soa(derive(Debug))]
pub struct Borrowed<'a> {
    optional: Option<&'a u8>,
    exclusive: &'a mut u8,
    boxed: Box<dyn Debug>,
    #[soa(cold)]
    nested: Vec<Vec<(u8, Vec<u8>)>>,
    #[soa(flatten)]
    calls: [fn(&u8) -> &u8; 2],
}

/// A deprecated field.
#[derive(Soa)]
#[soa(derive(AsRow, Clone, Debug, Fields, PartialEq))]
pub struct PartlyOld(#[deprecated] pub u8, String);

impl Debug for PartlyOld {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.1.fmt(out)
    }
}

/// A deprecated struct, which names itself.
#[derive(Soa, Debug)]
#[soa(derive(Debug))]
#[deprecated]
pub struct Old {
    #[soa(cold)]
    next: Option<Box<Self>>,
    #[soa(flatten)]
    array: [u8; 2],
}

mod hidden {
    /// Its views are not exported with it.
    #[derive(soa_core::Soa, Clone, Copy, Debug)]
    pub struct Exported {
        /// A field.
        pub value: u8,
    }
}
pub use hidden::Exported;

macro_rules! byte {
    () => {
        u8
    };
}

/// Types that macros give.
#[derive(Soa, Clone, Copy)]
pub struct Expanded(byte!(), #[soa(cold)] byte!(), #[soa(flatten)] [byte!(); 2]);

impl Debug for Expanded {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.fmt(out)
    }
}

/// Rows inside a function, whose views are never used.
#[must_use]
pub const fn local() -> usize {
    #[derive(Soa)]
    struct Inner(u8);
    #[derive(Soa)]
    struct Outer<T> {
        #[soa(flatten)]
        inner: Inner,
        #[soa(flatten)]
        array: [T; 2],
        #[soa(flatten = Xyz<_>)]
        mirrored: [f32; 3],
        #[soa(cold)]
        cold: u8,
    }
    size_of::<Outer<u8>>()
}

#[derive(Soa)]
struct NeverUsed {
    value: u8,
}
