//! slotmap's keys, in the form that its serde impls have. As one 64-bit number, a key would be
//! rounded by pandas, which turns a column of integers with a null into floats.

use arrow::array::ArrayRef;
use slotmap::{DefaultKey, Key, KeyData};
use soa_core::Soa;

use super::Form;
use super::shaped::Shape;
use super::structs::collect_structs;
use crate::fault::Fault;
use crate::import::read_structs;

/// Lets the key types that you made with slotmap's `new_key_type!` be fields. `DefaultKey` needs no
/// such call, and nor do the keys of a map itself.
///
/// ```
/// use soa_core::prelude::*;
///
/// slotmap::new_key_type! { struct UnitKey; }
/// soa_arrow::key_type!(UnitKey);
///
/// #[derive(Soa)]
/// #[soa(derive(Fields))]
/// struct Unit { target: Option<UnitKey> }
///
/// let batch = soa_arrow::to_batch(soa_vec![Unit { target: None }].as_slice());
/// assert_eq!(batch.column(0).null_count(), 1);
/// ```
#[macro_export]
macro_rules! key_type {
    ($($key:ty),+ $(,)?) => {$(
        impl $crate::__private::Shaped<$crate::__private::Arrow> for $key {
            type Shape = $crate::__private::AsKey;
        }
    )+};
}

key_type!(DefaultKey);

/// The shape of a key.
pub struct AsKey;

impl<K: Key> Shape<K> for AsKey {
    const FORM: Form = Form::PARTS;

    fn collect<'a>(values: impl Iterator<Item = Option<&'a K>> + Clone) -> ArrayRef
    where
        K: 'a,
    {
        collect_keys(values)
    }

    fn read(array: &ArrayRef) -> Result<Vec<K>, Fault> {
        read_keys(array)
    }
}

#[derive(Soa)]
#[soa(derive(Fields))]
struct KeyParts {
    idx: u32,
    version: u32,
}

pub(crate) fn collect_keys<'a, K: Key + 'a>(keys: impl Iterator<Item = Option<&'a K>>) -> ArrayRef {
    collect_structs(keys.map(|key| {
        let bits = key?.data().as_ffi();
        Some(KeyParts { idx: bits as u32, version: (bits >> 32) as u32 })
    }))
}

pub(crate) fn read_keys<K: Key>(array: &ArrayRef) -> Result<Vec<K>, Fault> {
    let parts = read_structs::<KeyParts>(array)?.into_iter().enumerate();
    let keys = parts.map(|(row, KeyParts { idx, version })| match version % 2 {
        // slotmap would make it odd, and so another row's key.
        0 => Err(Fault::in_row(row, format_args!("{version}, which is even and so no key's,"))
            .in_column("version")),
        _ => Ok(KeyData::from_ffi(u64::from(version) << 32 | u64::from(idx)).into()),
    });
    keys.collect()
}
