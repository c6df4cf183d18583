//! An enum without data, as the names of its variants.

use std::collections::HashMap;

use arrow::array::ArrayRef;
use soa_core::__private::listing::{AsVariant, Variants};

use super::shaped::Shape;
use super::{Form, read_without_nulls, text};
use crate::fault::Fault;
use crate::finder::loosely_equal;

impl<E: Variants> Shape<E> for AsVariant {
    const FORM: Form = Form::SINGLE;

    fn collect<'a>(values: impl Iterator<Item = Option<&'a E>> + Clone) -> ArrayRef
    where
        E: 'a,
    {
        text::collect_text(values.map(|value| Some(E::NAMES[value?.__place()][0])))
    }

    fn read(array: &ArrayRef) -> Result<Vec<E>, Fault> {
        let places = read_without_nulls(array, |array| {
            let written = Vec::from_iter(E::NAMES.iter().map(|names| format!("{:?}", names[0])));
            let needed = format!("one of {}", written.join(", "));
            let mut seen = HashMap::<String, Option<usize>>::new();
            text::parse(array, &needed, |name| match seen.get(name) {
                Some(&place) => place,
                None => *seen.entry(name.to_owned()).or_insert(place_of(name, E::NAMES)),
            })
        })?;
        Ok(places
            .into_iter()
            .map(|place| E::__at(place).expect("each name has a variant"))
            .collect())
    }
}

/// A variant's name is matched as a column's is.
fn place_of(name: &str, variants: &[&[&str]]) -> Option<usize> {
    variants.iter().position(|names| names.contains(&name)).or_else(|| {
        let mut loose = (0..variants.len())
            .filter(|&place| variants[place].iter().any(|it| loosely_equal(it, name)));
        loose.next().filter(|_| loose.next().is_none())
    })
}
