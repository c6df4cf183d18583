//! What `macro_rules!` puts in an annotated item keeps its grouping.
#![deny(unused_braces, unused_parens)]

/// Like `differential!`, but the fragments are substituted before the attribute sees them.
macro_rules! with_fragments {
    ($check:ident: $pattern:tt = $arguments:tt; $($function:tt)*) => {
        #[test]
        fn $check() {
            macro_rules! both {
                $pattern => {{
                    let plain = { $($function)* run() };
                    let annotated = { #[soa_core::vectorize] $($function)* run() };
                    assert_eq!(annotated, plain);
                }};
            }
            both! $arguments;
        }
    };
}

with_fragments! {
    patterns: ($either:pat, $range:pat, $binding:pat) = (1 | 5, 1..=3, mut _y);
    fn run() -> [[u8; 3]; 3] {
        [1, 3, 5].map(|x| {
            let &$binding = &x;
            let bound = match x { n @ $either => n, _ => 0 };
            let inside = match &x { &$range => 1, _ => 0 };
            [bound, inside, match &x { &$either => 2, _ => 0 }]
        })
    }
}

with_fragments! {
    blocks: ($unit:block, $three:block, $name:block) = ({ assert!(1_u8.is_power_of_two()) }, { 3 }, { N });
    fn run() -> usize {
        const N: usize = 2;
        let total = &mut [$three, std::array::from_fn::<u8, $name, _>(|_| 0).len()];
        $unit *total = total.map(|x| x * 2);
        total[0] + total[1] + std::array::from_fn::<u8, $three, _>(|_| 0).len()
    }
}

with_fragments! {
    statements: ($x:ident, $first:stmt, $second:stmt) = (x, let x: u8 = 1, let x = x + 1);
    fn run() -> u8 {
        $first
        $second
        $x * 3
    }
}

with_fragments! {
    arguments_of_macros: ($sum:expr, $block:block) = (1 + 1, { 3 });
    fn run() -> (Vec<u8>, u8, u8) {
        macro_rules! local { () => { $sum * $block } }
        (vec![$sum * 2, $block], local!(), $sum * $block)
    }
}
