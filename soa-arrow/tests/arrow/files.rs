//! Parquet files that earlier releases and other tools wrote. `fixtures/write.py` makes the latter.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, NaiveDate, NaiveDateTime, Utc};
use glam::Vec2;
use slotmap::KeyData;
use soa_arrow::{from_batches, map_from_batches, map_to_batch, open_parquet};
use soa_core::{SoaMap, Xy, prelude::*};

use crate::support::{fixture, fixture_file};

const TOOLS: [&str; 5] = ["duckdb", "pandas", "polars", "pyarrow", "spark"];

slotmap::new_key_type! { struct PlotKey; }
soa_arrow::key_type!(PlotKey);

#[derive(SoaEnum, Clone, Copy, Debug, PartialEq)]
enum Tree {
    Ash,
    #[soa(rename = "Scots pine")]
    Pine,
}

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
#[soa(derive(Fields))]
struct Patch {
    size: u16,
    tree: Tree,
}

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(Clone, Fields))]
struct Plot {
    small: i8,
    count: u32,
    seed: u64,
    serial: Option<u64>,
    height: f32,
    area: f64,
    fenced: bool,
    name: String,
    age: Option<u8>,
    wet: Option<bool>,
    note: Option<String>,
    tree: Tree,
    planned: Option<Tree>,
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(flatten)]
    slope: [f32; 2],
    colour: [u8; 3],
    gate: Option<[i16; 2]>,
    yields: Vec<f32>,
    tags: Option<Vec<String>>,
    patches: Vec<Patch>,
    clearing: Option<Patch>,
    neighbour: Option<PlotKey>,
    seen: SystemTime,
    felled: Option<DateTime<Utc>>,
    opens: NaiveDateTime,
    sown: NaiveDate,
    no_number: Option<u32>,
    no_text: Option<String>,
    no_patch: Option<Patch>,
    no_trees: Vec<Tree>,
}

fn plots() -> SoaMap<Plot, PlotKey> {
    let keys =
        [3 << 32 | 2, 0x7fff_ffff << 32 | 1, 1 << 32 | 5].map(|it| KeyData::from_ffi(it).into());
    let patch = Patch { size: u16::MAX, tree: Tree::Pine };
    let time = DateTime::from_timestamp(1_700_000_000, 123_456_000).unwrap();
    let full = Plot {
        small: i8::MIN,
        count: u32::MAX,
        seed: u64::MAX,
        serial: Some(u64::MAX - 1),
        height: 0.1,
        area: f64::INFINITY,
        fenced: true,
        name: "Öland".into(),
        age: Some(255),
        wet: Some(false),
        note: Some(String::new()),
        tree: Tree::Pine,
        planned: Some(Tree::Ash),
        pos: Vec2::new(0.3, f32::MAX),
        slope: [-0.7, 2.0],
        colour: [0, 128, 255],
        gate: Some([-1, 1]),
        yields: vec![0.1, 0.2],
        tags: Some(vec!["old".into(), String::new()]),
        patches: vec![patch, Patch { size: 0, tree: Tree::Ash }],
        clearing: Some(patch),
        neighbour: Some(keys[1]),
        seen: UNIX_EPOCH - Duration::from_micros(1),
        felled: Some(time),
        opens: time.naive_utc(),
        sown: time.date_naive(),
        no_number: None,
        no_text: None,
        no_patch: None,
        no_trees: Vec::new(),
    };
    let bare = Plot {
        serial: None,
        age: None,
        wet: None,
        note: None,
        planned: None,
        gate: None,
        yields: Vec::new(),
        tags: None,
        patches: Vec::new(),
        clearing: None,
        neighbour: None,
        felled: None,
        ..full.clone()
    };
    let other = Plot { seed: 1, name: String::new(), tags: Some(Vec::new()), ..full.clone() };
    SoaMap::from_keys_and_rows(keys.into(), soa_vec![full, bare, other]).unwrap()
}

/// Files that users have stored depend on this.
#[test]
fn each_type_is_written_as_0_2_wrote_it() {
    let stored = fixture("plots-0.2").next().unwrap().unwrap();
    let batch = map_to_batch(&plots(), "key").unwrap();
    assert_eq!(
        (batch.schema().fields(), batch.columns()),
        (stored.schema().fields(), stored.columns())
    );
    let hint =
        r#"{"name":"serial","field_name":"serial","pandas_type":"uint64","numpy_type":"UInt64"}"#;
    assert_eq!(
        batch.schema().metadata()["pandas"],
        format!(r#"{{"index_columns":[],"columns":[{hint}]}}"#)
    );
    assert_eq!(map_from_batches(fixture("plots-0.2"), "key").unwrap(), plots());
}

#[test]
#[cfg_attr(miri, ignore = "zstd is written in C")]
fn a_table_that_a_tool_has_loaded_and_saved_is_equal() {
    for tool in TOOLS {
        let back = map_from_batches(fixture(&format!("plots-by-{tool}")), "key");
        assert_eq!(back.unwrap_or_else(|error| panic!("{tool}: {error}")), plots(), "{tool}");
    }
}

#[test]
#[cfg_attr(miri, ignore = "zstd is written in C")]
fn a_csv_file_that_a_tool_has_converted_is_equal() {
    #[derive(Soa, Clone, Debug)]
    #[soa(derive(Clone, Fields))]
    struct Survey {
        id: u16,
        name: String,
        height: f32,
        age: Option<u8>,
        fenced: bool,
        wet: Option<bool>,
        planned: Option<Tree>,
        #[soa(flatten = Xy<_>)]
        pos: Vec2,
        clearing: Option<Patch>,
        seen: DateTime<Utc>,
        sown: Option<NaiveDate>,
        blank: Option<i32>,
    }

    let first = Survey {
        id: 1,
        name: "Öland, north".into(),
        height: 0.1,
        age: Some(255),
        fenced: true,
        wet: Some(false),
        planned: Some(Tree::Pine),
        pos: Vec2::new(1.0, -2.5e-7),
        clearing: Some(Patch { size: 9, tree: Tree::Ash }),
        seen: "2024-01-31T09:26:56.5Z".parse().unwrap(),
        sown: NaiveDate::from_ymd_opt(1969, 12, 31),
        blank: None,
    };
    let (age, wet, planned, clearing, sown) = Default::default();
    let second =
        Survey { id: 2, height: f32::NAN, age, wet, planned, clearing, sown, ..first.clone() };
    for tool in TOOLS.into_iter().chain(["spark-as-text"]) {
        let rows = from_batches::<Survey>(fixture(&format!("survey-by-{tool}")));
        let rows = rows.unwrap_or_else(|error| panic!("{tool}: {error}"));
        // In print, a NaN equals a NaN.
        assert_eq!(format!("{rows:?}"), format!("{:?}", [&first, &second]), "{tool}");
    }
}

#[test]
#[cfg_attr(miri, ignore = "zstd is written in C")]
fn open_parquet_changes_no_other_time() {
    for tool in TOOLS.into_iter().chain(["spark-then-pyarrow"]) {
        let builder = open_parquet!(fixture_file(&format!("plots-by-{tool}"))).unwrap();
        assert_eq!(map_from_batches(builder.build().unwrap(), "key").unwrap(), plots(), "{tool}");
    }
}

#[test]
fn open_parquet_does_not_wrap_sparks_times() {
    #[derive(Soa, Clone, Debug)]
    #[soa(derive(Clone, Fields))]
    struct Review {
        at: NaiveDateTime,
    }

    #[derive(Soa, Clone, Debug)]
    #[soa(derive(Clone, Fields))]
    struct Lease {
        ends: DateTime<Utc>,
        rent: u8,
        renewed: Vec<NaiveDateTime>,
        review: Review,
    }

    let reader = open_parquet!(fixture_file("leases-by-spark")).unwrap().build().unwrap();
    assert_eq!(
        format!("{:?}", from_batches::<Lease>(reader).unwrap()),
        "[Lease { ends: 9999-12-31T23:59:59.999999Z, rent: 7, renewed: [1600-02-29T12:00:00], \
         review: Review { at: 2263-01-01T00:00:00 } }]"
    );
}

#[test]
fn each_type_that_0_1_wrote_is_read() {
    #[derive(Soa, Clone, Debug)]
    #[soa(derive(Clone, Fields))]
    struct Everything {
        a: i8,
        b: u16,
        c: u64,
        d: usize,
        e: f32,
        f: f64,
        g: bool,
        h: String,
        i: Option<f32>,
        j: Option<String>,
        k: [f32; 2],
        #[soa(flatten)]
        l: [Option<u8>; 2],
        m: Option<[i16; 2]>,
        n: [[u8; 2]; 2],
        #[soa(flatten = Xy<_>)]
        o: Vec2,
    }

    assert_eq!(
        format!("{:?}", from_batches::<Everything>(fixture("every-type-0.1")).unwrap()),
        "[Everything { a: -128, b: 65535, c: 18446744073709551615, d: 7, e: 0.1, f: inf, g: true, \
         h: \"é\", i: Some(NaN), j: None, k: [1.0, 2.0], l: [None, Some(3)], m: None, \
         n: [[1, 2], [3, 4]], o: Vec2(5.0, 6.0) }, \
         Everything { a: 1, b: 2, c: 3, d: 4, e: 5.0, f: 6.0, g: false, \
         h: \"\", i: None, j: Some(\"j\"), k: [3.0, 4.0], l: [Some(1), None], m: Some([-1, 1]), \
         n: [[5, 6], [7, 8]], o: Vec2(7.0, 8.0) }]"
    );
}
