use soa_core::prelude::*;

#[derive(Soa)]
struct Particle {
    life: f32,
    #[soa(cold)]
    label: String,
}

fn from_for_each_mut(v: &mut SoaVec<Particle>) {
    let mut kept = Vec::new();
    v.for_each_mut(|p| kept.push(p.life)); //~ E0521
}

fn from_update(v: &mut SoaVec<Particle>) {
    let mut kept = Vec::new();
    v.update(|p| kept.push(&p.label)); //~ E0521
}

fn from_for_each_at_mut(v: &mut SoaVec<Particle>) {
    let mut kept = Vec::new();
    v.for_each_at_mut([0, 0], |p| kept.push(p.life)); //~ E0521
}

fn from_retain(v: &mut SoaVec<Particle>) {
    let mut kept = None;
    v.retain(|p| kept.replace(p.label).is_some()); //~ E0521
}

fn from_update_at(v: &mut SoaVec<Particle>) {
    v.update_at(0, |p| &p.label); //~ lifetime may not live long enough
}

fn main() {}
