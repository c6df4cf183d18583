//! `match`.

differential! {
    checks: guards_run_in_order, bindings_move_and_borrow, early_exits, patterns_of_every_kind,
        after_a_move_out_of_a_box;

    use std::fmt::Debug;

    #[derive(Clone, Debug)]
    enum Shape { Dot, Circle(f32), Named { name: String, sides: u8 } }

    fn shapes() -> [Shape; 4] {
        [Shape::Dot, Shape::Circle(0.5), Shape::Circle(3.0), Shape::Named { name: "box".into(), sides: 4 }]
    }

    pub(super) fn guards_run_in_order() -> impl Debug {
        let mut log = Vec::new();
        let mut ask = |question: u8, answer: bool| { log.push(question); answer };
        let arms = [(1, 1), (1, 2), (2, 2), (3, 0)].map(|pair| match pair {
            (1, _) | (_, 1) if ask(0, false) => 'a',
            (a, b) if ask(1, a == b) => 'b',
            (_, 2) => 'c',
            _ => 'd',
        });
        (arms, log)
    }

    pub(super) fn bindings_move_and_borrow() -> impl Debug {
        shapes().map(|mut shape| {
            match &mut shape {
                Shape::Dot => {}
                Shape::Circle(radius) => *radius *= 2.0,
                Shape::Named { name, .. } => name.push('!'),
            }
            match shape {
                Shape::Named { name, sides: 4 } => name,
                Shape::Circle(ref radius) if *radius > 1.0 => format!("{radius}"),
                other @ (Shape::Dot | Shape::Circle(_) | Shape::Named { .. }) => format!("{other:?}"),
            }
        })
    }

    pub(super) fn early_exits() -> impl Debug {
        fn sides(shapes: &[Shape]) -> Option<u8> {
            let mut total = 0_u8;
            'shapes: for shape in shapes {
                total += match *shape {
                    Shape::Dot => continue,
                    Shape::Circle(radius) if radius < 1.0 => break 'shapes,
                    Shape::Circle(_) => return Some(u8::MAX),
                    Shape::Named { sides, .. } => sides.checked_sub(total + 1)?,
                };
            }
            Some(total)
        }
        let [dot, small, large, named] = shapes();
        [sides(&[dot, named.clone(), small]), sides(&[large]), sides(&[named.clone(), named.clone(), named])]
    }

    pub(super) fn patterns_of_every_kind() -> impl Debug {
        const FIVE: u8 = 5;
        let slices: [&[u8]; 5] = [&[], &[FIVE], &[200], &[1, 2, 3], &[9, 9]];
        slices.map(|slice| match slice {
            [] => 0,
            #[cfg(any())]
            [_] => 99,
            [FIVE] => 1,
            [byte @ (0..=4 | 6..)] => *byte,
            [first, .., last] if first == last => 3,
            [_, rest @ ..] => rest.len() as u8,
        })
    }

    struct Job { name: String, shape: Shape }

    struct Worker { job: Box<Job> }

    impl Worker {
        fn finish(self) -> (String, bool) {
            (self.job.name, match self.job.shape { Shape::Dot => true, Shape::Circle(_) => false, _ => false })
        }
    }

    pub(super) fn after_a_move_out_of_a_box() -> impl Debug {
        let job = || Box::new(Job { name: "a".into(), shape: Shape::Dot });
        let (first, second) = (job(), job());
        let name = first.name;
        let Job { name: other, .. } = *second;
        let sides = match first.shape { Shape::Named { sides, .. } => sides, _ => 0 };
        let radius = match second.shape { Shape::Circle(radius) => radius, _ => 0.0 };
        (name, other, sides, radius, Worker { job: job() }.finish())
    }
}
