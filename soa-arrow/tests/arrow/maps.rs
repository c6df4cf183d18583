//! A `SoaMap` and its keys. `files` has the round trips.

use arrow::array::Int64Array;
use soa_arrow::{ArrowError, map_from_batches, map_to_batch};
use soa_core::{SoaMap, prelude::*};

use crate::support::{assert_fails, batch, shared};

#[derive(Soa, Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[soa(derive(Fields))]
#[serde(deny_unknown_fields)]
struct Unit {
    hp: i32,
}

fn read(slots: [i64; 2], versions: [i64; 2]) -> Result<SoaMap<Unit>, ArrowError> {
    let columns = [("hp", [7, 8]), ("key.idx", slots), ("key.version", versions)];
    let columns = columns.map(|(name, it)| (name, shared(Int64Array::from(it.to_vec()))));
    map_from_batches([Ok(batch(columns))], "key")
}

#[test]
fn bad_keys_are_named() {
    assert_eq!(read([4, 1], [1, 3]).unwrap().as_slice().columns().hp, [7, 8]);
    assert_fails(
        read([4, 4], [1, 3]),
        "in column `key`, the keys of rows 0 and 1 have the same slot",
    );
    assert_fails(read([4, 0], [1, 3]), "in column `key`, the key of row 1 is null");
    assert_fails(read([4, -1], [1, 3]), "column `key.idx` has -1 in row 1");
    assert_fails(read([4, 1], [1, 2]), "column `key.version` has 2, which is even");
}

#[test]
fn the_keys_need_a_column_of_their_own() {
    let units = SoaMap::<Unit>::new();
    assert_fails(map_to_batch(&units, "hp"), "column `hp` is a field's");
    let empty = || [map_to_batch(&units, "key")];
    assert_eq!(map_from_batches(empty(), "key").unwrap(), units);
    assert_fails(
        map_from_batches::<Unit, slotmap::DefaultKey>(empty(), "id"),
        "column `id` is missing",
    );
}
