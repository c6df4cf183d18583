//! Finds a field's column by its name.

use std::iter;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, StructArray};
use arrow::buffer::{BooleanBuffer, NullBuffer};
use arrow::datatypes::Field;

use crate::fault::Fault;
use crate::values::{Form, options, unpacked};

/// Whether two names are the same but for letter case and what surrounds them. A CSV file's
/// byte-order mark may end up in its first name.
pub(crate) fn loosely_equal(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let trimmed = name.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
        trimmed.chars().flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// The columns of a batch or a struct. Each fills at most one field.
pub struct Finder<'a> {
    columns: &'a StructArray,
    /// The name of every field. A column with exactly such a name is no other field's.
    reserved: Vec<&'a str>,
    ignored: Vec<&'static str>,
    used: Vec<bool>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(
        columns: &'a StructArray,
        reserved: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            columns,
            reserved: Vec::from_iter(reserved),
            ignored: Vec::new(),
            used: vec![false; columns.num_columns()],
        }
    }

    pub(crate) fn rows(&self) -> usize {
        self.columns.len()
    }

    fn names(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.columns.fields().iter().map(|field| field.name().as_str()).enumerate()
    }

    /// Lets the columns of a field that is not read count as known.
    pub(crate) fn ignore(&mut self, names: &[&'static str]) {
        self.ignored.extend(names);
    }

    pub(crate) fn first_unknown(&self) -> Option<&'a str> {
        let is_ignored = |found| {
            let is_of = |name: &&str| {
                loosely_equal(found, name) || part_of(found, name, loosely_equal).is_some()
            };
            self.ignored.iter().any(is_of)
        };
        self.names().find(|&(place, found)| !self.used[place] && !is_ignored(found)).map(|it| it.1)
    }

    /// Reads the column of a field that must have one.
    pub(crate) fn read<T>(
        &mut self,
        name: &str,
        form: Form,
        read: impl FnOnce(&ArrayRef) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.read_if_there(name, &[], form, read)?.ok_or_else(|| Fault::missing(name))
    }

    pub(crate) fn read_if_there<T>(
        &mut self,
        name: &str,
        aliases: &[&str],
        form: Form,
        read: impl FnOnce(&ArrayRef) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        let column = self.find(name, aliases, form);
        column.and_then(|it| it.as_ref().map(read).transpose()).map_err(|it| it.in_column(name))
    }

    fn find(
        &mut self,
        name: &str,
        aliases: &[&str],
        form: Form,
    ) -> Result<Option<ArrayRef>, Fault> {
        for is_exact in [true, false] {
            for &name in iter::once(&name).chain(aliases) {
                if let Some(column) = self.whole(name, is_exact)? {
                    return Ok(Some(column));
                }
                if let Some(parts) = self.parts(name, is_exact, form)? {
                    return Ok(Some(parts));
                }
            }
        }
        Ok(None)
    }

    fn whole(&mut self, name: &str, is_exact: bool) -> Result<Option<ArrayRef>, Fault> {
        let mut matches = self.names().filter(|&(_, found)| match is_exact {
            true => found == name,
            false => loosely_equal(found, name) && !self.reserved.contains(&found),
        });
        match (matches.next(), matches.next()) {
            (None, _) => Ok(None),
            (Some((place, _)), None) => self.take(place).map(Some),
            _ if is_exact => Err(Fault::bad_column("is repeated")),
            (Some((_, a)), Some((_, b))) => {
                Err(Fault::bad_column(format_args!("is ambiguous: `{a}` and `{b}` both match it")))
            }
        }
    }

    /// Gathers columns such as `pos.x` and `pos.y` into the struct `pos`.
    fn parts(
        &mut self,
        name: &str,
        needs_exact: bool,
        form: Form,
    ) -> Result<Option<ArrayRef>, Fault> {
        if !form.has_parts {
            return Ok(None);
        }
        let found = self.names().filter_map(|(place, found)| {
            let part = part_of(found, name, loosely_equal)?;
            let is_exact = part_of(found, name, str::eq).is_some();
            let is_of_another = |&other: &&str| {
                found == other || !is_exact && part_of(found, other, str::eq).is_some()
            };
            (!self.reserved.iter().any(is_of_another)).then_some((place, part, is_exact))
        });
        let found = Vec::from_iter(found);
        let exact = Vec::from_iter(found.iter().filter(|it| it.2).map(|it| it.1));
        if found.is_empty() || needs_exact && exact.is_empty() {
            return Ok(None);
        }
        let (mut fields, mut arrays) = (Vec::new(), Vec::new());
        for (place, part, _) in found.into_iter().filter(|it| it.2 || !exact.contains(&it.1)) {
            let array = self.take(place)?;
            fields.push(Field::new(part, array.data_type().clone(), true));
            arrays.push(array);
        }
        let nulls = if form.nullable { Some(rows_with_a_value(&arrays)?) } else { None };
        Ok(Some(Arc::new(StructArray::try_new(fields.into(), arrays, nulls)?)))
    }

    fn take(&mut self, place: usize) -> Result<ArrayRef, Fault> {
        if std::mem::replace(&mut self.used[place], true) {
            let name = self.columns.fields()[place].name();
            return Err(Fault::bad_column(format_args!(
                "is ambiguous: `{name}` matches another field too"
            )));
        }
        Ok(Arc::clone(self.columns.column(place)))
    }
}

/// The `x` of the column `pos.x`, if the name is `pos`.
fn part_of<'a>(column: &'a str, name: &str, equal: fn(&str, &str) -> bool) -> Option<&'a str> {
    let mut dots = column.match_indices('.').map(|(place, _)| place);
    dots.find(|&dot| equal(&column[..dot], name)).map(|dot| &column[dot + 1..])
}

/// Loose columns have no null for their struct as a whole, so it is null where all of them are.
fn rows_with_a_value(parts: &[ArrayRef]) -> Result<NullBuffer, Fault> {
    let mut any = BooleanBuffer::new_unset(parts[0].len());
    for part in parts {
        any = &any | &options::present(&unpacked(part)?, Form::SINGLE);
    }
    Ok(any.into())
}
