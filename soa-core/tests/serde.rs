//! The `serde` feature: the bytes of `Vec<T>`, both ways.
#![cfg(feature = "serde")]

use serde::{Deserialize, Serialize};
use soa_core::prelude::*;

#[derive(Soa, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Place(f32, f32);

#[derive(Soa, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[soa(derive(Clone))]
struct Saved {
    #[soa(flatten)]
    place: Place,
    #[serde(rename = "name")]
    #[soa(cold)]
    label: String,
    #[serde(skip)]
    cache: u32,
}

fn saved(cache: u32) -> Vec<Saved> {
    let row = |x, label: &str| Saved { place: Place(x, 2.0), label: label.into(), cache };
    vec![row(0.5, "a"), row(1.0, "")]
}

/// Stored output has to open in every later release, so these never change.
const JSON: &str = r#"[{"place":[0.5,2.0],"name":"a"},{"place":[1.0,2.0],"name":""}]"#;
const BINARY: &[u8] = &[2, 0, 0, 0, 63, 0, 0, 0, 64, 1, b'a', 0, 0, 128, 63, 0, 0, 0, 64, 0];

#[test]
fn json_is_that_of_vec() {
    let mut rows = SoaVec::from(saved(7));
    assert_eq!(serde_json::to_string(&saved(7)).unwrap(), JSON);
    assert_eq!(serde_json::to_string(&rows).unwrap(), JSON);
    assert_eq!(serde_json::to_string(&rows.as_mut_slice()).unwrap(), JSON);
    assert_eq!(serde_json::from_str::<SoaVec<Saved>>(JSON).unwrap(), saved(0));
}

#[test]
fn binary_is_that_of_vec() {
    assert_eq!(postcard::to_allocvec(&saved(7)).unwrap(), BINARY);
    assert_eq!(postcard::to_allocvec(&SoaVec::from(saved(7)).as_slice()).unwrap(), BINARY);
    assert_eq!(postcard::from_bytes::<SoaVec<Saved>>(BINARY).unwrap(), saved(0));
}

#[test]
fn bad_input_gets_the_error_of_vec() {
    for text in ["{}", r#"[{"place":[0.5,2.0],"name":"a"},{"place":3}]"#] {
        let ours = serde_json::from_str::<SoaVec<Saved>>(text).unwrap_err();
        assert_eq!(
            ours.to_string(),
            serde_json::from_str::<Vec<Saved>>(text).unwrap_err().to_string()
        );
    }
}

#[test]
fn a_length_prefix_in_the_billions_allocates_little() {
    use serde::de::value::{Error, SeqAccessDeserializer};
    use serde::de::{DeserializeSeed, SeqAccess};

    /// Postcard would hide such a hint, so the claim comes straight from a sequence.
    struct Boastful;

    impl<'de> SeqAccess<'de> for Boastful {
        type Error = Error;

        fn next_element_seed<S: DeserializeSeed<'de>>(
            &mut self,
            _: S,
        ) -> Result<Option<S::Value>, Error> {
            Ok(None)
        }

        fn size_hint(&self) -> Option<usize> {
            Some(4_000_000_000)
        }
    }

    let rows = SoaVec::<Saved>::deserialize(SeqAccessDeserializer::new(Boastful)).unwrap();
    assert!(rows.is_empty() && rows.capacity() * size_of::<Saved>() < 2 << 20);
    let prefix = postcard::to_allocvec(&4_000_000_000_u32).unwrap();
    assert!(postcard::from_bytes::<SoaVec<Saved>>(&prefix).is_err());
}
