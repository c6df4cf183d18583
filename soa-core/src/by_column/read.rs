//! Deserialises every column, checks them against each other, and only then builds the rows.
//!
//! A `prefix` is what comes before a column's name in an error, such as `pos.`.

use alloc::format;
use alloc::string::String;
use alloc::vec::{self, Vec};
use core::fmt::{self, Display, Formatter};
use core::iter;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

use super::buffers::{Buffered, BufferedField};
use super::names::Names;
use crate::checked::SoaVec;
use crate::row::derived::listing::{
    Defaulted, Elements, Leaf, ListOf, ListedRow, Listing, ListingOf, Nested, One, Retired,
};

/// How many rows a column has, unless it cannot tell: a retired column, or a struct of missing ones.
type Length = Option<usize>;

pub trait ReadRow<'de>: ListedRow {
    fn __read<D: Deserializer<'de>>(deserializer: D) -> Result<SoaVec<Self>, D::Error>;
}

impl<'de, T: ListedRow> ReadRow<'de> for T
where
    ListOf<T>: ReadList<'de>,
{
    fn __read<D: Deserializer<'de>>(deserializer: D) -> Result<SoaVec<T>, D::Error> {
        let mut columns = Default::default();
        let len = read_struct::<T, D>("", &mut columns, deserializer)?.unwrap_or_default();
        Ok(iter::repeat_with(|| Nested::<T>::next(&mut columns)).take(len).collect())
    }
}

fn read_struct<'de, T: ListedRow, D: Deserializer<'de>>(
    prefix: &str,
    columns: &mut <ListOf<T> as Buffered>::Buffers,
    input: D,
) -> Result<Length, D::Error>
where
    ListOf<T>: ReadList<'de>,
{
    let names = Names::of::<ListingOf<T>>(prefix);
    let visitor = ColumnsVisitor::<ListOf<T>> {
        names,
        columns,
        found: alloc::vec![None; names.written.len()],
        is_text: input.is_human_readable(),
    };
    input.deserialize_struct(ListingOf::<T>::CONTAINER, names.written, visitor)
}

struct ColumnsVisitor<'a, L: Buffered> {
    names: Names<'a>,
    columns: &'a mut L::Buffers,
    /// For each column that has been read, its length.
    found: Vec<Option<Length>>,
    is_text: bool,
}

impl<'de, L: ReadList<'de>> ColumnsVisitor<'_, L> {
    fn seed(&mut self, index: usize) -> ColumnSeed<'_, L> {
        let Names { prefix, written, .. } = self.names;
        ColumnSeed { prefix, name: written[index], index, columns: self.columns }
    }

    fn read_in_order<A: SeqAccess<'de>>(&mut self, mut input: A) -> Result<Length, A::Error> {
        for index in 0..self.found.len() {
            let Some(len) = input.next_element_seed(self.seed(index))? else { break };
            self.found[index] = Some(len);
        }
        self.common_length().map_err(Error::custom)
    }

    fn common_length(&self) -> Result<Length, String> {
        let Names { prefix, written, .. } = self.names;
        let is_missing = |&index: &usize| self.found[index].is_none() && !L::is_optional(index);
        if let Some(index) = (0..written.len()).find(is_missing) {
            return Err(format!("column `{prefix}{}` is missing", written[index]));
        }
        let lengths = self.found.iter().zip(written).filter_map(|(&len, name)| Some((len??, name)));
        match (lengths.clone().min_by_key(|it| it.0), lengths.max_by_key(|it| it.0)) {
            (Some((least, short)), Some((most, long))) if least < most => Err(format!(
                "column `{prefix}{short}` is short: its length is {least}, \
                 and that of `{prefix}{long}` is {most}"
            )),
            (None, _) if prefix.is_empty() => Err(format!(
                "every column is missing, so the rows cannot be counted: expected {}",
                self as &dyn serde::de::Expected
            )),
            (shortest, _) => Ok(shortest.map(|it| it.0)),
        }
    }
}

impl<'de, L: ReadList<'de>> Visitor<'de> for ColumnsVisitor<'_, L> {
    type Value = Length;

    fn expecting(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Names { prefix, written, .. } = self.names;
        out.write_str("a struct of columns:")?;
        written.iter().try_for_each(|name| write!(out, " `{prefix}{name}`"))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, input: A) -> Result<Length, A::Error> {
        // A format of text writes a struct with its names. But serde also calls a value text when it
        // has buffered it from a format without names, so a sequence of columns is still read.
        let suggests_rows = self.is_text && self.names.prefix.is_empty();
        let length = self.read_in_order(input);
        length.map_err(|error| if suggests_rows { stored_by_row(&error) } else { error })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut input: A) -> Result<Length, A::Error> {
        while let Some(known) = input.next_key_seed(self.names)? {
            match known {
                None => drop(input.next_value::<IgnoredAny>()?),
                Some(index) if self.found[index].is_some() => {
                    let (prefix, name) = (self.names.prefix, self.names.written[index]);
                    return Err(Error::custom(format_args!("column `{prefix}{name}` is repeated")));
                }
                Some(index) => self.found[index] = Some(input.next_value_seed(self.seed(index))?),
            }
        }
        self.common_length().map_err(Error::custom)
    }
}

fn stored_by_row<E: Error>(cause: &dyn Display) -> E {
    E::custom(format_args!(
        "found a sequence, as if stored by row, but `by_column` reads a struct of columns: \
         read rows without `by_column`. As columns, it fails with: {cause}"
    ))
}

/// Reads the column at `index` into its buffer.
pub struct ColumnSeed<'a, L: Buffered> {
    prefix: &'a str,
    name: &'static str,
    index: usize,
    columns: &'a mut L::Buffers,
}

impl<'de, L: ReadList<'de>> DeserializeSeed<'de> for ColumnSeed<'_, L> {
    type Value = Length;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Length, D::Error> {
        L::read(self, input)
    }
}

pub trait ReadList<'de>: Buffered {
    fn read<D: Deserializer<'de>>(seed: ColumnSeed<'_, Self>, input: D)
    -> Result<Length, D::Error>;
}

impl<'de, A: ReadList<'de>, B: ReadList<'de>> ReadList<'de> for (A, B) {
    fn read<D: Deserializer<'de>>(
        seed: ColumnSeed<'_, Self>,
        input: D,
    ) -> Result<Length, D::Error> {
        let ColumnSeed { prefix, name, index, columns: (left, right) } = seed;
        match index.checked_sub(A::LEN) {
            None => A::read(ColumnSeed { prefix, name, index, columns: left }, input),
            Some(index) => B::read(ColumnSeed { prefix, name, index, columns: right }, input),
        }
    }
}

impl<'de, K: ReadField<'de>> ReadList<'de> for One<K> {
    fn read<D: Deserializer<'de>>(
        seed: ColumnSeed<'_, Self>,
        input: D,
    ) -> Result<Length, D::Error> {
        K::read(&format!("{}{}.", seed.prefix, seed.name), seed.columns, input)
    }
}

pub trait ReadField<'de>: BufferedField {
    /// `prefix` is for the columns inside this one.
    fn read<D: Deserializer<'de>>(
        prefix: &str,
        buffer: &mut Self::Buffer,
        input: D,
    ) -> Result<Length, D::Error>;
}

/// serde's impl for `Vec` is what limits the memory that a claimed length reserves.
fn read_values<'de, F: Deserialize<'de>, D: Deserializer<'de>>(
    buffer: &mut vec::IntoIter<F>,
    input: D,
) -> Result<Length, D::Error> {
    *buffer = Vec::deserialize(input)?.into_iter();
    Ok(Some(buffer.len()))
}

impl<'de, F: Deserialize<'de>> ReadField<'de> for Leaf<F> {
    fn read<D: Deserializer<'de>>(
        _: &str,
        buffer: &mut Self::Buffer,
        input: D,
    ) -> Result<Length, D::Error> {
        read_values(buffer, input)
    }
}

impl<'de, F, const N: usize> ReadField<'de> for Elements<F, N>
where
    [F; N]: Deserialize<'de>,
{
    fn read<D: Deserializer<'de>>(
        _: &str,
        buffer: &mut Self::Buffer,
        input: D,
    ) -> Result<Length, D::Error> {
        read_values(buffer, input)
    }
}

impl<'de, R: ListedRow> ReadField<'de> for Nested<R>
where
    ListOf<R>: ReadList<'de>,
{
    fn read<D: Deserializer<'de>>(
        prefix: &str,
        buffer: &mut Self::Buffer,
        input: D,
    ) -> Result<Length, D::Error> {
        read_struct::<R, D>(prefix, buffer, input)
    }
}

impl<'de, K: ReadField<'de>> ReadField<'de> for Defaulted<K> {
    fn read<D: Deserializer<'de>>(
        prefix: &str,
        buffer: &mut Self::Buffer,
        input: D,
    ) -> Result<Length, D::Error> {
        K::read(prefix, buffer.get_or_insert_default(), input)
    }
}

impl<'de, K: ReadField<'de>> ReadField<'de> for Retired<K> {
    fn read<D: Deserializer<'de>>(prefix: &str, (): &mut (), input: D) -> Result<Length, D::Error> {
        K::read(prefix, &mut Default::default(), input).map(|_| None)
    }
}
