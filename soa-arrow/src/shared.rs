//! Lends a container's columns to Arrow. This is the crate's only `unsafe` code.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::sync::Arc;

use arrow::alloc::Allocation;
use arrow::buffer::{Buffer, ScalarBuffer};
use arrow::datatypes::ArrowNativeType;
use soa_core::{Soa, SoaVec};

/// Where columns that are borrowed for `'a` come from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Invariant: what is borrowed for `'a` stays valid and unchanged while a clone of this lives.
    owner: Option<&'a Arc<dyn Allocation>>,
    /// Keeps `'a` from shrinking to the lifetime of some local.
    invariant: PhantomData<fn(&'a ()) -> &'a ()>,
}

impl<'a> Source<'a> {
    /// Has no owner, so everything is copied.
    pub(crate) const BORROWED: Self = Self { owner: None, invariant: PhantomData };

    pub(crate) fn buffer<N: ArrowNativeType>(self, values: &'a [N]) -> ScalarBuffer<N> {
        let Some(owner) = self.owner else { return values.to_vec().into() };
        let (start, bytes) = (NonNull::from(values).cast(), size_of_val(values));
        // SAFETY: the invariant. Arrow's native types have no padding and no cells.
        unsafe { Buffer::from_custom_allocation(start, bytes, Arc::clone(owner)) }.into()
    }
}

/// `convert` must work for any `'a`. So all that it can borrow for `'a` is static, or is reached
/// through the columns, which nobody can change or free while the `Arc` is shared.
pub(crate) fn lend<T: Soa + Send + Sync + 'static, R>(
    rows: &Arc<SoaVec<T>>,
    convert: impl for<'a> FnOnce(&'a SoaVec<T>, Source<'a>) -> R,
) -> R {
    let owner: Arc<dyn Allocation> = Arc::new(AssertUnwindSafe(Arc::clone(rows)));
    convert(rows, Source { owner: Some(&owner), invariant: PhantomData })
}
