//! `as`.

/// Each float around each power of two, which is where every integer's range ends.
macro_rules! edges {
    ($float:ty) => {{
        let around = |x: $float| [x.next_down(), x, x.next_up(), x - 1.0, x - 0.5, x + 0.5];
        let powers = (-2..=70).flat_map(|exponent| around(<$float>::powi(2.0, exponent)));
        let specials = [0.0, <$float>::NAN, <$float>::INFINITY, <$float>::MAX, 1e-40];
        Vec::from_iter(powers.chain(specials).flat_map(|x| [x, -x]))
    }};
}

macro_rules! every_pair {
    ($($name:ident: $float:ident),*) => {$(
        #[test]
        fn $name() {
            every_pair!(@to $float: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
        }
    )*};
    (@to $float:ident: $($integer:ident)*) => {$({
        #[soa_core::vectorize]
        fn cast(x: $float) -> $integer {
            x as $integer
        }
        for x in edges!($float) {
            assert_eq!(cast(x), x as $integer, "{x:e} as {}", stringify!($integer));
        }
    })*};
}

every_pair!(f32_saturates_as_it_did: f32, f64_saturates_as_it_did: f64);

differential! {
    checks: other_operands, hints, untyped_floats, operands_run_once, promoted_constants,
        aliases_and_inferred_targets,
        an_enum_inferred_later, a_lower_case_constant;

    #[derive(Clone, Copy)]
    enum Level { Low = 3, High = 300 }

    enum Moved { Only = 7 }

    pub(super) fn other_operands() -> impl std::fmt::Debug {
        let (level, moved, flag, letter, wide) = (Level::High, Moved::Only, true, 'é', -1_i64);
        let (function, pointer) = (other_operands as fn() -> _, std::ptr::dangling::<u64>());
        let levels = [Level::Low, level].map(|level| level as u8);
        (levels, moved as i32, flag as u8, letter as u8, wide as u16, function as usize != 0, pointer as usize)
    }

    #[expect(clippy::unnecessary_cast)]
    pub(super) fn hints() -> impl std::fmt::Debug {
        let (flag, count) = (true, 3);
        let branches = (if flag { !0 } else { 1 }) as u32;
        let arms = (match count { 3 => !0, _ => 0 }) as u64;
        (!0 as u64, 0xFFFF_FFFF as u32, branches, arms, (count << 30) as u64, count as u8)
    }

    pub(super) fn untyped_floats() -> impl std::fmt::Debug {
        let x = 16_777_217.5;
        let scale = |y| (y * 2.0_f32) as i32;
        (x as i32, -x as i64, (x * 2.0) as u32, scale(1.75_f32), x as u8 as f32 as i8)
    }

    pub(super) fn operands_run_once() -> impl std::fmt::Debug {
        let mut calls = 0;
        let mut next = |step: f32| { calls += 1; step * calls as f32 };
        let step = 1.5;
        ([next(step) as u8, next(step) as u8], calls)
    }

    pub(super) fn aliases_and_inferred_targets() -> impl std::fmt::Debug {
        type Index = u16;
        type Real = f64;
        type Wide = i128;
        type Address = *const u8;
        type Handler = Box<dyn Fn(f32) -> f32>;
        let (x, count) = (1e9_f32, 7_usize);
        let inferred: (u8, f64) = ((x * 2.0) as _, (count + 1) as _);
        let handler = Box::new(move |y| y + x) as Handler;
        let aliased = (x.round() as Index, (x + 1.0) as Real, (x * x * x) as Wide, (count + 1) as Address);
        (inferred, aliased, handler(1.0), x as core::primitive::i8)
    }

    pub(super) fn promoted_constants() -> &'static u8 {
        const HALF: f32 = 127.5;
        &(HALF as u8)
    }

    pub(super) fn an_enum_inferred_later() -> impl std::fmt::Debug {
        let number = |level| level as u8;
        number(Level::High)
    }

    #[expect(non_upper_case_globals)]
    pub(super) fn a_lower_case_constant() -> &'static [u8] {
        const half: f32 = 127.5;
        &[half as u8]
    }
}
