//! Which values fill which fields.

use std::fmt::Debug;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use arrow::array::{
    Array, BinaryArray, BooleanArray, Date32Array, Decimal128Array, Decimal256Array,
    DictionaryArray, Float32Array, Float64Array, Int8Array, Int64Array, ListArray, NullArray,
    StringArray, TimestampSecondArray, UInt64Array,
};
use arrow::compute::cast;
use arrow::datatypes::{DataType, Int8Type, Int64Type, TimeUnit, i256};
use chrono::{DateTime, NaiveDate, Utc};
use serde::Serialize;
use soa_arrow::{ArrowError, ArrowRow, from_batch, from_batches, to_batch};
use soa_core::prelude::*;

use crate::support::{assert_fails, batch, shared};

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(Fields))]
struct Cell<T> {
    v: T,
}

fn read<T>(array: impl Array + 'static) -> Result<Vec<T>, ArrowError>
where
    Cell<T>: ArrowRow,
{
    Ok(from_batch::<Cell<T>>(&batch([("v", shared(array))]))?.into_iter().map(|it| it.v).collect())
}

/// Gives the type that they were written as.
fn round_trip<T: Clone + Debug + PartialEq>(values: &[T]) -> DataType
where
    Cell<T>: ArrowRow,
{
    let batch = to_batch(SoaVec::from_iter(values.iter().cloned().map(|v| Cell { v })).as_slice());
    batch.column(0).to_data().validate_full().unwrap();
    for start in 0..=values.len() {
        assert_eq!(
            read::<T>(batch.column(0).slice(start, values.len() - start)).unwrap(),
            values[start..]
        );
    }
    batch.column(0).data_type().clone()
}

fn doubles(values: &[f64]) -> Float64Array {
    values.to_vec().into()
}

fn text(values: &[&str]) -> StringArray {
    values.to_vec().into()
}

fn decimals(values: &[i128], scale: i8) -> Decimal128Array {
    Decimal128Array::from(values.to_vec()).with_precision_and_scale(38, scale).unwrap()
}

#[test]
fn an_integer_takes_any_whole_number_in_its_range() {
    let edge = 2_f64.powi(63);
    assert_eq!(read::<u8>(Int64Array::from(vec![0, 255])).unwrap(), [0, 255]);
    assert_eq!(read::<i64>(doubles(&[-0.0, -edge])).unwrap(), [0, i64::MIN]);
    assert_eq!(read::<u64>(decimals(&[u64::MAX.into()], 0)).unwrap(), [u64::MAX]);
    assert_eq!(read::<i64>(decimals(&[i128::from(i64::MAX) * 100, 0], 2)).unwrap(), [i64::MAX, 0]);
    assert_eq!(read::<i16>(decimals(&[-12], -2)).unwrap(), [-1200]);
    let wide = Decimal256Array::from(vec![i256::from(7) * i256::from(10).wrapping_pow(60)]);
    assert_eq!(read::<u8>(wide.with_precision_and_scale(76, 60).unwrap()).unwrap(), [7]);
    assert_eq!(read::<i8>(text(&[" +1", "-2.00", "1.2E1", "300e-2"])).unwrap(), [1, -2, 12, 3]);

    let needs = "in row 1, but its field needs a whole number from 0 to 255";
    assert_fails(read::<u8>(Int64Array::from(vec![0, 256])), &format!("`v` has 256 {needs}"));
    assert_fails(read::<u8>(doubles(&[0.0, 1.5])), &format!("`v` has 1.5 {needs}"));
    assert_fails(read::<u8>(decimals(&[0, 150], 2)), "1.50");
    assert_fails(read::<u64>(Int8Array::from(vec![-1])), "has -1 in row 0");
    assert_fails(read::<i64>(UInt64Array::from(vec![1 << 63])), "has 9223372036854775808");
    for bad in [edge, f64::NAN, f64::NEG_INFINITY, 1e-300] {
        assert_fails(read::<i64>(doubles(&[bad])), "in row 0, but its field needs a whole number");
    }
    assert_fails(read::<u64>(doubles(&[edge * 2.0])), "in row 0");
    for bad in ["", ".", "-", "1,5", "1.-0", "1e-1", "1e99", "1.0000000000000000001", "0x1"] {
        assert_fails(read::<u8>(text(&[bad])), &format!("has {bad:?} in row 0"));
    }
}

#[test]
fn a_float_takes_the_nearest_number_and_a_nan_for_a_null() {
    assert_eq!(read::<f32>(doubles(&[0.1, f64::INFINITY])).unwrap(), [0.1, f32::INFINITY]);
    assert_eq!(read::<f32>(Int64Array::from(vec![(1 << 24) + 1])).unwrap(), [16_777_216.0]);
    assert_eq!(read::<f64>(decimals(&[3 * 10_i128.pow(29)], 30)).unwrap(), [0.3]);
    assert_eq!(read::<f32>(text(&["1e-3 ", "-Infinity"])).unwrap(), [0.001, f32::NEG_INFINITY]);
    assert_eq!(read::<f64>(cast(&doubles(&[0.5]), &DataType::Float16).unwrap()).unwrap(), [0.5]);
    assert_fails(read::<f32>(doubles(&[1e39])), "has 1e39 in row 0, but its field needs a number");
    assert_fails(read::<f32>(text(&["1e39"])), "has \"1e39\" in row 0");

    // What lies under a null need not fit.
    let masked = Float64Array::new(vec![1e300, 2.0].into(), Some(vec![false, true].into()));
    assert_eq!(format!("{:?}", read::<f32>(masked).unwrap()), "[NaN, 2.0]");
    assert!(read::<f32>(NullArray::new(1)).unwrap()[0].is_nan());
}

#[test]
fn an_option_is_none_for_whatever_stands_for_a_null() {
    let gaps = || Float32Array::from(vec![None, Some(f32::NAN), Some(1.0)]);
    assert_eq!(read::<Option<u8>>(gaps()).unwrap(), [None, None, Some(1)]);
    assert_eq!(read::<Option<bool>>(gaps()).unwrap(), [None, None, Some(true)]);
    assert_eq!(
        format!("{:?}", read::<Option<f32>>(gaps()).unwrap()),
        "[None, Some(NaN), Some(1.0)]"
    );
    assert_eq!(read::<Option<f32>>(text(&[" ", "2"])).unwrap(), [None, Some(2.0)]);
    assert_eq!(read::<Option<String>>(text(&[""])).unwrap(), [Some(String::new())]);
    assert_eq!(read::<Option<String>>(gaps().slice(0, 2)).unwrap(), [None, None]);
    assert_eq!(read::<Option<[u8; 2]>>(NullArray::new(1)).unwrap(), [None]);
    assert_fails(read::<Option<u8>>(doubles(&[f64::NAN, 1.0, 0.5])), "has 0.5 in row 2");
    assert_fails(read::<Option<i64>>(doubles(&[f64::NAN, 1e16])), "may have been rounded");
    assert_fails(read::<String>(NullArray::new(1)), "`v` has a null in row 0");
}

#[test]
fn a_dictionary_gives_its_values_and_only_those_in_use_must_fit() {
    let dictionary = |keys: &[Option<i8>]| {
        let values = shared(Int64Array::from(vec![Some(7), None, Some(-1)]));
        DictionaryArray::<Int8Type>::new(keys.to_vec().into(), values)
    };
    assert_eq!(
        read::<Option<u8>>(dictionary(&[None, Some(1), Some(0)])).unwrap(),
        [None, None, Some(7)]
    );
    assert_fails(read::<u8>(dictionary(&[Some(0), Some(1)])), "has a null in row 1");
    assert_fails(read::<u8>(dictionary(&[Some(0), Some(2)])), "has -1 in row 1");
    assert_eq!(
        read::<String>(DictionaryArray::<Int8Type>::from_iter(["a", "a"])).unwrap(),
        ["a", "a"]
    );
}

#[test]
fn a_bool_takes_only_what_plainly_is_one() {
    assert_eq!(read::<bool>(text(&["TRUE", " false", "1"])).unwrap(), [true, false, true]);
    assert_fails(
        read::<bool>(Int8Array::from(vec![0, 2])),
        "has 2 in row 1, but its field needs true",
    );
    assert_fails(read::<u8>(BooleanArray::from(vec![true])), "`v` is Boolean, but its field needs");
    assert_fails(read::<String>(Int8Array::from(vec![7])), "`v` is Int8, but its field needs text");
}

#[test]
fn an_enum_has_the_names_that_serde_gives_it() {
    macro_rules! cases {
        ($($case:literal)*) => {$({
            #[derive(SoaEnum, Clone, Copy, Debug, PartialEq, Serialize)]
            #[serde(rename_all = $case)]
            enum Tree { ScotsPine2B, #[serde(rename = "rowan", alias = "sorbus")] MountainAsh }

            let trees = [Tree::ScotsPine2B, Tree::MountainAsh];
            let names = trees.map(|it| serde_json::to_value(it).unwrap());
            let names = text(&names.each_ref().map(|it| it.as_str().unwrap()));
            let batch = to_batch(SoaVec::from(trees.map(|v| Cell { v })).as_slice());
            assert_eq!(batch.column(0), &shared(names));
            assert_eq!(read::<Tree>(text(&["sorbus", " ROWAN"])).unwrap(), [Tree::MountainAsh; 2]);
        })*};
    }
    cases!("lowercase" "UPPERCASE" "PascalCase" "camelCase" "snake_case" "SCREAMING_SNAKE_CASE" "kebab-case" "SCREAMING-KEBAB-CASE");

    #[derive(SoaEnum, Debug, PartialEq)]
    enum Unit {
        #[soa(rename = "mW")]
        Milliwatt,
        #[soa(rename = "MW")]
        Megawatt,
    }

    assert_eq!(read::<Unit>(text(&["MW"])).unwrap(), [Unit::Megawatt]);
    let message = r#"has "mw" in row 1, but its field needs one of "mW", "MW""#;
    assert_fails(read::<Unit>(text(&["mW", "mw"])), message);
}

#[test]
fn lists_and_structs_nest_in_any_way() {
    let cell = |v| Some(Cell { v });
    round_trip(&[vec![vec![1_u8], vec![]], vec![], vec![vec![2, 3]]]);
    round_trip(&[cell(Some([1_i8, 2])), None, cell(None)]);
    round_trip::<Option<Cell<[String; 1]>>>(&[None, None]);
    round_trip(&[None, Some([Cell { v: vec![Some(true), None] }])]);
    assert_eq!(
        read::<Vec<u8>>(BinaryArray::from_vec(vec![b"a", b"bc"]).slice(1, 1)).unwrap(),
        [b"bc"]
    );

    let lists = [Some(vec![Some(1); 3]), None, Some(vec![]), Some(vec![Some(-1)])];
    let lists = ListArray::from_iter_primitive::<Int64Type, _, _>(lists);
    assert_fails(read::<Option<Vec<u8>>>(lists.clone()), "column `v[]` has -1 in row 3");
    assert_fails(read::<Vec<i8>>(lists), "column `v` has a null in row 1");
}

#[test]
fn a_time_loses_nothing() {
    let in_utc = |unit| DataType::Timestamp(unit, Some("UTC".into()));
    let far = [DateTime::<Utc>::MIN_UTC, "9999-12-31T23:59:59.999999Z".parse().unwrap()];
    assert_eq!(round_trip(&far), in_utc(TimeUnit::Microsecond));
    let fine = [UNIX_EPOCH, UNIX_EPOCH - Duration::from_nanos(100), SystemTime::now()];
    assert_eq!(round_trip(&fine), in_utc(TimeUnit::Nanosecond));
    assert_eq!(round_trip(&[NaiveDate::MIN, NaiveDate::MAX]), DataType::Date32);

    let second_day = UNIX_EPOCH + Duration::from_secs(86_400);
    let seconds = |count| TimestampSecondArray::from(vec![count]);
    assert_eq!(
        read::<SystemTime>(seconds(86_400).with_timezone("Asia/Tokyo")).unwrap(),
        [second_day]
    );
    assert_eq!(read::<SystemTime>(Date32Array::from(vec![1])).unwrap(), [second_day]);
    assert_eq!(read::<SystemTime>(text(&["1970-01-02 01:00:00+01:00"])).unwrap(), [second_day]);
    assert_fails(
        read::<NaiveDate>(seconds(1)),
        "in row 0, but its field needs a date with no time",
    );
    assert_fails(
        read::<DateTime<Utc>>(seconds(i64::MAX)),
        "has 9223372036854775807 in row 0, but its field needs a timestamp",
    );
    assert_fails(read::<NaiveDate>(text(&["01/02/2024"])), "has \"01/02/2024\" in row 0");
    assert_fails(read::<SystemTime>(Int64Array::from(vec![1])), "`v` is Int64");
}

#[test]
#[should_panic(expected = "round its times to microseconds")]
fn a_time_that_arrow_cannot_hold_is_not_wrapped() {
    round_trip(&[DateTime::<Utc>::MAX_UTC]);
}

#[test]
fn rows_are_counted_from_the_start_of_a_reader() {
    let numbers = |range| Ok(batch([("v", shared(Int64Array::from_iter_values(range)))]));
    let batches = || [numbers(0..5), numbers(5..5), numbers(5..70_000)];
    let rows = from_batches::<Cell<u32>>(batches()).unwrap();
    assert!(rows.columns().v.iter().copied().eq(0..70_000));
    assert_fails(from_batches::<Cell<u16>>(batches()), "has 65536 in row 65536");
    let broken = [numbers(0..5), Err(ArrowError::ParseError("cut short".into()))];
    assert_fails(from_batches::<Cell<u16>>(broken), "cut short");
}
