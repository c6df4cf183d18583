//! `&T` parameters.

differential! {
    checks: a_body_skips_itself, a_lending_iterator;

    use std::fmt::Debug;

    #[derive(Clone, Copy)]
    struct Body { x: f32 }

    impl Body {
        fn is(&self, other: &Body) -> bool { std::ptr::eq(self, other) }
        fn pull(&self, all: &[Body]) -> f32 {
            all.iter().filter(|other| !self.is(other)).map(|other| 1.0 / (other.x - self.x)).sum()
        }
    }

    pub(super) fn a_body_skips_itself() -> impl Debug {
        let all = [Body { x: 0.0 }, Body { x: 2.0 }];
        all[0].pull(&all)
    }

    trait Points {
        type Iter<'i>: Iterator<Item = f32> where Self: 'i;
        fn points(&self) -> Self::Iter<'_>;
    }

    impl<'a> Points for &'a [f32] {
        type Iter<'i> = std::iter::Copied<std::slice::Iter<'a, f32>> where Self: 'i;
        fn points(&self) -> Self::Iter<'_> { self.iter().copied() }
    }

    pub(super) fn a_lending_iterator() -> impl Debug { (&[1.0, 2.0][..]).points().sum::<f32>() }
}
