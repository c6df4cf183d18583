//! Methods that only share a name with a float's.

differential! {
    checks: std_and_glam, receivers_keep_their_address, changes_reach_the_original, moves,
        generics, smart_pointers, order_of_evaluation, temporaries_live_as_long,
        results_that_are_no_floats,
        receivers_of_every_kind, arguments_of_every_kind, packed_fields,
        traits_on_references_and_literals, receivers_that_are_no_variables,
        closures_that_escape, namesakes_of_the_type;

    use std::cell::{Cell, RefCell};
    use std::fmt::Debug;

    use glam::Vec3;

    pub(super) fn std_and_glam() -> impl Debug {
        let (v, count, text) = (Vec3::new(-2.0, 0.5, 9.0), -7_i32, String::from("m"));
        let vectors = (v.clamp(Vec3::ZERO, Vec3::ONE), v.powf(2.0), v.exp(), v.rem_euclid(Vec3::ONE));
        let text = text.as_str().clamp("a", "c").to_owned();
        (vectors, count.clamp(0, 5), count.rem_euclid(4), (&count).clamp(&-1, &1).to_owned(), 9.clamp(1, 2), text)
    }

    #[derive(Clone, Copy)]
    struct Located(u8);

    impl Located {
        fn sin(&self) -> &u8 { &self.0 }
    }

    struct Counter(Cell<u32>);

    impl Counter {
        fn exp(&self) -> u32 { self.0.replace(self.0.get() + 1) }
        fn twice(&self) -> u32 { self.exp() + self.exp() }
    }

    pub(super) fn receivers_keep_their_address() -> impl Debug {
        let (located, counter) = ([Located(1)], Counter(Cell::new(0)));
        (std::ptr::eq(located[0].sin(), &located[0].0), counter.exp(), counter.twice(), counter.0.get())
    }

    #[derive(Clone, Copy, Debug)]
    struct Gauge(f32);

    impl Gauge {
        fn clamp(&mut self, low: f32, high: f32) { self.0 = self.0.clamp(low, high); }
        fn ln(&mut self) -> &mut Self { self.0 -= 1.0; self }
        fn limit(&mut self) { self.clamp(0.0, 2.0) }
    }

    pub(super) fn changes_reach_the_original() -> impl Debug {
        let mut gauges = [Gauge(5.0); 4];
        gauges[0].clamp(0.0, 1.0);
        gauges[1].limit();
        Gauge::ln(&mut gauges[2]).ln().ln();
        gauges.last_mut().unwrap().clamp(7.0, 8.0);
        gauges
    }

    impl Gauge {
        fn exp(&mut self) -> Option<()> { self.0 *= 2.0; Some(()) }
    }

    fn as_a_tail(gauge: &mut Gauge) { gauge.clamp(0.0, 8.0) }

    fn in_branches(gauge: &mut Gauge, choice: u8) -> Option<()> {
        if choice == 0 { gauge.clamp(0.0, 1.0) } else { gauge.clamp(0.0, 7.0) }
        match choice { 1 => gauge.clamp(0.0, 2.0), _ => { gauge.clamp(0.0, 6.0) } }
        for _ in 2..choice { gauge.clamp(0.0, 3.0) }
        gauge.exp()?;
        None
    }

    pub(super) fn results_that_are_no_floats() -> impl Debug {
        [0, 1, 2, 3].map(|choice| {
            let mut gauge = Gauge(9.0);
            as_a_tail(&mut gauge);
            (in_branches(&mut gauge, choice), gauge)
        })
    }

    #[derive(Debug)]
    struct Formula(String);

    impl Formula {
        fn cos(self) -> Self { Self(format!("cos({})", self.0)) }
        fn hypot(&self, other: Self) -> Self { Self(format!("hypot({}, {})", self.0, other.0)) }
    }

    pub(super) fn moves() -> impl Debug {
        let (x, y) = (Formula("x".into()), Formula("y".into()));
        let both = x.hypot(y).cos().cos();
        (both, { x }.cos())
    }

    trait Real: Copy {
        fn tan(self) -> &'static str { "the trait's" }
    }

    impl Real for f32 {}

    fn tangent<R: Real>(x: R) -> &'static str { x.tan() }

    fn limit<T: Ord + Copy>(x: T, [low, high]: [T; 2]) -> T { x.clamp(low, high) }

    pub(super) fn generics() -> impl Debug {
        (tangent(1.0_f32), Real::tan(1.0_f32), limit('z', ['a', 'f']))
    }

    struct Angle(f32);

    impl std::ops::Deref for Angle {
        type Target = f32;
        fn deref(&self) -> &f32 { &self.0 }
    }

    impl Angle {
        fn sin(&self) -> &'static str { "the wrapper's" }
    }

    pub(super) fn smart_pointers() -> impl Debug {
        let (angle, boxed) = (Angle(0.0), Box::new(0.0_f64));
        (angle.sin(), angle.cos(), boxed.exp(), std::rc::Rc::new(Located(4)).sin().to_owned())
    }

    pub(super) fn order_of_evaluation() -> impl Debug {
        let mut x = 1.0_f32;
        let clamped = x.clamp({ x += 4.0; 0.0 }, { x *= 2.0; x });
        (clamped, x)
    }

    struct Noisy<'a>(&'a RefCell<Vec<&'static str>>, f32);

    impl Drop for Noisy<'_> {
        fn drop(&mut self) { self.0.borrow_mut().push("dropped"); }
    }

    pub(super) fn temporaries_live_as_long() -> impl Debug {
        let log = RefCell::new(Vec::new());
        let note = |x: f32| { log.borrow_mut().push("used"); x };
        let sum = note(Noisy(&log, 0.0).1.exp()) + note(f32::from(Noisy(&log, 2.5).1 as u8));
        (sum, log.into_inner())
    }

    fn limited<T: Ord + Clone>(x: T, low: &T, high: &T) -> T { x.clamp(low.clone(), high.clone()) }

    fn lowered(gauge: &mut Gauge) -> &mut Gauge { gauge.ln() }

    pub(super) fn receivers_of_every_kind() -> impl Debug {
        let (mut gauges, formula) = ([Gauge(3.0); 2], (Formula("x".into()), 0));
        let doubled = gauges[0].exp();
        let lower = lowered(&mut gauges[1]).0;
        (doubled, lower, gauges, formula.0.cos(), limited("z".to_owned(), &"a".into(), &"c".into()))
    }

    macro_rules! formula { () => { Formula("m".into()) } }

    pub(super) fn receivers_that_are_no_variables() -> impl Debug {
        let text = String::from("z");
        (Formula::EMPTY.cos(), formula!().cos(), text.clamp("a".trim().to_owned(), "c".into()))
    }

    impl Formula {
        const EMPTY: Self = Self(String::new());

        fn powf(&self, log: &mut Vec<u8>) -> usize { log.push(1); log.len() }
        fn atan2(&self, other: &str) -> String { format!("{}{other}", self.0) }
    }

    pub(super) fn arguments_of_every_kind() -> impl Debug {
        let (x, log, name, wide) = (Formula("x".into()), &mut Vec::new(), &String::from("y"), 9_u64);
        let (small, mut calls) = (3_u8, 0_u64);
        let mut next = || { calls += 2; calls };
        let inferred = wide.clamp(Default::default(), small.into());
        (x.powf(log), x.powf(log), x.atan2(name), inferred, wide.clamp(next(), next()))
    }

    #[repr(C, packed)]
    struct Packed(u8, f32, i32);

    pub(super) fn packed_fields() -> impl Debug {
        let (packed, high) = (Packed(1, 0.0, 9), 4);
        (packed.0, packed.1.cos(), packed.2.clamp(-high, high))
    }

    trait Degrees: Sized {
        fn acos(self) -> &'static str { "the trait's" }
    }

    impl Degrees for &f32 {}
    impl Degrees for f64 {}

    pub(super) fn traits_on_references_and_literals() -> impl Debug {
        let (reference, untyped) = (&1.0_f32, 2.0);
        (reference.acos(), std::convert::identity(reference).acos(), untyped.acos(), (untyped * 0.5).acos())
    }

    fn later(x: &f32) -> impl Fn() -> f32 { || x.exp() }

    pub(super) fn closures_that_escape() -> impl Debug { later(&0.0)() }

    pub(super) fn namesakes_of_the_type() -> impl Debug {
        mod f64 { pub(super) fn sin(x: u8) -> u8 { x + 1 } }
        f64::sin(1)
    }
}
