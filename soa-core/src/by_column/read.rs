//! Deserialises every column, checks them against each other, and only then builds the rows.
//!
//! A `prefix` is what comes before a column's name in an error, such as `pos.`.

use alloc::format;
use alloc::string::String;
use alloc::vec::{self, Vec};
use core::fmt::{self, Formatter};
use core::iter;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

use crate::row::listing::{
    Elements, Field, FieldList, Leaf, ListOf, ListedRow, Listing, ListingOf, Nested, One,
};

pub trait ReadRow<'de>: ListedRow {
    fn __read<C: FromIterator<Self>, D: Deserializer<'de>>(
        prefix: &str,
        deserializer: D,
    ) -> Result<C, D::Error>;
}

impl<'de, T: ListedRow> ReadRow<'de> for T
where
    ListOf<T>: ReadList<'de>,
{
    fn __read<C: FromIterator<Self>, D: Deserializer<'de>>(
        prefix: &str,
        deserializer: D,
    ) -> Result<C, D::Error> {
        let names = ListingOf::<T>::NAMES;
        let mut columns = Default::default();
        let mut lengths = alloc::vec![None; names.len()];
        let visitor = ColumnsVisitor::<ListOf<T>> {
            prefix,
            names,
            columns: &mut columns,
            lengths: &mut lengths,
        };
        deserializer.deserialize_struct(ListingOf::<T>::CONTAINER, names, visitor)?;
        let len = common_length(prefix, names, &lengths).map_err(Error::custom)?;
        let row = || ListingOf::<T>::build(ListOf::<T>::next(&mut columns));
        Ok(iter::repeat_with(row).take(len).collect())
    }
}

fn common_length(prefix: &str, names: &[&str], lengths: &[Option<usize>]) -> Result<usize, String> {
    let columns = || lengths.iter().copied().zip(names);
    match (columns().min_by_key(|it| it.0), columns().max_by_key(|it| it.0)) {
        (Some((None, name)), _) => Err(format!("column `{prefix}{name}` is missing")),
        (Some((Some(least), short)), Some((Some(most), long))) if least < most => Err(format!(
            "column `{prefix}{short}` is short: its length is {least}, \
             and that of `{prefix}{long}` is {most}"
        )),
        (shortest, _) => Ok(shortest.and_then(|it| it.0).unwrap_or(0)),
    }
}

struct ColumnsVisitor<'a, L: Buffered> {
    prefix: &'a str,
    names: &'static [&'static str],
    columns: &'a mut L::Buffers,
    lengths: &'a mut [Option<usize>],
}

impl<L: Buffered> ColumnsVisitor<'_, L> {
    fn seed(&mut self, index: usize) -> ColumnSeed<'_, L> {
        ColumnSeed { prefix: self.prefix, name: self.names[index], index, columns: self.columns }
    }
}

impl<'de, L: ReadList<'de>> Visitor<'de> for ColumnsVisitor<'_, L> {
    type Value = ();

    fn expecting(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { prefix, names, .. } = self;
        out.write_str("a struct of columns:")?;
        names.iter().try_for_each(|name| write!(out, " `{prefix}{name}`"))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut input: A) -> Result<(), A::Error> {
        for index in 0..self.names.len() {
            let Some(len) = input.next_element_seed(self.seed(index))? else { break };
            self.lengths[index] = Some(len);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut input: A) -> Result<(), A::Error> {
        while let Some(known) = input.next_key_seed(NameSeed(self.names))? {
            match known {
                None => drop(input.next_value::<IgnoredAny>()?),
                Some(index) if self.lengths[index].is_some() => {
                    let (prefix, name) = (self.prefix, self.names[index]);
                    return Err(Error::custom(format_args!("column `{prefix}{name}` is repeated")));
                }
                Some(index) => self.lengths[index] = Some(input.next_value_seed(self.seed(index))?),
            }
        }
        Ok(())
    }
}

/// Reads a column's name, in any form that serde's derive takes, and gives its index if it is known.
struct NameSeed(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for NameSeed {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl Visitor<'_> for NameSeed {
    type Value = Option<usize>;

    fn expecting(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("the name of a column")
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        Ok(usize::try_from(index).ok().filter(|&index| index < self.0.len()))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        self.visit_bytes(name.as_bytes())
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(self.0.iter().position(|known| known.as_bytes() == name))
    }
}

/// Reads the column at `index` into its buffer, and gives its length.
pub struct ColumnSeed<'a, L: Buffered> {
    prefix: &'a str,
    name: &'static str,
    index: usize,
    columns: &'a mut L::Buffers,
}

impl<'de, L: ReadList<'de>> DeserializeSeed<'de> for ColumnSeed<'_, L> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<usize, D::Error> {
        L::read(self, input)
    }
}

pub trait Buffered: FieldList + Sized {
    type Buffers: Default;

    /// Panics if a buffer is empty.
    fn next(columns: &mut Self::Buffers) -> Self::Values;
}

impl<A: Buffered, B: Buffered> Buffered for (A, B) {
    type Buffers = (A::Buffers, B::Buffers);

    fn next((left, right): &mut Self::Buffers) -> Self::Values {
        (A::next(left), B::next(right))
    }
}

impl<K: Field> Buffered for One<K> {
    type Buffers = vec::IntoIter<K::Value>;

    fn next(column: &mut Self::Buffers) -> K::Value {
        column.next().expect("the lengths were checked")
    }
}

pub trait ReadList<'de>: Buffered {
    fn read<D: Deserializer<'de>>(seed: ColumnSeed<'_, Self>, input: D) -> Result<usize, D::Error>;
}

impl<'de, A: ReadList<'de>, B: ReadList<'de>> ReadList<'de> for (A, B) {
    fn read<D: Deserializer<'de>>(seed: ColumnSeed<'_, Self>, input: D) -> Result<usize, D::Error> {
        let ColumnSeed { prefix, name, index, columns: (left, right) } = seed;
        match index.checked_sub(A::LEN) {
            None => A::read(ColumnSeed { prefix, name, index, columns: left }, input),
            Some(index) => B::read(ColumnSeed { prefix, name, index, columns: right }, input),
        }
    }
}

impl<'de, K: ReadField<'de>> ReadList<'de> for One<K> {
    fn read<D: Deserializer<'de>>(seed: ColumnSeed<'_, Self>, input: D) -> Result<usize, D::Error> {
        *seed.columns = K::read(seed.prefix, seed.name, input)?.into_iter();
        Ok(seed.columns.len())
    }
}

/// serde's impl for `Vec` is what limits the memory that a claimed length reserves.
pub trait ReadField<'de>: Field {
    fn read<D: Deserializer<'de>>(
        prefix: &str,
        name: &str,
        input: D,
    ) -> Result<Vec<Self::Value>, D::Error>;
}

impl<'de, F: Deserialize<'de>> ReadField<'de> for Leaf<F> {
    fn read<D: Deserializer<'de>>(_: &str, _: &str, input: D) -> Result<Vec<F>, D::Error> {
        Vec::deserialize(input)
    }
}

impl<'de, F, const N: usize> ReadField<'de> for Elements<F, N>
where
    [F; N]: Deserialize<'de>,
{
    fn read<D: Deserializer<'de>>(_: &str, _: &str, input: D) -> Result<Vec<[F; N]>, D::Error> {
        Vec::deserialize(input)
    }
}

impl<'de, R: ReadRow<'de>> ReadField<'de> for Nested<R> {
    fn read<D: Deserializer<'de>>(prefix: &str, name: &str, input: D) -> Result<Vec<R>, D::Error> {
        R::__read(&format!("{prefix}{name}."), input)
    }
}
