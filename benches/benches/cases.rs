//! Every case under criterion.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for case in soa_benches::all(false) {
        let mut group = criterion.benchmark_group(case.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(case.rows as u64));
        for contender in (case.contenders)(case.rows) {
            group.bench_function(BenchmarkId::new(&contender.name, case.rows), |bencher| {
                bencher.iter_custom(|count| {
                    (0..count).map(|_| contender.sample(case.rows, false).time).sum()
                });
            });
        }
    }
    criterion.final_summary();
}
