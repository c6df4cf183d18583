//! Finds which bytes of each cache line a loop uses, from the addresses of the fields that it uses.

use std::collections::{BTreeMap, BTreeSet};

use crate::results::CacheLines;

const LINE_BYTES: usize =
    if cfg!(all(target_arch = "aarch64", target_vendor = "apple")) { 128 } else { 64 };
pub(crate) const USED: char = '#';
const UNUSED: char = '.';
/// One line of a column of `f32`.
const DRAWN_ITEMS: usize = LINE_BYTES / size_of::<f32>();
/// Enough that the partly used lines at the sample's ends hardly count.
const SAMPLED_ITEMS: usize = 4096;

pub(crate) fn address(field: &f32) -> usize {
    std::ptr::from_ref(field).addr()
}

/// `items` gives, in the loop's order, the addresses of the `f32` fields that it uses in each item.
pub(crate) fn survey<const FIELDS: usize>(
    items: impl Iterator<Item = [usize; FIELDS]>,
) -> CacheLines {
    let sample = Vec::from_iter(items.take(SAMPLED_ITEMS));
    let mut lines: BTreeMap<usize, [char; LINE_BYTES]> = BTreeMap::new();
    for &field in sample.as_flattened() {
        let line = lines.entry(field / LINE_BYTES).or_insert([UNUSED; LINE_BYTES]);
        line[field % LINE_BYTES..][..size_of::<f32>()].fill(USED);
    }
    let drawn = &sample[..sample.len().min(DRAWN_ITEMS)];
    let drawn_lines = BTreeSet::from_iter(drawn.as_flattened().iter().map(|it| it / LINE_BYTES));
    CacheLines {
        items: drawn.len(),
        lines: drawn_lines.iter().map(|line| String::from_iter(lines[line])).collect(),
        used_bytes: (FIELDS * size_of::<f32>()) as f64,
        fetched_bytes: (lines.len() * LINE_BYTES) as f64 / sample.len() as f64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn structs_waste_their_other_fields_and_columns_waste_nothing() {
        let structs = survey((0..).map(|item| [item * 32, item * 32 + 8]));
        assert_eq!((structs.used_bytes, structs.fetched_bytes), (8.0, 32.0));
        assert_eq!(
            structs.lines,
            vec!["####....####....................".repeat(LINE_BYTES / 32); 8]
        );

        let columns = survey((0..).map(|item| [item * 4, (1 << 20) + item * 4]));
        assert_eq!((columns.used_bytes, columns.fetched_bytes), (8.0, 8.0));
        assert_eq!(columns.lines, vec!["#".repeat(LINE_BYTES); 2]);
    }
}
