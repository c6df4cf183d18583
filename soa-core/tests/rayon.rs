//! The `rayon` feature.
#![cfg(feature = "rayon")]

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use rayon::prelude::*;
use soa_core::prelude::*;

#[derive(Soa, Clone, Debug, PartialEq)]
#[soa(derive(Clone))]
struct Job {
    id: usize,
    #[soa(cold)]
    name: Arc<String>,
}

fn job(id: usize) -> Job {
    Job { id, name: Arc::new(id.to_string()) }
}

#[test]
fn the_iterators_give_what_vec_gives() {
    let len = if cfg!(miri) { 60 } else { 3000 };
    let mut rows: SoaVec<Job> =
        (0..len).into_par_iter().filter(|id| id % 3 != 0).map(job).collect();
    let mut expected = Vec::from_iter((0..len).filter(|id| id % 3 != 0).map(job));
    rows.par_extend((0..77).into_par_iter().map(job));
    expected.extend((0..77).map(job));
    rows.par_iter_mut().enumerate().for_each(|(index, row)| *row.id += index);
    expected.iter_mut().enumerate().for_each(|(index, row)| row.id += index);
    rows.par_chunks_mut(7).for_each(|mut chunk| chunk.reverse());
    expected.chunks_mut(7).for_each(<[Job]>::reverse);

    assert_eq!(rows.par_iter().map(|row| row.to_row()).collect::<Vec<_>>(), expected);
    assert!(rows.slice(5..).par_chunks(9).zip(expected[5..].par_chunks(9)).all(|(a, b)| a == b));
    assert_eq!(rows.into_par_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn an_owning_iterator_that_stops_early_drops_every_row_once() {
    let name = Arc::new(String::new());
    let rows = || SoaVec::from_iter((0..1000).map(|id| Job { id, name: name.clone() }));
    assert_eq!(
        rows().into_par_iter().skip(3).take(500).find_first(|row| row.id == 9).unwrap().id,
        9
    );
    assert!(
        catch_unwind(|| rows().into_par_iter().for_each(|row| assert!(row.id != 700))).is_err()
    );
    assert_eq!(Arc::strong_count(&name), 1);
}

#[test]
fn the_fast_loops_visit_each_row_once_and_need_only_send() {
    #[derive(Soa)]
    struct Counter(Cell<u32>, u8);

    let lens = [0, 1, 255, 256, 257, 5000, (1 << 17) + 70];
    for len in lens.map(|len| if cfg!(miri) { len.min(400) } else { len }) {
        let mut rows = SoaVec::from_iter((0..len).map(|_| Counter(Cell::new(0), 0)));
        rows.par_for_each_mut(|row| *row.0.get_mut() += 1);
        rows.slice_mut(len.min(3)..).par_update(|row| row.1 += 1);
        assert!(
            rows.iter()
                .enumerate()
                .all(|(index, row)| (row.0.get(), *row.1) == (1, u8::from(index >= 3)))
        );
    }
}

#[derive(Soa)]
struct Visit(u8, Option<ThreadId>);

fn visits(len: usize) -> SoaVec<Visit> {
    (0..len).map(|_| Visit(0, None)).collect()
}

#[test]
fn a_small_input_stays_on_the_calling_thread() {
    let mut rows = visits(255);
    rows.par_for_each_mut(|row| *row.1 = Some(thread::current().id()));
    assert!(rows.iter().all(|row| *row.1 == Some(thread::current().id())));
}

#[test]
fn threads_share_the_work_but_no_cache_line() {
    let (mut rows, workers) = (visits(1000), Mutex::new(HashMap::<ThreadId, u32>::new()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| {
        rows.slice_mut(5..).par_for_each_mut(|row| {
            thread::sleep(Duration::from_micros(200));
            *row.1 = Some(thread::current().id());
            *workers.lock().unwrap().entry(thread::current().id()).or_default() += 1;
        });
    });
    assert!(workers.into_inner().unwrap().len() > 1);
    for pair in rows.slice(5..).windows(2).filter(|pair| pair.at(0).1 != pair.at(1).1) {
        assert_eq!(std::ptr::from_ref(pair.at(1).0).addr() % 64, 0);
    }
}

#[test]
fn a_panic_in_one_piece_leaves_every_row_whole() {
    let (len, fatal) = if cfg!(miri) { (300, 200) } else { ((1 << 17) + 5, 70_000) };
    let mut rows = SoaVec::from_iter((0..len).map(job));
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        rows.par_update(|row| {
            *row = job(row.id + 1);
            assert!(row.id != fatal);
        });
    }));
    assert!(outcome.is_err() && rows.len() == len);
    assert!(rows.iter().all(|row| **row.name == row.id.to_string()));
}
