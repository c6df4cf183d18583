//! `#[vectorize]` must not change what code means. Most tests here compile the same functions with
//! and without it, and compare what they return.

/// Makes a test of each `check` function: it must give the same with and without the attribute.
macro_rules! differential {
    (checks: $($check:ident),+; $($items:tt)*) => {
        mod plain { $($items)* }

        #[soa_core::vectorize]
        mod annotated { $($items)* }

        $(
            #[test]
            fn $check() {
                let (plain, annotated) = (plain::$check(), annotated::$check());
                assert_eq!(format!("{annotated:?}"), format!("{plain:?}"));
            }
        )+
    };
}

mod casts;
mod contexts;
mod editions;
mod floats;
mod fragments;
mod lints;
mod matches;
mod other_macros;
mod other_types;
mod references;
mod scratch;
mod stack;
mod without_std;
