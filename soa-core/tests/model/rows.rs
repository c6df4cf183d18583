//! The row types under test. Every field of a row is made from one key, so a torn row shows.

use soa_core::{Mut, Ref, RowMut, RowRef, Soa, SoaClone, SoaVec};

use crate::support::tracked::{Tracked, tick};

pub(crate) trait Specimen: Soa + Sized + 'static {
    /// How many `Tracked` one row holds.
    const TRACKED: usize;

    fn new(key: u32) -> Self;

    /// The key that all the fields agree on.
    fn key(row: Ref<'_, Self>) -> u32;

    /// What `key` gives for a row that was made from `key`.
    fn stored(key: u32) -> u32 {
        key
    }

    /// Checks the columns against the keys, and their alignment.
    fn check_columns(_rows: &SoaVec<Self>, _keys: &[u32]) {}

    fn key_mut(row: &Mut<'_, Self>) -> u32 {
        Self::key(row.as_ref())
    }

    fn into_key(self) -> u32 {
        Self::key(SoaVec::from([self]).at(0).reborrow())
    }
}

pub(crate) trait Cloned: Specimen + SoaClone + Clone + PartialEq {}

impl<T: Specimen + SoaClone + Clone + PartialEq> Cloned for T {}

#[derive(Soa, Clone, Copy, PartialEq)]
pub(crate) struct Plain {
    byte: u8,
    key: u32,
    short: u16,
    long: u64,
    odd: [u8; 3],
    triple: [u32; 3],
    padded: (u8, u16),
    large: [u32; 11],
}

impl Specimen for Plain {
    const TRACKED: usize = 0;

    fn new(key: u32) -> Self {
        let (byte, short, long) = (key as u8, key as u16, u64::from(key) * 0x1_0000_0001);
        let (odd, triple, padded, large) = ([byte; 3], [key; 3], (byte, short), [key; 11]);
        Self { byte, key, short, long, odd, triple, padded, large }
    }

    fn key(row: PlainRef<'_>) -> u32 {
        assert!(row.to_row() == Self::new(*row.key), "a torn row");
        *row.key
    }

    fn check_columns(rows: &SoaVec<Self>, keys: &[u32]) {
        assert_eq!(rows.columns().key, keys);
        assert!(rows.columns().long.as_ptr().is_aligned());
    }
}

#[derive(Soa, Clone, PartialEq)]
#[soa(derive(Clone))]
pub(crate) struct Owning {
    first: Tracked,
    key: u32,
    second: Tracked,
}

impl Specimen for Owning {
    const TRACKED: usize = 2;

    fn new(key: u32) -> Self {
        Self { first: Tracked::new(key), key, second: Tracked::new(key) }
    }

    fn key(row: OwningRef<'_>) -> u32 {
        assert_eq!([row.first.get(), row.second.get()], [*row.key; 2], "a torn row");
        *row.key
    }
}

#[derive(Soa, Clone, PartialEq)]
#[soa(derive(Clone, PartialEq))]
pub(crate) struct Inner(u16, #[soa(cold)] Tracked, #[soa(group = "a")] u32);

#[derive(Soa, Clone, PartialEq)]
#[soa(derive(Clone, PartialEq))]
pub(crate) struct Mixed {
    #[soa(group = "a")]
    byte: u8,
    #[soa(cold)]
    cold_byte: u8,
    #[soa(flatten)]
    inner: Inner,
    key: u32,
    #[soa(group = "a")]
    grouped: Tracked,
    #[soa(cold)]
    notes: [u32; 9],
    #[soa(group = "b")]
    nothing: (),
}

impl Specimen for Mixed {
    const TRACKED: usize = 2;

    fn new(key: u32) -> Self {
        let (inner, grouped) = (Inner(key as u16, Tracked::new(key), key), Tracked::new(key));
        Self {
            byte: key as u8,
            cold_byte: key as u8,
            inner,
            key,
            grouped,
            notes: [key; 9],
            nothing: (),
        }
    }

    fn key(row: MixedRef<'_>) -> u32 {
        let key = *row.key;
        let found = (*row.byte, *row.cold_byte, *row.inner.0, *row.notes);
        assert_eq!(found, (key as u8, key as u8, key as u16, [key; 9]), "a torn row");
        assert_eq!([row.inner.1.get(), *row.inner.2, row.grouped.get()], [key; 3], "a torn row");
        key
    }

    fn check_columns(rows: &SoaVec<Self>, keys: &[u32]) {
        let columns = rows.columns();
        assert!(columns.inner.2.iter().eq(keys));
        assert!(columns.notes.iter().map(|notes| &notes[8]).eq(keys));
    }
}

#[derive(Clone, Copy, PartialEq)]
#[repr(align(256))]
pub(crate) struct Page(u32);

#[derive(Soa, Clone, Copy, PartialEq)]
pub(crate) struct Aligned {
    odd: [u8; 5],
    #[soa(align = 128)]
    byte: u8,
    key: u32,
    page: Page,
    #[soa(align = 32)]
    short: u16,
    #[soa(cold)]
    cold_page: Page,
}

impl Specimen for Aligned {
    const TRACKED: usize = 0;

    fn new(key: u32) -> Self {
        let (byte, page) = (key as u8, Page(key));
        Self { odd: [byte; 5], byte, key, page, short: key as u16, cold_page: page }
    }

    fn key(row: AlignedRef<'_>) -> u32 {
        assert!(row.to_row() == Self::new(*row.key), "a torn row");
        *row.key
    }

    fn check_columns(rows: &SoaVec<Self>, _keys: &[u32]) {
        let columns = rows.columns();
        assert_eq!(columns.byte.as_ptr().addr() % 128, 0);
        assert_eq!(columns.short.as_ptr().addr() % 32, 0);
        assert_eq!(columns.page.as_ptr().addr() % 256, 0);
    }
}

#[derive(Soa, Clone, Copy, PartialEq)]
pub(crate) struct Empty((), #[soa(cold)] [u64; 0]);

impl Specimen for Empty {
    const TRACKED: usize = 0;

    fn new(_key: u32) -> Self {
        Self((), [])
    }

    fn key(_row: EmptyRef<'_>) -> u32 {
        0
    }

    fn stored(_key: u32) -> u32 {
        0
    }
}

#[derive(Soa)]
pub(crate) struct Dropping {
    key: u32,
    #[soa(cold)]
    owned: Tracked,
}

impl Drop for Dropping {
    fn drop(&mut self) {
        assert_eq!(self.owned.get(), self.key, "a torn row was dropped");
        tick();
    }
}

impl Specimen for Dropping {
    const TRACKED: usize = 1;

    fn new(key: u32) -> Self {
        Self { key, owned: Tracked::new(key) }
    }

    fn key(row: DroppingRef<'_>) -> u32 {
        assert_eq!(row.owned.get(), *row.key, "a torn row");
        *row.key
    }
}

/// Its key is read through `as_row`.
#[derive(Soa, Clone, PartialEq)]
#[soa(derive(AsRow, Clone))]
pub(crate) struct Aliased {
    boxed: Box<Tracked>,
    pub(crate) key: u32,
    #[soa(cold)]
    listed: Vec<Tracked>,
    #[soa(flatten)]
    pair: [Option<Box<Tracked>>; 2],
}

impl Specimen for Aliased {
    const TRACKED: usize = 3;

    fn new(key: u32) -> Self {
        let boxed = || Box::new(Tracked::new(key));
        Self { boxed: boxed(), key, listed: vec![Tracked::new(key)], pair: [None, Some(boxed())] }
    }

    fn key(row: AliasedRef<'_>) -> u32 {
        let whole = row.as_row();
        let [None, Some(second)] = &whole.pair else { panic!("a torn row") };
        // The column's own `Box` is used between two uses of the copy.
        let found = [whole.boxed.get(), row.boxed.get(), whole.listed[0].get(), second.get()];
        assert_eq!(found, [whole.key; 4], "a torn row");
        whole.boxed.get()
    }
}
