//! Timestamps and dates. Each passes through a count of nanoseconds since 1970, in UTC.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use arrow::array::{Array, ArrayRef, AsArray, Date32Array, PrimitiveArray};
use arrow::compute::cast;
use arrow::compute::kernels::cast_utils::string_to_datetime;
use arrow::datatypes::{
    ArrowTimestampType, DataType, Int64Type, TimeUnit, TimestampMicrosecondType,
    TimestampNanosecondType,
};
use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, Utc};

use super::{NeverNull, Value, all_valid, read_without_nulls, text};
use crate::fault::Fault;

const MICROSECOND: i128 = 1000;
const MILLISECOND: i128 = 1000 * MICROSECOND;
const SECOND: i128 = 1000 * MILLISECOND;
const DAY: i128 = 24 * 60 * 60 * SECOND;

trait Time: Sized {
    const NEEDED: &'static str =
        "a timestamp within its type's range, such as 2024-01-31T09:26:56Z";

    fn to_nanos(&self) -> i128;
    fn from_nanos(nanos: i128) -> Option<Self>;
}

impl Time for SystemTime {
    fn to_nanos(&self) -> i128 {
        match self.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos() as i128,
            Err(before) => -(before.duration().as_nanos() as i128),
        }
    }

    fn from_nanos(nanos: i128) -> Option<Self> {
        let span =
            Duration::new((nanos.abs() / SECOND).try_into().ok()?, (nanos.abs() % SECOND) as u32);
        if nanos < 0 { UNIX_EPOCH.checked_sub(span) } else { UNIX_EPOCH.checked_add(span) }
    }
}

impl Time for DateTime<Utc> {
    fn to_nanos(&self) -> i128 {
        i128::from(self.timestamp()) * SECOND + i128::from(self.timestamp_subsec_nanos())
    }

    fn from_nanos(nanos: i128) -> Option<Self> {
        Self::from_timestamp(
            nanos.div_euclid(SECOND).try_into().ok()?,
            nanos.rem_euclid(SECOND) as u32,
        )
    }
}

impl Time for NaiveDateTime {
    fn to_nanos(&self) -> i128 {
        self.and_utc().to_nanos()
    }

    fn from_nanos(nanos: i128) -> Option<Self> {
        Some(DateTime::from_nanos(nanos)?.naive_utc())
    }
}

impl Time for NaiveDate {
    const NEEDED: &'static str = "a date with no time of day, such as 2024-01-31";

    fn to_nanos(&self) -> i128 {
        self.and_time(NaiveTime::MIN).to_nanos()
    }

    fn from_nanos(nanos: i128) -> Option<Self> {
        Some(NaiveDateTime::from_nanos(nanos).filter(|_| nanos % DAY == 0)?.date())
    }
}

macro_rules! times {
    ($($time:ty => $collect:expr),* $(,)?) => {$(
        impl NeverNull for $time {}

        impl Value for $time {
            fn collect<'a>(values: impl Iterator<Item = Option<&'a Self>> + Clone) -> ArrayRef {
                $collect(values.map(|value| value.map(Time::to_nanos)))
            }

            fn read(array: &ArrayRef) -> Result<Vec<Self>, Fault> {
                read_without_nulls(array, read_times)
            }
        }
    )*};
}

times! {
    SystemTime => |nanos| timestamps(nanos, Some("UTC")),
    DateTime<Utc> => |nanos| timestamps(nanos, Some("UTC")),
    NaiveDateTime => |nanos| timestamps(nanos, None),
    NaiveDate => dates,
}

/// Microseconds are what every engine reads, so a finer unit is only for a column that needs it.
fn timestamps(nanos: impl Iterator<Item = Option<i128>> + Clone, zone: Option<&str>) -> ArrayRef {
    match nanos.clone().flatten().all(|it| it % MICROSECOND == 0) {
        true => in_unit::<TimestampMicrosecondType>(nanos, zone),
        false => in_unit::<TimestampNanosecondType>(nanos, zone),
    }
}

fn in_unit<A: ArrowTimestampType>(
    nanos: impl Iterator<Item = Option<i128>>,
    zone: Option<&str>,
) -> ArrayRef {
    let count = |nanos: i128| {
        i64::try_from(nanos / length_of(A::UNIT)).expect(
            "a time is out of Arrow's range, which is 1677 to 2262 for a column that needs \
             nanoseconds: round its times to microseconds",
        )
    };
    Arc::new(PrimitiveArray::<A>::from_iter(nanos.map(|it| it.map(count))).with_timezone_opt(zone))
}

fn dates(nanos: impl Iterator<Item = Option<i128>>) -> ArrayRef {
    // chrono's dates span fewer than 2³¹ days.
    Arc::new(Date32Array::from_iter(nanos.map(|it| Some((it? / DAY) as i32))))
}

fn length_of(unit: TimeUnit) -> i128 {
    match unit {
        TimeUnit::Second => SECOND,
        TimeUnit::Millisecond => MILLISECOND,
        TimeUnit::Microsecond => MICROSECOND,
        TimeUnit::Nanosecond => 1,
    }
}

fn read_times<T: Time>(array: &dyn Array) -> Result<Vec<T>, Fault> {
    let unit = match array.data_type() {
        DataType::Timestamp(unit, _) => length_of(*unit),
        DataType::Date32 => DAY,
        DataType::Date64 => MILLISECOND,
        _ => {
            let parse =
                |text: &str| T::from_nanos(string_to_datetime(&Utc, text.trim()).ok()?.to_nanos());
            return text::parse(array, &T::NEEDED, parse);
        }
    };
    let counts = cast(array, &DataType::Int64)?;
    let counts = counts.as_primitive::<Int64Type>().values().iter();
    all_valid(array, &T::NEEDED, counts.map(|&count| T::from_nanos(i128::from(count) * unit)))
}
