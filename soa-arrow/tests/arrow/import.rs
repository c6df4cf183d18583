//! Batches as other tools write them, and each kind that is refused.

use std::sync::Arc;

use arrow::array::{
    Array, ArrayRef, BooleanArray, FixedSizeListArray, Float32Array, Float64Array, Int32Array,
    LargeListArray, LargeStringArray, ListArray, NullArray, RecordBatch, StringArray,
    StringViewArray, StructArray,
};
use arrow::buffer::NullBuffer;
use arrow::datatypes::Field;
use arrow::datatypes::Float32Type;
use glam::Vec2;
use soa_arrow::from_batch;
use soa_core::{Xy, prelude::*};

use crate::support::batch;

#[derive(Soa, Debug, PartialEq)]
#[soa(derive(AsRow, Fields))]
struct Probe {
    id: i32,
    #[soa(cold)]
    name: String,
    depth: Option<f64>,
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten)]
    range: [f32; 2],
}

fn probes() -> [Probe; 2] {
    let long = "a name too long for a string view to hold inline".into();
    [
        Probe {
            id: 1, name: "ö".into(), depth: None, pos: Vec2::new(1.0, 3.0), range: [0.0, 1.0]
        },
        Probe { id: 2, name: long, depth: Some(0.5), pos: Vec2::new(2.0, 4.0), range: [2.0, 3.0] },
    ]
}

fn floats(values: [Option<f32>; 2]) -> ArrayRef {
    Arc::new(Float32Array::from(values.to_vec()))
}

fn parts(parts: &[(&str, ArrayRef)], nulls: Option<[bool; 2]>) -> ArrayRef {
    let field =
        |(name, array): &(&str, ArrayRef)| Field::new(*name, array.data_type().clone(), true);
    let arrays = parts.iter().map(|(_, array)| Arc::clone(array)).collect();
    Arc::new(StructArray::new(
        parts.iter().map(field).collect(),
        arrays,
        nulls.map(NullBuffer::from_iter),
    ))
}

fn pos(y: ArrayRef, nulls: Option<[bool; 2]>) -> ArrayRef {
    parts(&[("y", y), ("x", floats([Some(1.0), Some(2.0)]))], nulls)
}

fn lists(second: Option<Vec<Option<f32>>>) -> [Option<Vec<Option<f32>>>; 2] {
    [Some(vec![Some(0.0), Some(1.0)]), second]
}

fn list(second: Option<Vec<Option<f32>>>) -> ArrayRef {
    Arc::new(ListArray::from_iter_primitive::<Float32Type, _, _>(lists(second)))
}

/// All nullable, in another order than the fields, and with one more.
fn columns() -> Vec<(&'static str, ArrayRef)> {
    vec![
        ("range", list(Some(vec![Some(2.0), Some(3.0)]))),
        ("extra", Arc::new(NullArray::new(2))),
        ("pos", pos(floats([Some(3.0), Some(4.0)]), None)),
        ("depth", Arc::new(Float64Array::from(vec![None, Some(0.5)]))),
        ("name", Arc::new(StringArray::from_iter_values(probes().map(|it| it.name)))),
        ("id", Arc::new(Int32Array::from(vec![1, 2]))),
    ]
}

fn with(name: &'static str, array: ArrayRef) -> RecordBatch {
    batch(columns().into_iter().filter(|it| it.0 != name).chain([(name, array)]))
}

#[test]
fn each_form_of_string_and_list_is_read_whole_or_sliced() {
    let names = || probes().map(|it| it.name);
    let ranges = || lists(Some(vec![Some(2.0), Some(3.0)]));
    let batches = [
        batch(columns()),
        with("name", Arc::new(LargeStringArray::from_iter_values(names()))),
        with("name", Arc::new(StringViewArray::from_iter_values(names()))),
        with("range", Arc::new(LargeListArray::from_iter_primitive::<Float32Type, _, _>(ranges()))),
        with(
            "range",
            Arc::new(FixedSizeListArray::from_iter_primitive::<Float32Type, _, _>(ranges(), 2)),
        ),
    ];
    for batch in batches {
        assert_eq!(from_batch::<Probe>(&batch).unwrap(), probes());
        assert_eq!(from_batch::<Probe>(&batch.slice(1, 1)).unwrap(), probes()[1..]);
    }
}

#[test]
fn a_bad_value_names_its_column_and_row_unless_it_is_sliced_off() {
    let faults = [
        (with("id", Arc::new(Int32Array::from(vec![Some(1), None]))), "`id` has a null"),
        (with("name", Arc::new(StringArray::from(vec![Some("ö"), None]))), "`name` has a null"),
        (with("pos", pos(floats([Some(3.0); 2]), Some([true, false]))), "`pos` has a null"),
        (with("range", list(None)), "`range` has a null"),
        (with("range", list(Some(vec![Some(2.0); 3]))), "`range` has 3 values, not 2,"),
        (with("range", list(Some(vec![]))), "`range` has 0 values, not 2,"),
    ];
    for (batch, message) in faults {
        let error = from_batch::<Probe>(&batch).unwrap_err().to_string();
        assert!(error.ends_with(&format!("column {message} in row 1")), "{error}");
        assert_eq!(from_batch::<Probe>(&batch.slice(0, 1)).unwrap(), probes()[..1]);
    }
}

#[test]
fn a_bad_column_is_named_even_with_no_rows() {
    let flags = || Arc::new(BooleanArray::from(vec![true; 2]));
    let float = || floats([Some(0.0); 2]);
    let triples = vec![Some([Some(0.0); 3]); 2];
    let faults = [
        (batch(columns().into_iter().filter(|it| it.0 != "depth")), "`depth` is missing"),
        (batch(columns().into_iter().chain(columns().pop())), "`id` is repeated"),
        (with("id", flags()), "`id` is Boolean, but its field needs a whole number"),
        (with("pos", float()), "`pos` is Float32, but its field needs a Struct"),
        (
            with("pos", parts(&[("x", float())], None)),
            "`pos.y` is missing. The columns are `range`, `extra`, `depth`, `name`, `id`, `pos.x`",
        ),
        (with("pos", pos(flags(), None)), "`pos.y` is Boolean"),
        (with("range", float()), "`range` is Float32, but its field needs a list of 2 values"),
        (
            with(
                "range",
                Arc::new(FixedSizeListArray::from_iter_primitive::<Float32Type, _, _>(triples, 3)),
            ),
            "`range` is FixedSizeList",
        ),
        (with("range", parts(&[("0", float())], None)), "`range.1` is missing"),
        (
            with("range", parts(&[("0", float()), ("1", float()), ("2", float())], None)),
            "`range` has 3",
        ),
    ];
    for (batch, message) in faults {
        let error = from_batch::<Probe>(&batch.slice(0, 0)).unwrap_err().to_string();
        assert!(error.contains(&format!("column {message}")), "{error}");
    }
}
