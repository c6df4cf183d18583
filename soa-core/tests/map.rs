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

#[test]
fn equality_is_by_key_in_any_order() {
    let ((mut units, [_, archer, _]), (same, _)) = (skirmish(), skirmish());
    units.sort_by_key(|unit| unit.name.clone());
    assert!(units == same && units.keys_as_slice() != same.keys_as_slice());
    *units.at_mut(archer).hp = 1;
    assert_ne!(units, same);
    units.remove(archer);
    assert_ne!(units, same);
    units.insert(same.at(archer).to_row());
    assert_ne!(units, same);
}

#[test]
fn shrinking_keeps_stale_keys_stale() {
    let (mut units, [.., scout]) = skirmish();
    units.reserve(10_000);
    units.remove(scout);
    let mut unshrunk = units.clone();
    units.shrink_to_fit();
    assert!(units.capacity() < 100);
    assert_eq!(units.insert(unit("", None)), unshrunk.insert(unit("", None)));
    assert!(units == unshrunk && !units.contains_key(scout));
}

#[test]
fn a_rebuilt_map_revives_no_stale_key() {
    let (mut units, [fallen, _, scout]) = skirmish();
    units.remove(scout);
    let mut stale = vec![fallen, scout];
    for _ in 0..3 {
        let (keys, rows) = units.clone().into_iter().unzip();
        let mut rebuilt = SoaMap::from_keys_and_rows(keys, rows).unwrap();
        assert_eq!(rebuilt, units);
        #[cfg(feature = "serde")]
        {
            rebuilt = postcard::from_bytes(&postcard::to_allocvec(&rebuilt).unwrap()).unwrap();
        }
        let added = [(); 4].map(|()| rebuilt.insert(unit("", None)));
        assert!(stale.iter().all(|&key| !rebuilt.contains_key(key)));
        assert!(added[1..].iter().all(|&key| rebuilt.remove(key).is_some()));
        stale.extend(&added[1..]);
        units = rebuilt;
    }
}

#[test]
fn keys_that_no_map_could_hold_are_refused() {
    let (_, [first, second, _]) = skirmish();
    let key = |bits| UnitKey::from(slotmap::KeyData::from_ffi(bits));
    for (keys, cause) in [
        (vec![first], "there are 1 keys for 2 rows"),
        (vec![second, second], "the keys of rows 0 and 1 have the same slot"),
        (vec![first, key(3 << 32 | 1)], "the keys of rows 0 and 1 have the same slot"),
        (vec![first, UnitKey::default()], "the key of row 1 is null"),
        (vec![key(0), first], "the key of row 0 is null, or came from no map"),
    ] {
        let error = SoaMap::from_keys_and_rows(keys, soa_vec![unit("", None); 2]).unwrap_err();
        assert!(error.to_string().starts_with(cause), "{error}");
    }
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

    #[derive(Soa, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Tile(u8);

    /// A map in the middle of other data.
    type Level = (u8, SoaMap<Tile>, u8);

    /// Slots 1 and 4 are free, in that order, and slot 3 is detached.
    fn level() -> (Level, [slotmap::DefaultKey; 5]) {
        let mut tiles = SoaMap::new();
        let keys = [0, 1, 2, 3, 4].map(|n| tiles.insert(Tile(n)));
        tiles.remove(keys[3]);
        tiles.remove(keys[0]);
        tiles.detach(keys[2]);
        ((7, tiles, 9), keys)
    }

    const LEVEL_JSON: &str = concat!(
        r#"[7,{"slots":[{"value":1,"version":0},{"value":4,"version":2},{"value":1,"version":1},"#,
        r#"{"value":4294967295,"version":2},{"value":0,"version":2},{"value":0,"version":1}],"#,
        r#""rows":[4,1]},9]"#,
    );
    const LEVEL_POSTCARD: &[u8] = &[
        7, 6, 1, 1, 0, 1, 4, 2, 1, 1, 1, 1, 255, 255, 255, 255, 15, 2, 1, 0, 2, 1, 0, 1, 2, 4, 1, 9,
    ];

    #[test]
    fn free_and_detached_slots_are_saved() {
        let (level, keys) = level();
        assert_eq!(serde_json::to_string(&level).unwrap(), LEVEL_JSON);
        assert_eq!(postcard::to_allocvec(&level).unwrap(), LEVEL_POSTCARD);
        let loaded: [Level; 2] = [
            serde_json::from_str(LEVEL_JSON).unwrap(),
            postcard::from_bytes(LEVEL_POSTCARD).unwrap(),
        ];
        for (_, mut loaded, _) in loaded {
            let mut live = level.1.clone();
            (5..9).for_each(|n| assert_eq!(loaded.insert(Tile(n)), live.insert(Tile(n))));
            loaded.reattach(keys[2], Tile(2));
            assert_eq!(*loaded.at(keys[2]).0, 2);
        }
    }

    #[test]
    fn a_save_of_0_1_opens() {
        let json = concat!(
            r#"[7,{"slots":[{"value":null,"version":0},{"value":null,"version":2},"#,
            r#"{"value":1,"version":1},{"value":null,"version":2},{"value":null,"version":2},"#,
            r#"{"value":0,"version":1}],"rows":[4,1]},9]"#,
        );
        let bytes = [7, 6, 0, 0, 0, 2, 1, 1, 1, 0, 2, 0, 2, 1, 0, 1, 2, 4, 1, 9];
        let loaded: [Level; 2] =
            [serde_json::from_str(json).unwrap(), postcard::from_bytes(&bytes).unwrap()];
        for (before, mut tiles, after) in loaded {
            assert_eq!((before, tiles.as_slices(), after), (7, level().0.1.as_slices(), 9));
            // These are the keys that 0.1 gave after a reload.
            let next =
                [(); 4].map(|()| format!("{:?}", slotmap::Key::data(&tiles.insert(Tile(0)))));
            assert_eq!(next, ["4v3", "3v3", "1v3", "6v1"]);
        }
    }

    #[test]
    fn a_damaged_save_is_an_error_that_names_the_cause() {
        let (head, key) = (r#"{"value":1,"version":0}"#, r#"{"value":1,"version":1}"#);
        let last_free = r#"{"value":0,"version":2}"#;
        for (from, to, cause) in [
            (key, r#"{"value":0,"version":1}"#, "two keys name row 0"),
            (key, r#"{"value":2,"version":1}"#, "a key names row 2, but it has 2 rows"),
            (key, r#"{"value":null,"version":2}"#, "it has 1 keys for 2 rows"),
            (key, r#"{"value":null,"version":1}"#, "slot 2 has a key, but names no row"),
            (head, key, "its first slot is missing or has a key"),
            (head, r#"{"value":2,"version":0}"#, "has slot 2, which is not free"),
            (head, r#"{"value":3,"version":0}"#, "has slot 3, which is not free"),
            (head, r#"{"value":4294967295,"version":0}"#, "has slot 4294967295, which is not"),
            (head, r#"{"value":4,"version":0}"#, "list of free slots has only 1 of the 2"),
            (last_free, r#"{"value":1,"version":2}"#, "list of free slots has slot 1 twice"),
            (r#""slots":["#, r#""slots":[],"other":["#, "its first slot is missing"),
            (r#""rows""#, r#""row""#, "missing field `rows`"),
        ] {
            let damaged = serde_json::from_str::<Level>(&LEVEL_JSON.replace(from, to));
            let message = damaged.unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        for len in 0..LEVEL_POSTCARD.len() {
            assert!(postcard::from_bytes::<Level>(&LEVEL_POSTCARD[..len]).is_err());
        }
    }
}
