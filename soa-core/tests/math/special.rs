//! Zeros, infinities, NaN, subnormals and overflow, against std.

use crate::accuracy::check;
use crate::format::{Format, same};
use crate::functions::Function;
use crate::inputs::edges;

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn edges_give_what_std_gives() {
    for format in Format::BOTH {
        let edges = edges(format);
        for &function in Function::ALL {
            let seconds = if function.takes_two() { &edges[..] } else { &[0.0] };
            for (&x, &y) in edges.iter().flat_map(|x| seconds.iter().map(move |y| (x, y))) {
                check(function, format, x, y);
            }
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn exponentials_overflow_and_vanish_where_std_does() {
    for format in Format::BOTH {
        for x in edges(format) {
            for function in
                [Function::Exp, Function::Exp2, Function::ExpM1, Function::Sinh, Function::Cosh]
            {
                let expected = function.std(format, x, 0.0);
                if expected == 0.0 || expected.is_infinite() {
                    assert!(same(function.ours(format, x, 0.0), expected), "{function:?}({x:e})");
                }
            }
        }
    }
}
