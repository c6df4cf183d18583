//! What `to_batch` and `share_batch` write, and that it comes back.

use std::sync::Arc;

use arrow::array::AsArray;
use arrow::array::{Array, RecordBatch};
use arrow::datatypes::{DataType, Field};
use arrow::datatypes::{Float32Type, Float64Type, UInt8Type, UInt32Type, UInt64Type};
use glam::Vec2;
use soa_arrow::{from_batch, share_batch, to_batch};
use soa_core::{Xy, prelude::*};

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(AsRow, Fields))]
struct Badge(u8, #[soa(cold)] Option<String>);

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(AsRow, Fields))]
struct Everything {
    r#type: i16,
    index: usize,
    #[soa(group = "rare")]
    offset: isize,
    alive: bool,
    #[soa(cold)]
    name: String,
    target: Option<u32>,
    seen: Option<bool>,
    colour: [u8; 3],
    #[soa(cold)]
    matrix: [[f32; 2]; 2],
    doors: Option<[Option<bool>; 2]>,
    #[soa(flatten)]
    weights: [f64; 2],
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten)]
    badge: Badge,
}

fn row(n: u8) -> Everything {
    let real = f32::from(n);
    Everything {
        r#type: -i16::from(n),
        index: usize::MAX - usize::from(n),
        offset: isize::MIN + isize::from(n),
        alive: n.is_multiple_of(2),
        name: "é".repeat(n.into()),
        target: n.is_multiple_of(3).then_some(n.into()),
        seen: (n % 4 < 3).then_some(n > 5),
        colour: [n, n + 1, n + 2],
        matrix: [[real, 1.0], [2.0, -real]],
        doors: (n % 5 < 4).then_some([None, Some(n > 3)]),
        weights: [f64::from(n), 0.5],
        pos: Vec2::new(real, -real),
        badge: Badge(n, (n > 6).then(|| n.to_string())),
    }
}

fn shown(field: &Field) -> String {
    let ty = match field.data_type() {
        DataType::Struct(fields) => {
            format!("{{{}}}", Vec::from_iter(fields.iter().map(|it| shown(it))).join(", "))
        }
        DataType::FixedSizeList(element, len) => format!("[{}; {len}]", shown(element)),
        other => other.to_string(),
    };
    format!("{}: {ty}{}", field.name(), if field.is_nullable() { "?" } else { "" })
}

/// Files that users have stored depend on this.
#[test]
fn the_schema_is_pinned() {
    let batch = to_batch(SoaVec::<Everything>::new().as_slice());
    assert_eq!(
        Vec::from_iter(batch.schema().fields().iter().map(|it| shown(it))),
        [
            "type: Int16",
            "index: UInt64",
            "offset: Int64",
            "alive: Boolean",
            "name: Utf8",
            "target: UInt32?",
            "seen: Boolean?",
            "colour: [item: UInt8?; 3]",
            "matrix: [item: [item: Float32?; 2]?; 2]",
            "doors: [item: Boolean?; 2]?",
            "weights: {0: Float64, 1: Float64}",
            "pos: {x: Float32, y: Float32}",
            "badge: {0: UInt8, 1: Utf8?}",
        ]
    );
}

#[test]
fn any_range_of_rows_comes_back() {
    let rows = Arc::new(SoaVec::from_iter((0..12).map(row)));
    let shared = share_batch(&rows);
    shared.columns().iter().for_each(|column| column.to_data().validate_full().unwrap());
    for start in 0..=rows.len() {
        for end in start..=rows.len() {
            let (copied, sliced) =
                (to_batch(rows.slice(start..end)), shared.slice(start, end - start));
            assert_eq!(copied, sliced);
            assert_eq!(from_batch::<Everything>(&copied).unwrap(), rows.slice(start..end));
            assert_eq!(from_batch::<Everything>(&sliced).unwrap(), rows.slice(start..end));
        }
    }
    assert_eq!(share_batch(&Arc::new(SoaVec::<Everything>::new())), shared.slice(0, 0));
}

#[derive(Soa)]
#[soa(derive(Fields))]
struct Numeric {
    id: u32,
    cell: usize,
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten)]
    charge: [f64; 1],
    colour: [u8; 3],
}

fn numeric(rows: u32) -> Arc<SoaVec<Numeric>> {
    let row = |id| Numeric { id, cell: 1, pos: Vec2::Y, charge: [2.0], colour: [3, 4, 5] };
    Arc::new((0..rows).map(row).collect())
}

fn addresses(batch: &RecordBatch) -> [usize; 6] {
    let part = |column: usize, part| batch.column(column).as_struct().column(part);
    [
        batch.column(0).as_primitive::<UInt32Type>().values().as_ptr().addr(),
        batch.column(1).as_primitive::<UInt64Type>().values().as_ptr().addr(),
        part(2, 0).as_primitive::<Float32Type>().values().as_ptr().addr(),
        part(2, 1).as_primitive::<Float32Type>().values().as_ptr().addr(),
        part(3, 0).as_primitive::<Float64Type>().values().as_ptr().addr(),
        batch
            .column(4)
            .as_fixed_size_list()
            .values()
            .as_primitive::<UInt8Type>()
            .values()
            .as_ptr()
            .addr(),
    ]
}

#[test]
#[cfg(target_pointer_width = "64")]
fn sharing_ten_million_rows_copies_no_column() {
    let rows = numeric(10_000_000);
    let NumericColumns { id, cell, pos, charge, colour } = rows.columns();
    let own = [
        id.as_ptr().addr(),
        cell.as_ptr().addr(),
        pos.x.as_ptr().addr(),
        pos.y.as_ptr().addr(),
        charge[0].as_ptr().addr(),
        colour.as_ptr().addr(),
    ];
    let batch = share_batch(&rows);
    assert_eq!((batch.num_rows(), addresses(&batch)), (10_000_000, own));
    assert!(addresses(&to_batch(rows.slice(..9))).iter().all(|copy| !own.contains(copy)));
}

#[test]
fn a_shared_column_keeps_the_rows_alive_and_unchanged() {
    let mut rows = numeric(300);
    let first = Arc::downgrade(&rows);
    let ids = Arc::clone(share_batch(&rows).column(0));
    rows = numeric(1);
    assert!(first.upgrade().is_some() && Arc::get_mut(&mut rows).is_some());
    // Arrow changes a buffer in place if it is the only owner, which it must not take itself for.
    let values = ids.as_primitive::<UInt32Type>().clone();
    drop(ids);
    let values = values.unary_mut(|id| id + 1).unwrap_err();
    assert!(values.values().iter().copied().eq(0..300));
    drop(values);
    assert!(first.upgrade().is_none());
}
