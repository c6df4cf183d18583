//! `SoaMap`: what the model test cannot check, and the format of a save.
#![cfg(feature = "slotmap")]

mod support;

use slotmap::{DenseSlotMap, SecondaryMap};
use soa_core::{SoaMap, prelude::*};

slotmap::new_key_type! { struct UnitKey; }

#[derive(Soa, Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[soa(derive(AsRow, Clone))]
struct Unit {
    name: String,
    hp: i32,
    target: Option<UnitKey>,
}

fn unit(name: &str, target: Option<UnitKey>) -> Unit {
    Unit { name: name.into(), hp: 9, target }
}

/// Its first key is stale, and the last row has moved to the front.
fn skirmish() -> (SoaMap<Unit, UnitKey>, [UnitKey; 3]) {
    let mut units = SoaMap::with_key();
    let fallen = units.insert(unit("fallen", None));
    let archer = units.insert(unit("archer", Some(fallen)));
    let scout = units.insert(unit("scout", Some(archer)));
    units.remove(fallen);
    (units, [fallen, archer, scout])
}

#[test]
fn keys_and_order_are_those_of_a_dense_slot_map() {
    let (mut ours, mut theirs) = (SoaMap::with_key(), DenseSlotMap::<UnitKey, _>::with_key());
    for hp in 0..40 {
        let row = Unit { hp, ..unit("", None) };
        assert_eq!(ours.insert(row.clone()), theirs.insert(row));
        if hp % 7 == 6 {
            ours.retain(|_, unit| *unit.hp % 3 != 0);
            theirs.retain(|_, unit| unit.hp % 3 != 0);
        }
        assert_eq!(ours.keys_as_slice(), theirs.keys_as_slice());
    }
    assert!(ours.drain().eq(theirs.drain()));
}

#[test]
fn a_secondary_map_works_with_its_keys() {
    let (mut units, [_, archer, scout]) = skirmish();
    let scores = SecondaryMap::<_, _>::from_iter([(archer, 1), (scout, 2)]);
    units.sort_by_key(|unit| unit.name.clone());
    let listed = Vec::from_iter(units.iter().map(|(key, unit)| (&**unit.name, scores[key])));
    assert_eq!(listed, [("archer", 1), ("scout", 2)]);
}

#[test]
fn every_sort_keeps_each_key_with_its_row() {
    #[derive(Soa, PartialEq, Eq, PartialOrd, Ord)]
    #[soa(derive(AsRow))]
    struct Card(u8, String);

    let sorts: [fn(&mut SoaMap<Card>); 9] = [
        SoaMap::sort,
        SoaMap::sort_unstable,
        |map| map.sort_by(|a, b| a.0.cmp(b.0)),
        |map| map.sort_unstable_by(|a, b| a.0.cmp(b.0)),
        |map| map.sort_by_key(|card| *card.0),
        |map| map.sort_unstable_by_key(|card| *card.0),
        |map| map.sort_by_cached_key(|card| card.1.clone()),
        |map| map.sort_by_float_key(|card| f32::from(*card.0)),
        |map| map.permute(&[1, 2, 0]),
    ];
    for sort in sorts {
        let mut map = SoaMap::new();
        let keys = [3, 1, 2].map(|rank| map.insert(Card(rank, rank.to_string())));
        sort(&mut map);
        map.columns_mut().0[0] += 10;
        assert_eq!(map.columns().0, [11, 2, 3]);
        assert_eq!(keys.map(|key| *map.at(key).0), [3, 11, 2]);
    }
}

#[test]
fn a_stale_key_is_named_in_the_panic() {
    let (units, [fallen, ..]) = skirmish();
    assert!(support::panic_message(|| units.at(fallen)).contains("the key is stale"));
}

#[test]
fn it_prints_as_a_map() {
    let (units, [_, archer, scout]) = skirmish();
    let [first, second] =
        [scout, archer].map(|key| format!("{key:?}: {:?}", units.at(key).to_row()));
    assert_eq!(format!("{units:?}"), format!("{{{first}, {second}}}"));
}

#[cfg(feature = "serde")]
mod saves {
    use super::*;

    const JSON: &str = concat!(
        r#"{"slots":[{"value":null,"version":0},{"value":null,"version":2},"#,
        r#"{"value":1,"version":1},{"value":0,"version":1}],"#,
        r#""rows":[{"name":"scout","hp":9,"target":{"idx":2,"version":1}},"#,
        r#"{"name":"archer","hp":9,"target":{"idx":1,"version":1}}]}"#,
    );
    const POSTCARD: &[u8] =
        b"\x04\0\0\0\x02\x01\x01\x01\x01\0\x01\x02\x05scout\x12\x01\x02\x01\x06archer\x12\x01\x01\x01";

    #[test]
    fn the_format_never_changes() {
        let (units, [fallen, archer, scout]) = skirmish();
        assert_eq!(serde_json::to_string(&units).unwrap(), JSON);
        assert_eq!(postcard::to_allocvec(&units).unwrap(), POSTCARD);
        let loaded: [SoaMap<Unit, UnitKey>; 2] =
            [serde_json::from_str(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()];
        for mut loaded in loaded {
            assert_eq!(loaded.as_slices(), units.as_slices());
            assert_eq!(*loaded.at(scout).target, Some(archer));
            loaded.insert(unit("recruit", None));
            assert!(loaded.get(fallen).is_none());
        }
    }

    #[test]
    fn a_damaged_save_is_an_error_that_names_the_cause() {
        let second_key = r#"{"value":1,"version":1}"#;
        for (from, to, cause) in [
            (second_key, r#"{"value":0,"version":1}"#, "two keys name row 0"),
            (second_key, r#"{"value":2,"version":1}"#, "a key names row 2, but it has 2 rows"),
            (second_key, r#"{"value":null,"version":2}"#, "it has 1 keys for 2 rows"),
            (second_key, r#"{"value":1,"version":2}"#, "inconsistent occupation"),
            (r#""rows""#, r#""row""#, "missing field `rows`"),
            (r#""name":"scout","#, "", "missing field `name`"),
        ] {
            let damaged = serde_json::from_str::<SoaMap<Unit, UnitKey>>(&JSON.replace(from, to));
            let message = damaged.unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        for len in 0..POSTCARD.len() {
            assert!(postcard::from_bytes::<SoaMap<Unit, UnitKey>>(&POSTCARD[..len]).is_err());
        }
    }
}
