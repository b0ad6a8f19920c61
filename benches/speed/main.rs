//! Times `judge` beside baselines and peers on generated workloads. `docs/speed.md` has the method.
//!
//! `cargo bench --bench speed` runs every workload, and `-- class` after it those whose name holds `class`.
//! `BENCH_JUDGE` names another binary to time.

mod audit;
mod checkers;
mod class;
mod classes;
#[cfg(feature = "cluster")]
mod cluster;
mod large;
mod peers;
mod per_test;
mod regeneration;
mod scaling;
mod serve;
mod served;
mod stress;
mod task_maker;
mod tenfold;
mod timing;
mod upload;
mod variety;

use std::path::Path;

/// Writes its files into the folder, and prints a row for each measurement.
type Workload = fn(&Path);

const WORKLOADS: &[(&str, Workload)] = &[
    ("class", class::run),
    ("by-language", classes::run),
    ("explain", classes::explained),
    ("per-test", per_test::run),
    ("checkers", checkers::run),
    ("regeneration", regeneration::run),
    ("stress", stress::run),
    ("audit", audit::run),
    ("spec", regeneration::spec_throughput),
    ("variety", variety::pascal_and_landlock),
    ("kinds", variety::kinds_of_problem),
    ("large-files", large::files),
    ("million", large::million_results),
    ("scaling", scaling::run),
    ("tenfold", tenfold::run),
    ("upload", upload::run),
    ("serve-pages", serve::pages),
    ("serve-receipts", serve::receipts),
    ("serve-one", serve::one),
    ("serve-batch", serve::batch),
    #[cfg(feature = "cluster")]
    ("cluster", cluster::run),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("| Workload | judge | Beside | Its time | Ratio |\n| --- | --- | --- | --- | --- |");
    for (name, run) in WORKLOADS {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            // The files stay for profiling.
            let folder = timing::scratch().join(name);
            let _ = std::fs::remove_dir_all(&folder);
            // An empty workspace keeps the project's own from applying.
            timing::write(&folder, "judge.toml", "");
            run(&folder);
        }
    }
}
