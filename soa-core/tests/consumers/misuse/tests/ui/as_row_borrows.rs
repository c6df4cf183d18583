use soa_core::prelude::*;

#[derive(Soa)]
#[soa(derive(AsRow))]
struct Unit {
    name: String,
}

fn reference_outlives_the_guard(units: &SoaVec<Unit>) -> &Unit {
    &units.at(0).as_row() //~ E0515
}

fn guard_outlives_the_row(mut units: SoaVec<Unit>) -> usize {
    let guard = units.at(0).as_row();
    units.clear(); //~ E0502
    guard.name.len()
}

fn view_writes_under_the_guard(unit: UnitMut<'_>) -> usize {
    let guard = unit.as_row();
    *unit.name = String::new(); //~ E0506
    guard.name.len()
}

fn guard_writes(unit: UnitMut<'_>) {
    unit.as_row().name.clear(); //~ E0596
}

fn guard_gives_up_a_field(unit: UnitRef<'_>) -> String {
    unit.as_row().name //~ E0507
}

fn guard_leaves_a_fast_loop(units: &mut SoaVec<Unit>) {
    let mut kept = Vec::new();
    units.for_each_mut(|unit| kept.push(unit.into_ref().as_row())); //~ E0521
}

fn main() {}
