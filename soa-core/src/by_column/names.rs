//! Finds the column that a stored name stands for.

use alloc::string::String;
use core::fmt::{self, Formatter};

use serde::de::{DeserializeSeed, Deserializer, Error, Visitor};

use crate::row::derived::listing::Listing;

/// Reads a column's name, in any form that serde's derive takes, and gives its index if it is known.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    /// What comes before a column's name in an error, such as `pos.`.
    pub(super) prefix: &'a str,
    pub(super) written: &'static [&'static str],
    aliases: &'static [&'static [&'static str]],
    only_ignores: Option<&'static [&'static str]>,
}

impl<'a> Names<'a> {
    pub(super) fn of<L: Listing>(prefix: &'a str) -> Self {
        Self { prefix, written: L::NAMES, aliases: L::ALIASES, only_ignores: L::ONLY_IGNORES }
    }

    fn unknown<E: Error>(self, name: &str) -> Result<Option<usize>, E> {
        match self.only_ignores {
            Some(skipped) if !skipped.contains(&name) => Err(E::custom(format_args!(
                "column `{}{name}` is unknown, and the row has `deny_unknown_fields`",
                self.prefix
            ))),
            _ => Ok(None),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Names<'_> {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Names<'_> {
    type Value = Option<usize>;

    fn expecting(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("the name of a column")
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        match usize::try_from(index) {
            Ok(index) if index < self.written.len() => Ok(Some(index)),
            _ => self.unknown(&alloc::format!("{index}")),
        }
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        let mut known = self.written.iter().zip(self.aliases);
        match known.position(|(&written, aliases)| written == name || aliases.contains(&name)) {
            None => self.unknown(name),
            index => Ok(index),
        }
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }
}
