use soa_core::prelude::*;

#[derive(Soa, Clone, Copy)]
struct Hp(i32);

fn maps_to_a_lent_row(rows: &SoaVec<Hp>) {
    _ = rows.rows().map(|hp| &hp.0); //~ lifetime may not live long enough
}

fn keeps_a_lent_row(rows: &mut SoaVec<Hp>) {
    let mut kept = None;
    rows.rows_mut().for_each(|hp| kept = Some(hp)); //~ E0521
}

fn keeps_a_row_from_a_filter(rows: &SoaVec<Hp>) {
    let mut kept = None;
    _ = rows.rows().filter(|hp| kept.replace(*hp).is_none()); //~ E0521
}

fn folds_a_lent_row(rows: &mut SoaVec<Hp>) {
    rows.views_mut().fold(None, |_, hp| Some(hp)); //~ lifetime may not live long enough
}

fn counts_in_a_search(rows: &SoaVec<Hp>, mut seen: u32) {
    rows.rows().any(|_| { seen += 1; true }); //~ E0594
}

fn changes_rows_under_an_iterator(rows: &mut SoaVec<Hp>) {
    for _ in rows.rows().copied() {
        rows.clear(); //~ E0502
    }
}

fn main() {}
