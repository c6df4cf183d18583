use soa_core::prelude::*;

#[derive(Soa, Clone, Copy)]
struct Hp(i32);

#[derive(Soa)]
struct Named(String);

fn collects_lent_rows(rows: &SoaVec<Hp>) {
    let _: Vec<_> = rows.rows().collect(); //~ `map` each row to a value of its own
}

fn loops_over_lent_rows(rows: &SoaVec<Hp>) {
    for _ in rows.rows().filter(|hp| hp.0 > 0) {} //~ `map` shared rows to values
}

fn zips_after_a_filter(rows: &SoaVec<Hp>) {
    _ = rows.rows().filter(|hp| hp.0 > 0).zip(&[1]); //~ put `zip` and `enumerate` before the filter
    _ = rows.rows().filter_map(|hp| hp.0.checked_neg()).enumerate(); //~ before the filter
    rows.rows().filter(|hp| hp.0 > 0).position(|_| true); //~ in place of `position`
}

fn has_no_whole_rows(rows: &SoaVec<Named>) {
    _ = rows.rows(); //~ add `#[soa(derive(AsRow))]`
}

fn stops_early_with_effects(rows: &mut SoaVec<Hp>, marks: &mut [bool]) {
    rows.rows_mut().any(|hp| hp.0 > 0); //~ must change nothing
    rows.rows().zip(marks).all(|(_, mark)| *mark); //~ must change nothing
    for _ in rows.rows_mut().map(|hp| hp.0) {} //~ or use `for_each`
}

fn uses_an_item_twice(rows: &SoaVec<Hp>) {
    rows.rows().map(|hp| hp.0).for_each_then(|_| true, |_| {}); //~ move the body of the `map`
}

fn has_the_wrong_types(rows: &SoaVec<Hp>) {
    _ = rows.rows().gather(&[0], |hp| hp.0); //~ return a `usize`, a `u32`
    rows.rows().map(|hp| [hp.0; 2]).min(); //~ use `min_of`
    let _: String = rows.rows().map(|_| 'a').collect(); //~ `.into_iter().collect()`
}

// rustc checks what a closure captures only in a function with no other error.
fn stopping_with_a_counter(rows: &SoaVec<Hp>, mut seen: u32) {
    rows.rows().map(|_| seen += 1).any(|()| true); //~ must change nothing
}

fn main() {}
