//! `Random` and `RowRng`: the stored stream, the distributions, and chains that draw.

mod support;

use std::collections::HashSet;
use std::sync::Mutex;

use soa_core::{Kernel, Random, RowRng, prelude::*};
use support::panic_message;

const MANY: usize = if cfg!(miri) { 40 } else { 100_000 };

#[derive(Soa, Clone, Copy, Debug, Default, PartialEq)]
struct Draw {
    bits: u32,
    single: f32,
    double: f64,
    die: i32,
    wide: u32,
    between: f32,
    is_heads: bool,
    normals: (f32, f32),
}

fn draw(rng: &mut RowRng) -> Draw {
    Draw {
        bits: rng.u32(),
        single: rng.f32(),
        double: rng.f64(),
        die: rng.range(-3..3),
        wide: rng.range(7..3_000_000_007),
        between: rng.range(-2.5..10.0),
        is_heads: rng.chance(0.5),
        normals: rng.normal_pair(),
    }
}

fn sample<V>(make: impl Fn(&mut RowRng) -> V) -> Vec<V> {
    Random::new(11).take(MANY).map(make).collect()
}

/// Panics unless `hits` of `MANY` are within 4.5 standard deviations of that share.
#[track_caller]
fn assert_share(hits: usize, share: f64) {
    let (expected, deviation) = (MANY as f64 * share, (MANY as f64 * share * (1.0 - share)).sqrt());
    assert!((hits as f64 - expected).abs() <= 4.5 * deviation, "{hits}, not {expected}");
}

fn count<V>(values: &[V], test: impl Fn(&V) -> bool) -> usize {
    values.iter().filter(|value| test(value)).count()
}

#[test]
fn the_stream_is_pinned() {
    let mut random = Random::new(2026);
    let first: Vec<Draw> = random.take(2).map(draw).collect();
    assert_eq!(
        format!("{:?}", first[1]),
        "Draw { bits: 3778023217, single: 0.5007102, double: 0.5110471798985933, die: 2, \
         wide: 1240158996, between: 3.3408794, is_heads: true, normals: (0.45024085, 0.8314658) }"
    );

    let mut later = Vec::new();
    random.take(40).for_each_then(|rng| rng.chance(0.1), |rng| later.push(rng.u32()));
    assert_eq!(
        format!("{later:?}"),
        "[1215837188, 2518174191, 3103537257, 3359134293, 2338971305]"
    );

    if !cfg!(miri) {
        let text = format!("{:?}", random.take(5000).map(draw).collect::<Vec<_>>());
        let hash = text.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(31) ^ u64::from(byte));
        assert_eq!(format!("{hash:x}"), "44238dc9d92956ab");
    }
}

#[test]
fn the_bits_are_the_same_in_every_kernel_and_every_form_of_chain() {
    static FORCING: Mutex<()> = Mutex::new(());
    let _alone = FORCING.lock();
    let len = MANY.min(1000);
    // Pushing keeps this loop scalar.
    let mut expected = Vec::new();
    Random::new(5).take(len).for_each(|rng| expected.push(draw(rng)));
    for kernel in Kernel::supported() {
        kernel.force();
        assert_eq!(Random::new(5).take(len).map(draw).collect::<SoaVec<_>>(), expected);
        assert!(Random::new(5).take(len).map(draw).into_iter().eq(expected.iter().copied()));

        let mut rows = soa_vec![Draw::default(); len];
        rows.update_zip((0..len, &mut Random::new(5), &expected), |row, (index, rng, wanted)| {
            *row = if index % 3 == 0 { *wanted } else { draw(rng) };
        });
        assert_eq!(rows, expected);
        let mut random = Random::new(5);
        let heads = rows.rows().zip(&mut random).filter(|(row, _)| row.is_heads);
        assert!(heads.all(|(row, rng)| rng.u32() == row.bits));
    }
}

#[test]
#[cfg(feature = "rayon")]
#[cfg_attr(miri, ignore = "too slow")]
fn the_bits_are_the_same_on_any_number_of_threads() {
    let len = 140_001;
    let expected: Vec<f32> = Random::new(5).take(len).map(|rng| rng.normal()).collect();
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut rows = soa_vec![Draw::default(); len];
        let spawned: Vec<f32> = pool.install(|| {
            let chain = rows.rows_mut().par().zip(&mut Random::new(5));
            chain.for_each(|(row, rng)| row.single = rng.normal());
            Random::new(5).take(len).par().map(|rng| rng.normal()).collect()
        });
        assert!(spawned == expected && rows.columns().single == expected, "on {threads} threads");
    }
}

#[test]
fn each_chain_has_new_numbers_and_a_clone_repeats_them() {
    let mut random = Random::new(0);
    let first: Vec<u32> = random.take(30).map(|rng| rng.u32()).collect();
    let mut clone = random.clone();
    let second: Vec<u32> = random.take(30).map(|rng| rng.u32()).collect();
    assert!(first.iter().all(|number| !second.contains(number)));
    assert_ne!(clone, random);
    assert_eq!(clone.take(30).map(|rng| rng.u32()).collect::<Vec<_>>(), second);
    assert_eq!(clone, random);
}

#[test]
#[cfg(feature = "serde")]
fn a_run_goes_on_from_a_save() {
    let mut random = Random::new(0xffff_ffff_0000_0007);
    (0..3).for_each(|_| _ = random.take(1));
    let saved = serde_json::to_string(&random).unwrap();
    assert_eq!(saved, "[[7,4294967295],[3,0]]");
    let mut loaded: Random = serde_json::from_str(&saved).unwrap();
    assert_eq!(
        loaded.take(9).map(draw).collect::<Vec<_>>(),
        random.take(9).map(draw).collect::<Vec<_>>()
    );
    let bytes = postcard::to_allocvec(&random).unwrap();
    assert_eq!(postcard::from_bytes::<Random>(&bytes).unwrap(), random);
}

#[test]
fn a_row_goes_on_drawing_from_one_closure_to_the_next() {
    let (len, table) = (MANY.min(300), Vec::from_iter(0..64_u32));
    let in_one = |rng: &mut RowRng| {
        let (is_kept, first, second) = (rng.chance(0.7), rng.range(0..64), rng.range(0..64));
        is_kept.then(|| [first, second, rng.u32()])
    };
    let mut random = Random::new(4);
    let kept = random.take(len).filter(|rng| rng.chance(0.7));
    let looked_up = kept.gather(&table, |rng| rng.range(0..64_u32));
    let twice = looked_up.gather(&table, |(rng, _)| rng.range(0..64_u32));
    assert_eq!(
        twice.map(|((rng, first), second)| [first, second, rng.u32()]).collect::<Vec<_>>(),
        Random::new(4).take(len).filter_map(in_one).collect::<Vec<_>>()
    );

    let mut rows = soa_vec![Draw::default(); len];
    rows.rows_mut().zip(&mut random).for_each_then(
        |(row, rng)| {
            (row.bits, row.wide) = (rng.u32(), rng.u32());
            true
        },
        |(row, rng)| {
            row.is_heads = (0..4).map(|_| rng.u32()).all(|it| it != row.bits && it != row.wide)
        },
    );
    assert!(rows.rows().all(|row| row.is_heads));
}

#[test]
fn ranges_are_even_and_never_give_their_end() {
    let dice = sample(|rng| rng.range(-3..3));
    (-3..3).for_each(|face| assert_share(count(&dice, |&it| it == face), 1.0 / 6.0));
    assert!(dice.iter().all(|it| (-3..3).contains(it)));
    // With 32 bits alone, multiples of 3 would be twice as likely as the rest.
    assert_share(count(&sample(|rng| rng.range(0..3_u32 << 30)), |it| it % 3 == 0), 1.0 / 3.0);
    assert_share(count(&sample(|rng| rng.range(i32::MIN..i32::MAX)), |&it| it < 0), 0.5);
    assert_share(count(&sample(|rng| rng.range(1.0..5.0_f64)), |&it| it < 2.0), 0.25);
    assert_share(count(&sample(|rng| rng.f64()), |it| (it * 2_f64.powi(53)) as u64 % 2 == 1), 0.5);

    let whole = sample(|rng| rng.range(f32::MIN..f32::MAX));
    assert_share(count(&whole, |&it| it > f32::MAX / 2.0), 0.25);
    assert!(whole.iter().all(|it| it.is_finite()));
    assert!(sample(|rng| rng.range(1.0..1.0_f32.next_up())).iter().all(|&it| it == 1.0));
    assert!(sample(|rng| rng.range(0.0..5e-324)).iter().all(|&it: &f64| it == 0.0));
    let coarse = sample(|rng| rng.range(16_777_216.0..16_777_224.0_f32));
    for step in 0..4 {
        assert_share(count(&coarse, |&it| it == 16_777_216.0 + 2.0 * step as f32), 0.25);
    }
}

#[test]
fn a_bad_range_panics_before_the_chain_ends() {
    let mut rows = soa_vec![Draw::default(); 70];
    rows.rows_mut().enumerate().for_each(|(index, row)| row.die = i32::from(index != 41));
    let mut random = Random::new(0);
    let mut messages = vec![
        panic_message(|| rows.rows().zip(&mut random).map(|(it, rng)| rng.range(0..it.die)).max()),
        panic_message(|| random.take(3).for_each_then(|_| true, |rng| _ = rng.range(2..2))),
    ];
    for (low, high) in [(1.0, 1.0), (2.0, 1.0), (0.0, f32::NAN), (0.0, f32::INFINITY)] {
        messages.push(panic_message(|| random.take(3).map(|rng| rng.range(low..high)).count()));
    }
    assert!(messages.iter().all(|it| it.contains("a range that is empty")), "{messages:?}");

    let valid =
        rows.rows().zip(&mut random).map(|(it, rng)| (it.die > 0).then(|| rng.range(0..it.die)));
    assert_eq!(valid.filter(Option::is_some).count(), 69);
}

#[test]
fn chances_are_as_asked() {
    for p in [0.0, 0.001, 0.3, 1.0] {
        assert_share(count(&sample(|rng| rng.chance(p)), |&it| it), p.into());
    }
    assert!(
        sample(|rng| rng.chance(7.0) && !rng.chance(-1.0) && !rng.chance(f32::NAN))
            .iter()
            .all(|&it| it)
    );
}

#[test]
#[cfg_attr(miri, ignore = "too few draws")]
fn normals_are_normal_and_independent() {
    let pairs = sample(|rng| rng.normal_pair());
    for (bound, share) in [(-3.0, 0.001_35), (-1.0, 0.158_655), (0.0, 0.5), (2.0, 0.977_25)] {
        assert_share(count(&pairs, |&(x, _)| x < bound), share);
        assert_share(count(&pairs, |&(_, y)| y < bound), share);
        assert_share(count(&pairs, |&(x, y)| x < bound && y < 1.0), share * 0.841_345);
        assert_share(count(&pairs, |&(x, y)| x - y < bound * 2_f32.sqrt()), share);
    }
}

#[test]
#[cfg_attr(miri, ignore = "too few draws")]
fn neighbouring_rows_draws_chains_and_seeds_are_unrelated() {
    let bits = |random: &mut Random, len| random.take(len).map(|rng| rng.u32()).collect::<Vec<_>>();
    let (rows, mut random) = (bits(&mut Random::new(0), 2 * MANY), Random::new(0));
    let zipped = |a: Vec<u32>, b: Vec<u32>| Vec::from_iter(a.into_iter().zip(b));
    let first_of = |seed| bits(&mut Random::new(seed), 1)[0];
    let samples = [
        rows.chunks(2).map(|two| (two[0], two[1])).collect(),
        zipped(rows[..MANY].to_vec(), rows[1 << 16..].to_vec()),
        sample(|rng| (rng.u32(), rng.u32())),
        zipped(bits(&mut random, MANY), bits(&mut random, MANY)),
        zipped(bits(&mut Random::new(0), MANY), bits(&mut Random::new(1), MANY)),
        (0..MANY as u64).map(|half| (first_of(2 * half), first_of(2 * half + 1))).collect(),
    ];
    for (which, pairs) in samples.iter().enumerate() {
        for shift in (0..32).step_by(4) {
            let mut counts = [0_u32; 256];
            pairs.iter().for_each(|(a, b)| {
                counts[((a >> shift & 15) << 4 | b >> shift & 15) as usize] += 1
            });
            let mean = MANY as f64 / 256.0;
            let chi_squared: f64 =
                counts.iter().map(|&it| (f64::from(it) - mean).powi(2) / mean).sum();
            assert!((165.0..365.0).contains(&chi_squared), "{which}, bit {shift}: {chi_squared}");
        }
    }
    let one_row = Random::new(0)
        .take(1)
        .fold(HashSet::new(), |_, rng| (0..MANY).map(|_| rng.u32()).collect());
    assert_eq!(one_row.len(), MANY);
}

#[test]
#[cfg(feature = "rand")]
fn a_function_for_the_rand_crate_runs_unchanged() {
    use rand::{Rng, RngExt};

    fn spawn(rng: &mut impl Rng) -> (f32, u8, [u8; 5]) {
        let mut name = [0; 5];
        rng.fill_bytes(&mut name);
        (rng.random_range(0.0..4.0), rng.random_range(1..=6), name)
    }

    let spawned = Random::new(11).take(MANY).map(spawn).collect::<Vec<_>>();
    assert_share(count(&spawned, |it| it.0 < 1.0), 0.25);
    assert_share(count(&spawned, |it| it.1 == 6), 1.0 / 6.0);
    let (first, second) = sample(|rng| (rng.u32(), rng.u32()))[0];
    assert_eq!(spawned[0].2[..], [&first.to_le_bytes()[..], &[second as u8]].concat());
}
