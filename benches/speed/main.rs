//! Times `judge` beside baselines and peers on generated workloads. `docs/speed.md` has the method.
//!
//! `cargo bench` runs every workload, and `cargo bench -- class` those whose name holds `class`.

mod checkers;
mod class;
mod per_test;
mod regeneration;
mod stress;
mod timing;

use std::path::Path;

/// Writes its files into the folder, and prints a row for each measurement.
type Workload = fn(&Path);

const WORKLOADS: &[(&str, Workload)] = &[
    ("class", class::run),
    ("per-test", per_test::run),
    ("checkers", checkers::run),
    ("regeneration", regeneration::run),
    ("spec", regeneration::spec_throughput),
    ("stress", stress::run),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("| Workload | judge | Beside | Its time | Ratio |\n| --- | --- | --- | --- | --- |");
    for (name, run) in WORKLOADS {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            // The files stay for profiling.
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed").join(name);
            let _ = std::fs::remove_dir_all(&folder);
            std::fs::create_dir_all(&folder).expect("a scratch folder");
            // An empty workspace keeps the project's own from applying.
            timing::write(&folder, "judge.toml", "");
            run(&folder);
        }
    }
}
