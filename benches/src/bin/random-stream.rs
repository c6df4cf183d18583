//! Writes `Random`'s bits to standard output without end, for a battery of statistical tests:
//!
//!     cargo run --release -p soa-benches --bin random-stream rows | dieharder -g 200 -a

use std::io::{self, Write};

use clap::{Parser, ValueEnum};
use soa_core::Random;

const BLOCK: usize = 1 << 16;

/// What changes from one number to the next.
#[derive(Clone, Copy, ValueEnum)]
enum Across {
    /// The first draws of 65,536 rows, and then the next chain
    Rows,
    /// 4,096 draws of a row, and then the next row
    Draws,
    /// The first draw of the first row, in chain after chain
    Chains,
    /// The very first draw of seed after seed
    Seeds,
}

#[derive(Parser)]
struct Arguments {
    across: Across,
}

fn first_draw(random: &mut Random) -> u32 {
    random.take(1).fold(0, |_, rng| rng.u32())
}

fn main() {
    let (Arguments { across }, mut out) = (Arguments::parse(), io::stdout().lock());
    let (mut random, mut seeds, mut numbers) = (Random::new(1), 0.., Vec::new());
    loop {
        numbers.clear();
        match across {
            Across::Rows => random.take(BLOCK).map(|rng| rng.u32()).append_to(&mut numbers),
            Across::Draws => {
                random.take(64).for_each(|rng| numbers.extend((0..4096).map(|_| rng.u32())));
            }
            Across::Chains => numbers.extend((0..BLOCK).map(|_| first_draw(&mut random))),
            Across::Seeds => {
                let seeds = seeds.by_ref().take(BLOCK);
                numbers.extend(seeds.map(|seed| first_draw(&mut Random::new(seed))));
            }
        }
        let bytes: Vec<[u8; 4]> = numbers.iter().map(|number| number.to_le_bytes()).collect();
        // The battery closes the pipe when it has had enough.
        if out.write_all(bytes.as_flattened()).is_err() {
            return;
        }
    }
}
