//! The built-in checkers on large outputs that are right, but laid out differently from the answer.

use std::path::Path;

use crate::timing::{joined, numbers, row, time, write};

pub fn run(folder: &Path) {
    let beside = |workload: &str, ours: &str, name: &str, theirs: &str| {
        row(workload, time(folder, ours, ours), name, time(folder, "true", theirs));
    };
    let integers: Vec<_> = numbers(1, 1_000_000_000).take(10_000_000).collect();
    let lines = |separator: &str| -> String {
        integers.chunks(10).map(|line| joined(line.iter().copied(), separator) + "\n").collect()
    };
    write(folder, "tokens.ans", lines(" "));
    write(folder, "tokens.out", lines("  "));
    beside("Tokens", "$JUDGE compare tokens.out tokens.ans", "`diff -w`", "diff -w tokens.out tokens.ans");

    let mut pairs: Vec<_> =
        integers.chunks(2).take(2_000_000).map(|pair| format!("{} {}\n", pair[0], pair[1])).collect();
    write(folder, "lines.out", pairs.concat());
    pairs.sort_by_cached_key(|line| line.chars().rev().collect::<String>());
    write(folder, "lines.ans", pairs.concat());
    beside(
        "Any order",
        "$JUDGE compare lines.out lines.ans --checker unordered-lines",
        "`sort` and `cmp`",
        "export LC_ALL=C; cmp <(sort lines.out) <(sort lines.ans) && wait",
    );
}
