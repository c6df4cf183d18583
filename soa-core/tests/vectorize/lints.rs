//! The attribute raises no lint, and hides none. These tests are that the code compiles.
#![deny(unused, unused_results, unfulfilled_lint_expectations, static_mut_refs)]

use soa_core::vectorize;

#[test]
#[vectorize]
#[expect(unsafe_code)]
fn a_mutable_static_is_read_with_no_reference() {
    static mut ANGLE: f32 = 0.0;
    static mut PAIR: (u8, [f64; 1]) = (0, [0.0]);
    // SAFETY: nothing writes to either.
    let results = unsafe { (ANGLE.cos(), PAIR.1[0].exp()) };
    assert_eq!(results, (1.0, 1.0));
}

#[test]
#[vectorize]
fn a_dropped_result_is_still_reported() {
    let x = 1.0_f32;
    #[expect(unused_must_use)]
    f32::sin(x);
    #[expect(unused_must_use)]
    x.sin();
}
