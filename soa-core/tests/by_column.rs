//! `by_column`: the bytes of soa_derive 0.14, both ways.
#![cfg(feature = "serde")]

mod support;

use glam::Vec2;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::{Deserialize, Serialize};
use soa_core::by_column::{self, DeserializeColumns, SerializeColumns};
use soa_core::{Xy, prelude::*};
use support::Lying;

#[derive(Soa, Clone, Copy, Debug, PartialEq)]
#[soa(derive(Fields))]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Soa, Debug, PartialEq)]
#[soa(derive(AsRow, Fields))]
struct Atom {
    name: String,
    #[soa(flatten)]
    pos: Point,
    mass: f64,
    charge: Option<i8>,
    colour: [u8; 3],
    r#type: u16,
    fixed: bool,
}

/// `Atom`, in another layout.
#[derive(Soa, Debug, PartialEq)]
#[soa(derive(AsRow, Fields))]
struct Rearranged {
    #[soa(cold)]
    name: String,
    #[soa(flatten = Xy<_>)]
    pos: Vec2,
    #[soa(align = 64)]
    mass: f64,
    #[soa(group = "kind")]
    charge: Option<i8>,
    #[soa(flatten)]
    colour: [u8; 3],
    #[soa(group = "kind")]
    r#type: u16,
    #[soa(cold)]
    fixed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "T: SerializeColumns", deserialize = "T: DeserializeColumns<'de>"))]
struct Save<T: Soa> {
    step: u32,
    #[serde(with = "by_column")]
    atoms: SoaVec<T>,
}

// soa_derive 0.14.0 wrote both, from `Atom` with `#[nested_soa]` on `pos`.
const JSON: &str = concat!(
    r#"{"step":9,"atoms":{"name":["O","Hé"],"pos":{"x":[0.5,2.0],"y":[-1.0,0.25]},"#,
    r#""mass":[15.999,4.0],"charge":[-2,null],"colour":[[255,0,0],[1,2,3]],"type":[300,7],"#,
    r#""fixed":[true,false]}}"#,
);
const POSTCARD: [u8; 61] = [
    9, 2, 1, 79, 3, 72, 195, 169, 2, 0, 0, 0, 63, 0, 0, 0, 64, 2, 0, 0, 128, 191, 0, 0, 128, 62, 2,
    115, 104, 145, 237, 124, 255, 47, 64, 0, 0, 0, 0, 0, 0, 16, 64, 2, 1, 254, 0, 2, 255, 0, 0, 1,
    2, 3, 2, 172, 2, 7, 2, 1, 0,
];

fn atoms() -> [Atom; 2] {
    let atom = |name: &str, [x, y]: [f32; 2], mass, charge, colour, r#type, fixed| Atom {
        name: name.into(),
        pos: Point { x, y },
        mass,
        charge,
        colour,
        r#type,
        fixed,
    };
    [
        atom("O", [0.5, -1.0], 15.999, Some(-2), [255, 0, 0], 300, true),
        atom("Hé", [2.0, 0.25], 4.0, None, [1, 2, 3], 7, false),
    ]
}

fn to_json<T: SerializeColumns>(rows: &SoaVec<T>) -> String {
    by_column::serialize(rows, serde_json::value::Serializer).unwrap().to_string()
}

fn from_json<'de, T: DeserializeColumns<'de>>(json: &'de str) -> serde_json::Result<SoaVec<T>> {
    by_column::deserialize(&mut serde_json::Deserializer::from_str(json))
}

#[test]
fn the_bytes_are_those_of_soa_derive() {
    let save = Save { step: 9, atoms: SoaVec::from(atoms()) };
    assert_eq!(serde_json::to_string(&save).unwrap(), JSON);
    assert_eq!(postcard::to_allocvec(&save).unwrap(), POSTCARD);
    assert_eq!(serde_json::from_str::<Save<Atom>>(JSON).unwrap().atoms, atoms());
    assert_eq!(postcard::from_bytes::<Save<Atom>>(&POSTCARD).unwrap().atoms, atoms());
}

#[test]
fn another_layout_has_the_same_bytes() {
    let save: Save<Rearranged> = serde_json::from_str(JSON).unwrap();
    let second = save.atoms.at(1).as_row();
    assert_eq!((&*second.name, second.pos, second.colour), ("Hé", Vec2::new(2.0, 0.25), [1, 2, 3]));
    assert_eq!(serde_json::to_string(&save).unwrap(), JSON);
    assert_eq!(postcard::to_allocvec(&save).unwrap(), POSTCARD);
    assert_eq!(postcard::from_bytes::<Save<Rearranged>>(&POSTCARD).unwrap().atoms, save.atoms);
}

#[test]
fn columns_come_in_any_order_and_unknown_ones_are_skipped() {
    let points = from_json::<Point>(r#"{ "y": [2], "note": {"a": 1}, "\u0078": [1] }"#).unwrap();
    assert_eq!(points, [Point { x: 1.0, y: 2.0 }]);
    let by_number =
        MapDeserializer::<_, Error>::new([(1_u64, vec![2.0]), (0, vec![1.0])].into_iter());
    assert_eq!(by_column::deserialize::<Point, _>(by_number).unwrap(), points);
    assert!(from_json::<Point>(r#"{"x":[],"y":[]}"#).unwrap().is_empty());
}

#[test]
fn a_fault_names_its_column() {
    let faults = [
        (r#""mass":[15.999,4.0],"#, "", "column `mass` is missing"),
        (r#","y":[-1.0,0.25]"#, "", "column `pos.y` is missing"),
        (r#""type":"#, r#""mass":[1,2],"type":"#, "column `mass` is repeated"),
        (r#""y":"#, r#""x":"#, "column `pos.x` is repeated"),
        (r#"["O","Hé"]"#, r#"["O"]"#, "column `name` is short: its length is 1"),
        ("[-1.0,0.25]", "[]", "column `pos.y` is short: its length is 0, and that of `pos.x` is 2"),
        (r#"[0.5,2.0],"y":[-1.0,0.25]"#, r#"[1],"y":[1]"#, "column `pos` is short"),
        ("[300,7]", "[300,7,7]", "that of `type` is 3"),
        (r#"{"x":[0.5,2.0],"y":[-1.0,0.25]}"#, "7", "columns: `pos.x` `pos.y`"),
    ];
    for (good, bad, message) in faults {
        let error = serde_json::from_str::<Save<Atom>>(&JSON.replace(good, bad)).err().unwrap();
        assert!(error.to_string().contains(message), "{error}");
    }
    assert!(from_json::<Point>("[[1]]").unwrap_err().to_string().contains("column `y` is missing"));
    for end in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<Save<Atom>>(&POSTCARD[..end]).is_err());
    }
}

#[test]
fn a_claimed_length_is_not_believed() {
    // Postcard would hide such a hint. Reserving for it would overflow.
    let boastful = || Lying(std::iter::empty::<f32>(), (usize::MAX / 2, Some(usize::MAX / 2)));
    let columns = [(); 2].map(|()| SeqDeserializer::<_, Error>::new(boastful()));
    let points = by_column::deserialize::<Point, _>(SeqDeserializer::new(columns.into_iter()));
    assert_eq!(points.unwrap().capacity(), 0);
    let huge = postcard::to_allocvec(&(9_u32, 4_000_000_000_u32)).unwrap();
    assert!(postcard::from_bytes::<Save<Atom>>(&huge).is_err());
}

#[test]
fn a_file_of_rows_is_named_as_the_cause() {
    #[derive(Soa, Clone, Copy, Debug)]
    #[soa(derive(Fields))]
    struct Body {
        #[soa(flatten)]
        pos: Point,
    }

    let errors = [
        from_json::<Body>(r#"[{"pos":{"x":1,"y":2}}]"#).unwrap_err(),
        from_json::<Point>(r#"[{"x":1,"y":2}]"#).unwrap_err(),
        from_json::<Point>("[]").unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().starts_with("found a sequence, as if stored by row"), "{error}");
    }
}

#[test]
fn generic_borrowing_and_tuple_rows() {
    #[derive(Soa)]
    #[soa(derive(Fields))]
    struct Tagged<'a, T: Soa, const N: usize>(&'a str, #[soa(flatten)] T, #[soa(flatten)] [u8; N]);

    let json = r#"{"0":["a"],"1":{"x":[1.0],"y":[2.0]},"2":[[]]}"#;
    let rows = from_json::<Tagged<'_, Point, 0>>(json).unwrap();
    assert_eq!((*rows.at(0).0, *rows.at(0).1.y), ("a", 2.0));
    assert_eq!(to_json(&rows), json);
}

mod sealed {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Secret(u8);

    #[derive(Soa)]
    #[soa(derive(Fields))]
    pub(super) struct Sealed {
        secret: Secret,
    }
}

#[test]
fn a_private_field_of_a_private_type_is_stored() {
    let json = r#"{"secret":[3]}"#;
    assert_eq!(to_json(&from_json::<sealed::Sealed>(json).unwrap()), json);
}
