//! Runs commands, takes medians and prints rows.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub time: Duration,
    /// The peak of the largest process, which may be a compiler or a program under test.
    pub memory_kib: u64,
}

impl Cost {
    /// What each of `steps` adds to `less`.
    pub fn slope(self, less: Self, steps: u32) -> Self {
        Self { time: self.time.saturating_sub(less.time) / steps, ..self }
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.time.as_secs_f64();
        let (value, unit) = if seconds < 1.0 { (seconds * 1000.0, "ms") } else { (seconds, "s") };
        let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
        write!(f, "{value:.decimals$} {unit}, {} MB", (self.memory_kib * 1024).div_ceil(1_000_000))
    }
}

pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed")
}

/// The binary that is timed.
pub fn judge() -> PathBuf {
    let path = std::env::var_os("BENCH_JUDGE").unwrap_or(env!("CARGO_BIN_EXE_judge").into());
    std::path::absolute(path).expect("BENCH_JUDGE is a path")
}

pub fn runs() -> usize {
    std::env::var("BENCH_RUNS").ok().and_then(|runs| runs.parse().ok()).unwrap_or(3)
}

/// The command, to run in `folder` with `$JUDGE` as the binary.
pub fn prepared(mut command: Command, folder: &Path) -> Command {
    command.current_dir(folder).stdin(Stdio::null());
    command.env("JUDGE", judge()).env("JUDGE_CACHE_DIR", folder.join("cache"));
    // Cargo's library path would slow down the start of every dynamically linked program.
    command.env_remove("LD_LIBRARY_PATH").env("PATH", search_path());
    command
}

/// Runs a shell script, and returns its cost and output.
pub fn shell(folder: &Path, script: &str) -> (Cost, String) {
    // GNU time is small, whereas a child of this process would inherit its peak memory.
    let mut command = prepared(Command::new("/usr/bin/time"), folder);
    command.args(["-f", "\n%M", "bash", "-o", "pipefail", "-c", script]);
    let start = Instant::now();
    let output = command.output().expect("GNU time is installed");
    let time = start.elapsed();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "`{script}` failed:\n{stdout}\n{stderr}");
    let memory_kib = stderr.lines().last().and_then(|line| line.parse().ok()).expect("time prints the peak");
    (Cost { time, memory_kib }, stdout.into_owned())
}

/// The system's folders come first, so that nobody pays for a version manager's shim.
fn search_path() -> String {
    format!("/usr/bin:/bin:{}", std::env::var("PATH").unwrap_or_default())
}

/// The median of `BENCH_RUNS` runs of `script`, three by default. `before` runs untimed ahead of each, and `check`
/// gets each one's output.
pub fn checked(folder: &Path, before: &str, script: &str, check: impl Fn(&str)) -> Cost {
    in_turns(folder, before, [script], check)[0]
}

/// The same for scripts that take turns, so that the machine's drift cannot pass for a small difference.
pub fn in_turns<const N: usize>(
    folder: &Path,
    before: &str,
    scripts: [&str; N],
    check: impl Fn(&str),
) -> [Cost; N] {
    let runs = runs();
    let measure = |script| {
        shell(folder, before);
        let (cost, output) = shell(folder, script);
        check(&output);
        cost
    };
    let mut turns: Vec<_> = (0..runs).map(|_| scripts.map(measure)).collect();
    std::array::from_fn(|script| {
        turns.sort_by_key(|turn| turn[script]);
        turns[runs / 2][script]
    })
}

/// For a script whose exit status is its check.
pub fn time(folder: &Path, before: &str, script: &str) -> Cost {
    checked(folder, before, script, |_| ())
}

pub fn row(workload: &str, ours: Cost, other: &str, theirs: Cost) {
    let ratio = theirs.time.as_secs_f64() / ours.time.as_secs_f64();
    println!("| {workload} | {ours} | {other} | {theirs} | {ratio:.1}x |");
}

pub fn lone_row(workload: &str, ours: impl Display) {
    println!("| {workload} | {ours} | | | |");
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
