//! A struct that is not flattened, as in an `Option` or a `Vec`.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, UInt64Array, new_null_array};
use arrow::compute::take;
use soa_core::__private::listing::AsStruct;
use soa_core::SoaVec;

use super::Form;
use super::shaped::Shape;
use crate::export::ExportRow;
use crate::fault::Fault;
use crate::import::{ImportRow, read_structs};
use crate::shared::Source;

/// Fields are listed only as columns, so the structs are cloned into some.
impl<R: ExportRow + ImportRow + Clone> Shape<R> for AsStruct {
    const FORM: Form = Form::PARTS;

    fn collect<'a>(values: impl Iterator<Item = Option<&'a R>> + Clone) -> ArrayRef {
        collect_structs(values.map(Option::<&R>::cloned))
    }

    fn read(array: &ArrayRef) -> Result<Vec<R>, Fault> {
        read_structs(array)
    }
}

pub(super) fn collect_structs<R: ExportRow>(values: impl Iterator<Item = Option<R>>) -> ArrayRef {
    let mut present = SoaVec::new();
    let places = UInt64Array::from_iter(values.map(|value| {
        present.push(value?);
        Some(present.len() as u64 - 1)
    }));
    let structs = R::__export(present.columns(), Source::BORROWED);
    match present.len() {
        all if all == places.len() => Arc::new(structs),
        0 => new_null_array(structs.data_type(), places.len()),
        _ => take(&structs, &places, None).expect("each place has a struct"),
    }
}
