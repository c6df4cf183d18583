use soa_core::prelude::*;

#[derive(Soa)]
struct Particle {
    life: f32,
    #[soa(cold)]
    label: String,
}

mod sealed {
    #[derive(soa_core::Soa)]
    pub struct Secret {
        key: u64,
    }

    impl SecretRef<'_> {
        pub fn is_zero(self) -> bool {
            *self.key == 0
        }
    }
}

fn push_to_one_column(v: &mut SoaVec<Particle>) {
    v.columns_mut().life.push(1.0); //~ E0599
}

fn subscripts(v: &mut SoaVec<Particle>) {
    v[0].life = 1.0; //~ write `.at(i)`
}

fn ranges(v: &SoaVec<Particle>, end: usize) {
    _ = &v[..end]; //~ `.slice(a..b)`
}

fn cold_field_in_a_hot_loop(v: &mut SoaVec<Particle>) {
    v.iter_hot().for_each(|p| println!("{}", p.label)); //~ E0609
    v.iter_hot_mut().for_each(|p| p.label.clear()); //~ E0609
}

fn private_field(v: &mut SoaVec<sealed::Secret>) {
    _ = v.at(0).key; //~ E0616
    _ = v.at_mut(0).key; //~ E0616
    _ = v.columns().key; //~ E0616
    _ = v.columns_mut().key; //~ E0616
    _ = v.iter_hot().next().unwrap().key; //~ E0616
    _ = v.iter_hot_mut().next().unwrap().key; //~ E0616
}

fn main() {}
