//! `&T` parameters.

use soa_core::vectorize;

fn address_of<T>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}

#[test]
fn only_small_copy_values_are_copied() {
    #[vectorize]
    fn places(small: &[u8; 8], large: &[u8; 4096], owned: &String) -> [usize; 3] {
        [address_of(small), address_of(large), address_of(owned)]
    }
    let (small, large, owned) = ([0; 8], [0; 4096], String::new());
    let places = places(&small, &large, &owned);
    assert_ne!(places[0], address_of(&small));
    assert_eq!(places[1..], [address_of(&large), address_of(&owned)]);
}

#[test]
fn a_result_that_borrows_nothing_allows_the_copy() {
    struct Place(usize);

    #[vectorize]
    fn place(small: &[u8; 8]) -> Place {
        let raw = address_of(small);
        Place(raw)
    }
    let small = [0; 8];
    assert_ne!(place(&small).0, address_of(&small));
}

#[test]
fn a_recursion_keeps_no_copies_on_the_stack() {
    #[vectorize]
    fn place(depth: u8, small: &u8) -> usize {
        if depth == 0 { address_of(small) } else { place(depth - 1, small) }
    }
    let small = 0;
    assert_eq!(place(3, &small), address_of(&small));
}

#[test]
fn simd_vectors_are_not_copied() {
    #[vectorize]
    fn place(colour: &glam::Vec4) -> usize {
        address_of(colour)
    }
    let colour = glam::Vec4::ONE;
    assert_eq!(place(&colour) == address_of(&colour), align_of::<glam::Vec4>() > 8);
}

differential! {
    checks: coerced_to_pointers, hidden_lifetimes,
        returned_borrows, cells_see_changes, identity, shadowing, unsized_and_generic, drop_order;

    use std::cell::{Cell, RefCell};
    use std::fmt::Debug;

    #[derive(Clone, Copy, Debug)]
    struct Config { gain: f32, taps: [u8; 3] }

    const CONFIG: Config = Config { gain: 2.0, taps: [1, 2, 3] };

    impl Config {
        fn gain(&self) -> &f32 { &self.gain }
        fn taps(&self) -> std::slice::Iter<'_, u8> { self.taps.iter() }
        fn scaled(&self) -> impl Iterator<Item = f32> { self.taps.iter().map(|&tap| f32::from(tap) * self.gain) }
        fn louder(&self, other: &Self) -> Config { if self.gain > other.gain { *self } else { *other } }
        fn describe(&self) -> String { format!("{self:?} {}", self.gain) }
    }

    fn first(config: &Config) -> Option<&u8> { config.taps.first() }

    fn keep<'a>(config: &'a Config, kept: &mut Vec<&'a f32>) { kept.push(&config.gain); }

    fn later(config: &Config) -> Box<dyn Fn() -> f32 + '_> { Box::new(|| config.gain + 1.0) }

    pub(super) fn returned_borrows() -> impl Debug {
        let mut kept = Vec::new();
        keep(&CONFIG, &mut kept);
        let scaled = Vec::from_iter(CONFIG.scaled());
        (CONFIG.gain(), CONFIG.taps(), scaled, first(&CONFIG), kept, later(&CONFIG)(), CONFIG.louder(&CONFIG).describe())
    }

    type Pointer = *const Config;

    struct Watcher { target: Pointer, gain: *const f32, all: Vec<Pointer> }

    struct Handle(Pointer);

    impl Watcher {
        fn new(target: &Config) -> Self { Self { target, gain: &target.gain, all: Vec::new() } }
        fn aim(&mut self, config: &Config) { let alias = config; self.target = alias; }
        fn listen(&mut self, config: &Config) { self.gain = &config.gain; }
        fn add(&mut self, config: &Config) { self.all.push(config); }
        fn typed(&mut self, config: &Config) { let it: Pointer = config; self.all.push(it); }
        fn returned(&self, config: &Config) -> Pointer { config }
        fn wrapped(&self, config: &Config) -> Handle { Handle(config) }
    }

    pub(super) fn coerced_to_pointers() -> impl Debug {
        let config = &CONFIG;
        let mut it = Watcher::new(config);
        let first = it.target;
        it.aim(config);
        it.listen(config);
        it.add(config);
        it.typed(config);
        let all = [first, it.target, it.all[0], it.all[1], it.returned(config), it.wrapped(config).0];
        (all.map(|pointer| std::ptr::eq(pointer, config)), std::ptr::eq(it.gain, &config.gain))
    }

    type Result<'a, T> = std::result::Result<T, Option<&'a u8>>;

    impl Config {
        #[expect(clippy::boxed_local)]
        fn boxed(self: Box<Self>, other: &Self) -> Option<&u8> { other.taps.get(self.taps.len() - 1) }
    }

    #[allow(unknown_lints, mismatched_lifetime_syntaxes)]
    fn hidden(#[cfg(any())] absent: &u8, config: &Config) -> Result<u8> { Err(config.taps.last()) }

    pub(super) fn hidden_lifetimes() -> impl Debug { (Box::new(CONFIG).boxed(&CONFIG), hidden(&CONFIG)) }

    fn bump(a: &Cell<u8>, b: &Cell<u8>, inside: &(&Cell<u8>,)) -> [u8; 2] {
        a.set(a.get() + 1);
        [b.get(), inside.0.get()]
    }

    pub(super) fn cells_see_changes() -> impl Debug {
        let cell = Cell::new(0);
        (bump(&cell, &cell, &(&cell,)), cell)
    }

    fn is_same(a: &Config, b: &Config) -> bool { std::ptr::eq(a, b) }

    pub(super) fn identity() -> impl Debug {
        let configs = [CONFIG; 2];
        (is_same(&configs[0], &configs[0]), is_same(&configs[0], &configs[1]))
    }

    fn shadow(x: &u8, mut y: &u8, &(z, _): &(u8, u8)) -> u8 {
        let x = x + y;
        y = &9;
        x + y + z
    }

    pub(super) fn shadowing() -> impl Debug { shadow(&1, &2, &(3, 4)) }

    fn show<T: Debug + ?Sized, C: Copy + Debug>(any: &T, copy: &C, text: &str, object: &dyn Debug) -> String {
        let all: [&dyn Debug; 4] = [&any, copy, &text, object];
        format!("{all:?}")
    }

    pub(super) fn unsized_and_generic() -> impl Debug { show(&[1, 2][..], &'c', "text", &CONFIG) }

    struct Noisy<'a>(&'a RefCell<Vec<u8>>, u8);

    impl Drop for Noisy<'_> {
        fn drop(&mut self) { self.0.borrow_mut().push(self.1); }
    }

    fn with_locals(argument: Noisy<'_>, step: &u8) -> u8 {
        let _local = Noisy(argument.0, 1 + *step);
        Noisy(argument.0, 2 + *step).1
    }

    pub(super) fn drop_order() -> impl Debug {
        let log = RefCell::new(Vec::new());
        (with_locals(Noisy(&log, 0), &10), log.into_inner())
    }
}
