//! Runs every case at a small size, in every kernel that the processor has.

use std::collections::HashSet;

use soa_core::Kernel;

/// Enough for a vector loop, and a remainder for every vector width.
const ROWS: usize = 301;

#[test]
fn every_variant_of_a_case_gets_the_same_result() {
    for mut case in soa_benches::all(true) {
        case.rows = ROWS;
        let variants = (case.variants)(ROWS);
        let names = HashSet::<&str>::from_iter(variants.iter().map(|it| it.name.as_str()));
        assert!(variants.len() >= 2, "`{}` compares nothing", case.name);
        assert_eq!(names.len(), variants.len(), "`{}` repeats a variant's name", case.name);
        for kernel in Kernel::supported() {
            kernel.force();
            assert_eq!(case.check(&variants), Ok(()), "in the {kernel:?} kernel");
        }
    }
}
