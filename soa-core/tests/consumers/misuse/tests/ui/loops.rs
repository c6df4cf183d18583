use soa_core::prelude::*;

#[derive(Soa, Clone, Copy)]
struct Hp(f32);

fn keeps_a_staged_item(rows: &mut SoaVec<Hp>, items: &mut [f32]) {
    let mut kept = None;
    rows.update_zip(items, |_, item| kept = Some(item)); //~ E0521
}

fn keeps_a_staged_view(rows: &mut SoaVec<Hp>, others: &mut SoaVec<Hp>) {
    let mut kept = None;
    rows.update_zip((0..1, others), |_, (_, other)| kept = Some(other)); //~ E0521
}

fn meets_itself(rows: &mut SoaVec<Hp>) {
    rows.update_against(rows.as_slice(), |_, _| {}); //~ E0502
}

fn zips_an_iterator(rows: &mut SoaVec<Hp>) {
    rows.update_zip([1].iter().rev(), |_, _| {}); //~ cannot be walked beside the rows
}

fn sums_references(rows: &SoaVec<Hp>) {
    rows.sum_of(|hp| hp.0); //~ write `*row.x`
}

fn main() {}
