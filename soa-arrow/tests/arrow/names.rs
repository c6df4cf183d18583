//! How a field finds its column.

use arrow::array::Int32Array;
use soa_arrow::{ArrowError, ArrowRow, from_batch};
use soa_core::{Xy, prelude::*};

use crate::support::{assert_fails, batch, shared};

/// Each column has one row, which holds the column's place.
fn read<T: ArrowRow>(names: &[&'static str]) -> Result<T, ArrowError> {
    let columns =
        (0..).zip(names).map(|(place, &name)| (name, shared(Int32Array::from(vec![place]))));
    Ok(from_batch(&batch(columns))?.remove(0))
}

#[derive(Soa, Debug, PartialEq)]
#[soa(derive(Fields))]
struct Cased(#[soa(rename = "été")] u8, #[soa(rename = "ÉTÉ", default)] u8);

#[test]
fn a_name_matches_exactly_or_else_alone() {
    #[derive(Soa, Debug, PartialEq)]
    #[soa(derive(Fields))]
    struct Unit {
        hp: u8,
    }

    assert_eq!(read::<Unit>(&["HP", "hp ", "hp"]).unwrap().hp, 2);
    assert_eq!(read::<Unit>(&["hp.1", "\u{feff} Hp\t"]).unwrap().hp, 1);
    assert_fails(read::<Unit>(&["HP", "hp "]), "`hp` is ambiguous: `HP` and `hp ` both match it");
    assert_fails(read::<Unit>(&["h p", "hp.1"]), "`hp` is missing. The columns are `h p`, `hp.1`");
}

#[test]
fn a_column_fills_one_field() {
    assert_eq!(read::<Cased>(&["ÉTÉ", "Été"]).unwrap(), Cased(1, 0));
    assert_eq!(read::<Cased>(&["other", "été"]).unwrap(), Cased(1, 0));
    assert_fails(read::<Cased>(&["ÉTÉ"]), "column `été` is missing");
    assert_fails(read::<Cased>(&["Été"]), "`Été` matches another field too");
}

#[test]
fn dotted_columns_fill_a_struct_at_any_depth() {
    #[derive(Soa, Debug, PartialEq)]
    #[soa(derive(Fields))]
    struct Body {
        #[soa(flatten = Xy<_>)]
        pos: [f32; 2],
        size: [u8; 1],
    }

    #[derive(Soa, Debug, PartialEq)]
    #[soa(derive(Fields))]
    struct Ship {
        #[soa(flatten)]
        body: Body,
        #[soa(rename = "body.mass")]
        mass: u8,
    }

    let names = ["BODY.pos.x", "body.mass", "body.size.0", "body.pos.x", " Body.Pos.Y"];
    assert_eq!(
        read::<Ship>(&names).unwrap(),
        Ship { body: Body { pos: [3.0, 4.0], size: [2] }, mass: 1 }
    );
    assert_fails(
        read::<Ship>(&names[1..4]),
        "`body.pos.y` is missing. The columns are `body.mass`,",
    );
}
