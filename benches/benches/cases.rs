//! Every case under criterion. A case's results are checked before its first variant is timed.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use soa_benches::Group;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for case in soa_benches::all(false) {
        // The rivals run loops that other groups have too, under the same names.
        let prefix = if case.group == Group::Rivals { "rivals, " } else { "" };
        let mut group = criterion.benchmark_group(format!("{prefix}{}", case.name));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(case.rows as u64));
        let variants = (case.variants)(case.rows);
        // Lazy, so that a case which the filter leaves out is not run.
        let checked = LazyCell::new(|| case.check(&variants));
        for variant in &variants {
            group.bench_function(BenchmarkId::new(&variant.name, case.rows), |bencher| {
                if let Err(difference) = &*checked {
                    panic!("{difference}");
                }
                bencher.iter_custom(|count| (0..count).map(|_| variant.time(case.rows)).sum());
            });
        }
    }
    criterion.final_summary();
}
