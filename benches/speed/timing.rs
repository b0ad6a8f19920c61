//! Runs commands, takes medians and prints rows.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Runs a shell script in `folder`, where `$JUDGE` is the binary, and returns its time and output.
pub fn shell(folder: &Path, script: &str) -> (Duration, String) {
    let mut command = Command::new("bash");
    command.args(["-c", script]).current_dir(folder).stdin(Stdio::null());
    command.env("JUDGE", env!("CARGO_BIN_EXE_judge")).env("JUDGE_CACHE_DIR", folder.join("cache"));
    // Cargo's library path would slow down the start of every dynamically linked program.
    command.env_remove("LD_LIBRARY_PATH").env("PATH", search_path());
    let start = Instant::now();
    let output = command.output().expect("bash starts");
    let time = start.elapsed();
    let text = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(output.status.success(), "`{script}` failed:\n{}\n{}", text[0], text[1]);
    (time, text.into_iter().next().unwrap_or_default())
}

/// The system's folders come first, so that nobody pays for a version manager's shim.
fn search_path() -> String {
    format!("/usr/bin:/bin:{}", std::env::var("PATH").unwrap_or_default())
}

/// `BENCH_RUNS` measurements, three by default, and their median.
pub fn median(mut measure: impl FnMut() -> Duration) -> Duration {
    let runs = std::env::var("BENCH_RUNS").ok().and_then(|runs| runs.parse().ok()).unwrap_or(3);
    let mut times: Vec<_> = (0..runs).map(|_| measure()).collect();
    times.sort();
    times[times.len() / 2]
}

/// The median time of `script`, with `before` run untimed ahead of each measurement.
pub fn time(folder: &Path, before: &str, script: &str) -> Duration {
    median(|| {
        shell(folder, before);
        shell(folder, script).0
    })
}

/// A peer from PyPI, looked for in `BENCH_PEERS` and then on `PATH`.
pub fn peer(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("BENCH_PEERS").or_else(|| std::env::var_os("PATH"));
    let found = which::which_in(name, folders, ".").ok();
    if found.is_none() {
        eprintln!("{name} is not installed, so its rows are left out");
    }
    found
}

/// The command for `oj`, with a note in its cache that keeps it from looking for updates.
pub fn oj(folder: &Path) -> Option<String> {
    let checked = serde_json::json!({ "time": u32::MAX, "version": "0.0.0" });
    let note = serde_json::json!({ "online-judge-tools": checked, "online-judge-api-client": checked });
    write(folder, "xdg/online-judge-tools/pypi.json", note.to_string());
    Some(format!("XDG_CACHE_HOME={}/xdg {}", folder.display(), peer("oj")?.display()))
}

pub fn row(workload: &str, ours: Duration, other: &str, theirs: Duration) {
    let ratio = theirs.as_secs_f64() / ours.as_secs_f64();
    println!("| {workload} | {ours:.2?} | {other} | {theirs:.2?} | {ratio:.1}x |");
}

pub fn write(folder: &Path, name: &str, contents: impl AsRef<[u8]>) {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder is made");
    std::fs::write(path, contents).expect("the file is written");
}

/// Repeatable numbers from 1 to `most`.
pub fn numbers(seed: u64, most: u64) -> impl Iterator<Item = u64> {
    let step = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
    std::iter::successors(Some(seed), step).skip(2).map(move |state| (state >> 33) % most + 1)
}

pub fn joined(numbers: impl IntoIterator<Item = u64>, separator: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(separator)
}
