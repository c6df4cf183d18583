//! `skip`, `retired`, `default`, `rename` and serde's own attributes, in `by_column`.
#![cfg(feature = "serde")]

use glam::Vec2;
use serde::{Deserialize, Serialize};
use soa_core::by_column::{self, DeserializeColumns, SerializeColumns};
use soa_core::{Xy, prelude::*};

#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "T: SerializeColumns", deserialize = "T: DeserializeColumns<'de>"))]
struct Save<T: Soa> {
    before: u8,
    #[serde(with = "by_column")]
    players: SoaVec<T>,
    after: u8,
}

fn to_json<T: SerializeColumns>(rows: &SoaVec<T>) -> String {
    let mut json = Vec::new();
    by_column::serialize(rows, &mut serde_json::Serializer::new(&mut json)).unwrap();
    String::from_utf8(json).unwrap()
}

fn from_json<'de, T: DeserializeColumns<'de>>(json: &'de str) -> Result<SoaVec<T>, String> {
    by_column::deserialize(&mut serde_json::Deserializer::from_str(json))
        .map_err(|error| error.to_string())
}

/// It has no serde impls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Handle(u8);

#[derive(Soa, Clone, Copy, Debug, Default, PartialEq)]
struct Unlisted(Handle);

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
#[soa(derive(Fields))]
struct Sprite<T> {
    #[soa(skip, cold)]
    handle: T,
    #[soa(align = 64, rename = "z index")]
    depth: u8,
    #[soa(flatten = Xy<_>, default, rename = "at")]
    pos: Vec2,
    #[soa(group = "look")]
    #[soa(default)]
    alpha: u8,
    #[soa(flatten, default)]
    size: [u8; 2],
    #[soa(flatten, skip)]
    cache: Unlisted,
}

#[test]
fn the_attributes_combine_with_each_layout() {
    let (handle, cache) = (Handle(1), Unlisted(Handle(2)));
    let sprite = Sprite { handle, depth: 3, pos: Vec2::Y, alpha: 4, size: [5, 6], cache };
    let json = r#"{"z index":[3],"at":{"x":[0.0],"y":[1.0]},"alpha":[4],"size":[[5,6]]}"#;
    assert_eq!(to_json(&soa_vec![sprite]), json);
    let read = Sprite { handle: Handle(0), cache: Unlisted::default(), ..sprite };
    assert_eq!(from_json::<Sprite<Handle>>(json).unwrap(), [read]);

    let bytes = postcard::to_allocvec(&Save { before: 7, players: soa_vec![sprite], after: 9 });
    let pinned = [7, 1, 3, 1, 0, 0, 0, 0, 1, 0, 0, 128, 63, 1, 4, 1, 5, 6, 9];
    assert_eq!(bytes.unwrap(), pinned);
    assert_eq!(postcard::from_bytes::<Save<Sprite<Handle>>>(&pinned).unwrap().players, [read]);

    let defaulted = Sprite { pos: Vec2::ZERO, alpha: 0, size: [0, 0], ..read };
    assert_eq!(from_json::<Sprite<Handle>>(r#"{"z index":[3]}"#).unwrap(), [defaulted]);
    for (json, cause) in [
        (r#"{"depth":[3]}"#, "column `z index` is missing"),
        (r#"{"z index":[3],"alpha":[]}"#, "column `alpha` is short"),
        (r#"{"z index":[3],"at":{"x":[0]}}"#, "column `at.y` is missing"),
    ] {
        assert!(from_json::<Sprite<Handle>>(json).unwrap_err().contains(cause), "{json}");
    }
}

#[derive(Soa, Clone, Copy, Debug, PartialEq, Deserialize)]
#[soa(derive(Fields))]
#[serde(default)]
struct Stats {
    speed: u8,
    #[serde(default)]
    armour: u8,
    #[serde(default = "full", alias = "hp")]
    health: u8,
    #[serde(skip)]
    #[soa(skip)]
    mood: u8,
}

fn full() -> u8 {
    100
}

impl Default for Stats {
    fn default() -> Self {
        Self { speed: 1, armour: 2, health: 3, mood: 4 }
    }
}

#[test]
fn serdes_defaults_and_aliases_give_what_they_give_by_row() {
    for name in ["speed", "armour", "health", "hp", "mood"] {
        let by_row: Stats = serde_json::from_str(&format!(r#"{{"{name}":9}}"#)).unwrap();
        let other = if name == "armour" { r#""speed":[1]"# } else { r#""armour":[0]"# };
        assert_eq!(from_json::<Stats>(&format!(r#"{{"{name}":[9],{other}}}"#)).unwrap(), [by_row]);
    }
    assert!(from_json::<Stats>(r#"{"hp":[1],"health":[2]}"#).unwrap_err().contains("repeated"));
}

#[test]
fn some_column_has_to_count_the_rows() {
    #[derive(Soa, Clone, Copy, Debug, PartialEq)]
    #[soa(derive(Fields))]
    struct Unit(#[soa(flatten)] Stats, #[soa(default)] u8);

    let stats = Stats { speed: 1, armour: 0, health: 100, mood: 4 };
    assert_eq!(from_json::<Unit>(r#"{"0":{},"1":[5]}"#).unwrap(), [Unit(stats, 5)]);
    for json in [r#"{"0":{}}"#, r#"{"0":{"other":[1]},"other":[1]}"#] {
        assert!(from_json::<Unit>(json).unwrap_err().contains("the rows cannot be counted"));
    }
}

#[test]
fn attributes_that_mean_nothing_for_a_column_are_accepted() {
    #[derive(Soa, Serialize, Deserialize)]
    #[soa(derive(Fields))]
    #[serde(rename = "Other", rename_all = "snake_case", bound = "", expecting = "a note")]
    struct Note<'a> {
        #[serde(borrow)]
        text: &'a str,
        #[cfg_attr(all(), serde(skip_serializing_if = "Option::is_none"))]
        page: Option<u8>,
    }

    let json = r#"{"text":["a"],"page":[null]}"#;
    assert_eq!(to_json(&from_json::<Note<'_>>(json).unwrap()), json);
}

/// Version 0.1 wrote these, from the structs below with serde's attributes alone.
mod files_of_0_1 {
    use super::*;

    const JSON: &str = concat!(
        r#"{"before":7,"players":{"score":[10,20],"token":["ab","c"],"#,
        r#""place":{"x":[0.5,1.5],"y":[2.0,2.0]},"home":{"x":[3.0,3.0],"y":[4.0,4.0]},"#,
        r#""level":[1,2]},"after":9}"#,
    );
    const POSTCARD: [u8; 50] = [
        7, 2, 10, 20, 2, 2, 97, 98, 1, 99, 2, 0, 0, 0, 63, 0, 0, 192, 63, 2, 0, 0, 0, 64, 0, 0, 0,
        64, 2, 0, 0, 64, 64, 0, 0, 64, 64, 2, 0, 0, 128, 64, 0, 0, 128, 64, 2, 1, 2, 9,
    ];

    #[derive(Soa, Clone, Copy, Debug, Default, PartialEq, Serialize)]
    #[soa(derive(Fields), ignore_serde)]
    #[serde(rename_all = "UPPERCASE")]
    struct Place {
        x: f32,
        #[serde(skip)]
        #[soa(ignore_serde)]
        y: f32,
    }

    macro_rules! player {
        ($name:ident, $renamed:meta, $skipped:meta) => {
            #[derive(Soa, Serialize)]
            #[soa(derive(Fields))]
            #[serde(deny_unknown_fields)]
            struct $name {
                #[serde(rename = "points")]
                #[$renamed]
                score: u32,
                #[serde(skip)]
                #[$skipped]
                token: String,
                #[soa(flatten)]
                place: Place,
                #[serde(skip)]
                #[soa(flatten)]
                #[$skipped]
                home: Place,
                level: u8,
            }
        };
    }
    player!(Kept, soa(ignore_serde), soa(ignore_serde));
    player!(Retired, soa(rename = "points"), soa(retired));
    player!(Skipped, soa(rename = "points"), soa(skip));

    #[test]
    fn ignore_serde_keeps_every_byte() {
        let from_json: Save<Kept> = serde_json::from_str(JSON).unwrap();
        assert_eq!(from_json.players.columns().token, ["ab", "c"]);
        assert_eq!(postcard::to_allocvec(&from_json).unwrap(), POSTCARD);
        let from_postcard: Save<Kept> = postcard::from_bytes(&POSTCARD).unwrap();
        assert_eq!(serde_json::to_string(&from_postcard).unwrap(), JSON);
    }

    #[test]
    fn retired_opens_them_and_writes_no_value() {
        let pinned = [&POSTCARD[..4], &[0], &POSTCARD[10..28], &[0, 0], &POSTCARD[46..]].concat();
        let saves: [Save<Retired>; 3] = [
            serde_json::from_str(JSON).unwrap(),
            postcard::from_bytes(&POSTCARD).unwrap(),
            postcard::from_bytes(&pinned).unwrap(),
        ];
        for mut save in saves {
            assert_eq!(save.players.columns().token, ["", ""]);
            assert_eq!(save.players.columns().home.x, [0.0, 0.0]);
            save.players.update(|player| player.token = "secret".into());
            assert_eq!(postcard::to_allocvec(&save).unwrap(), pinned);
            let json = concat!(
                r#"{"points":[10,20],"token":[],"place":{"x":[0.5,1.5],"y":[2.0,2.0]},"#,
                r#""home":{"x":[],"y":[]},"level":[1,2]}"#,
            );
            assert_eq!(to_json(&save.players), json);
        }
    }

    #[test]
    fn skip_opens_those_with_names() {
        let save: Save<Skipped> = serde_json::from_str(JSON).unwrap();
        assert_eq!(save.players.columns().token, ["", ""]);
        let json = r#"{"points":[10,20],"place":{"x":[0.5,1.5],"y":[2.0,2.0]},"level":[1,2]}"#;
        assert_eq!(to_json(&save.players), json);
        let error = serde_json::from_str::<Save<Skipped>>(&JSON.replace("token", "other")).err();
        assert!(error.unwrap().to_string().contains("column `other` is unknown"));
    }
}
