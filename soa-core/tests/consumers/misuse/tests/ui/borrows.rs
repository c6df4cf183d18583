use soa_core::prelude::*;

#[derive(Soa)]
struct Particle {
    life: f32,
    #[soa(cold)]
    label: String,
}

fn view_across_push(v: &mut SoaVec<Particle>, new: Particle) -> f32 {
    let first = v.at(0);
    v.push(new); //~ E0502
    *first.life
}

fn two_columns_mut(v: &mut SoaVec<Particle>) {
    let a = v.columns_mut();
    let b = v.columns_mut(); //~ E0499
    a.life[0] = b.life[0];
}

fn view_outlives_container() -> ParticleRef<'static> {
    let v = SoaVec::<Particle>::new();
    v.at(0) //~ E0515
}

fn reborrow_and_original(mut p: ParticleMut<'_>) {
    let short = p.reborrow();
    *p.life = 1.0; //~ E0506
    *short.life = 2.0;
}

fn write_through_shared(v: &SoaVec<Particle>) {
    *v.at(0).life = 1.0; //~ E0594
}

fn main() {}
