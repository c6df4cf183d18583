//! Fall against plain loops that move as many bytes: it reads six floats a row, and writes five.

use std::hint::black_box;

use super::fall::ours_for_each_mut;
use crate::harness::{Check, Schedule, Side, Variant, ours};
use crate::rows::Data;

/// Five floats a row to write, and one to read.
type Streams = (Vec<f32>, Vec<f32>);

pub(super) fn memory_limit(rows: usize) -> Vec<Variant> {
    let streaming = |name, work: fn(&mut Streams)| {
        let setup = move || (vec![1.0; 5 * rows], vec![1.0; rows]);
        Variant::new((name, Side::Rival), Schedule::Repeated, setup, work).checked(Check::Skip)
    };
    vec![
        Data::particles(rows).repeated(ours("for_each_mut"), ours_for_each_mut),
        streaming("one stream", one_stream),
        streaming("six streams", six_streams),
    ]
}

fn one_stream((written, read): &mut Streams) {
    written.iter_mut().for_each(|value| *value += 1.0);
    black_box(read.iter().fold(0, |bits, value| bits ^ value.to_bits()));
}

fn six_streams((written, read): &mut Streams) {
    let mut parts = written.chunks_exact_mut(read.len());
    let [a, b, c, d, e] = [(); 5].map(|()| parts.next().expect("there are five parts"));
    for (((((a, b), c), d), e), step) in a.iter_mut().zip(b).zip(c).zip(d).zip(e).zip(&*read) {
        [*a, *b, *c, *d, *e] = [*a + step, *b + step, *c + step, *d + step, *e + step];
    }
}
