//! `skip`, `retired`, `default`, `rename` and serde's own attributes, in Arrow.

use serde::Serialize;
use soa_arrow::{RecordBatch, from_batch, to_batch};
use soa_core::prelude::*;

use crate::support::fixture;

#[derive(Soa, Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[soa(derive(Fields), ignore_serde)]
#[serde(rename_all = "UPPERCASE")]
struct Place {
    x: f32,
    #[serde(skip)]
    #[soa(ignore_serde)]
    y: f32,
}

#[derive(Soa, Debug, PartialEq, Serialize)]
#[soa(derive(AsRow, Fields))]
#[serde(deny_unknown_fields)]
struct Player {
    #[serde(rename = "points")]
    #[soa(rename = "points", align = 64)]
    score: u32,
    #[serde(skip)]
    #[soa(skip, cold)]
    token: String,
    #[soa(flatten, default)]
    place: Place,
    #[serde(skip)]
    #[soa(flatten, retired)]
    home: Place,
    #[soa(group = "rank", default)]
    level: u8,
}

/// Version 0.1 wrote it, from the structs above with serde's attributes alone.
fn players_of_0_1() -> RecordBatch {
    fixture("players-0.1").next().unwrap().unwrap()
}

fn player(score: u32, x: f32, y: f32, level: u8) -> Player {
    Player { score, token: String::new(), place: Place { x, y }, home: Place::default(), level }
}

#[test]
fn a_file_of_0_1_opens_and_skipped_fields_are_not_written() {
    let players = from_batch::<Player>(&players_of_0_1()).unwrap();
    assert_eq!(players, [player(10, 0.5, 2.0, 1), player(20, 1.5, 2.0, 2)]);
    let batch = to_batch(players.as_slice());
    let names = Vec::from_iter(batch.schema_ref().fields().iter().map(|it| it.name()));
    assert_eq!(names, ["points", "place", "level"]);
    assert_eq!(from_batch::<Player>(&batch).unwrap(), players);
}

#[test]
fn a_missing_column_takes_its_default() {
    let players = from_batch::<Player>(&players_of_0_1().project(&[0]).unwrap()).unwrap();
    assert_eq!(players, [player(10, 0.0, 0.0, 0), player(20, 0.0, 0.0, 0)]);
    let error = from_batch::<Player>(&players_of_0_1().project(&[4]).unwrap()).unwrap_err();
    assert!(error.to_string().contains("column `points` is missing"), "{error}");
}

#[test]
fn an_unknown_column_can_be_denied() {
    let column = players_of_0_1().column(0).clone();
    let batch = RecordBatch::try_from_iter([("points", column.clone()), ("levle", column)]);
    let error = from_batch::<Player>(&batch.unwrap()).unwrap_err();
    assert!(error.to_string().contains("column `levle` is unknown"), "{error}");
}
