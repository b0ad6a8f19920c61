//! Inputs far larger than the main workloads have: huge files, and a million results.

use std::path::Path;

use crate::per_test::{PROGRAM, write_sums};
use crate::timing::{checked, joined, lone_row, numbers, row, shell, time, write};

const COPY: &str = "#include <unistd.h>
char block[65536]; int main(void) { long n; while ((n = read(0, block, sizeof block)) > 0) write(1, block, n); }";
const COUNT: &str = r#"#include <stdio.h>
#include <unistd.h>
char block[65536]; int main(void) { long n, size = 0; while ((n = read(0, block, sizeof block)) > 0) size += n; printf("%ld\n", size); }"#;

pub fn files(folder: &Path) {
    let compared = |workload: &str, ours: &str, name: &str, theirs: &str| {
        row(
            workload,
            time(folder, "true", &format!("$JUDGE compare {ours}")),
            name,
            time(folder, "true", theirs),
        );
    };
    let values = || numbers(2, 1_000_000_000).take(10_000_000);
    write(folder, "line.ans", joined(values(), " ") + "\n");
    write(folder, "line.out", joined(values(), "  ") + " \n");
    compared("One line of 100 MB", "line.out line.ans", "`diff -w`", "diff -w line.out line.ans");

    let decimals = |digits: usize| -> String {
        values().take(5_000_000).map(|value| format!("{:.digits$}\n", value as f64 / 7e3)).collect()
    };
    write(folder, "floats.ans", decimals(9));
    write(folder, "floats.out", decimals(7));
    let awk = "paste floats.out floats.ans | awk '$1 - $2 > 1e-6 || $2 - $1 > 1e-6 { exit 1 }'";
    compared("5 million floats", "floats.out floats.ans --checker floats", "`awk`", awk);

    let lines = joined(values(), "\n");
    write(folder, "problems/copy/1.in", format!("{lines}\n1\n"));
    write(folder, "problems/copy/1.ans", format!("{lines}\n2\n"));
    write(folder, "copy.c", COPY);
    write(folder, "count.c", COUNT);
    write(folder, "problems/count/problem.toml", "time = '5s'");
    shell(
        folder,
        "gcc -O2 copy.c -o copy; gcc -O2 count.c -o count; cd problems/count
         for _ in {1..10}; do cat ../copy/1.in; done >1.in; stat -c %s 1.in >1.ans; sleep 3",
    );
    let wrong = "{ $JUDGE run copy.c --fresh || true; } | grep 'line 10000001'";
    let script = "./copy <problems/copy/1.in >out; ! diff out problems/copy/1.ans";
    row(
        "A wrong last line of 100 MB",
        time(folder, wrong, wrong),
        "the program and `diff`",
        time(folder, "true", script),
    );
    let (run, alone) = (
        "$JUDGE run count.c --fresh",
        time(folder, "true", "./count <problems/count/1.in | cmp - problems/count/1.ans"),
    );
    row("A test of 1 GB, cold", time(folder, "rm -rf cache", run), "the program alone", alone);
    row("A test of 1 GB, again", time(folder, "true", run), "the program alone", alone);
}

/// Writes a course of ten problems with 50 tests each. A problem has 20 different programs, which the students share,
/// and a quarter of them are wrong on every test.
pub fn write_course(folder: &Path, class: &str, students: usize) {
    for problem in 0..10 {
        write_sums(&folder.join(format!("problems/p{problem}")), 50, problem);
        for student in 0..students {
            let kind = student % 20;
            let sum = format!("a + b + {} /* {problem} {kind} */", if kind < 5 { kind + 1 } else { 0 });
            write(folder, &format!("{class}/s{student}/p{problem}.c"), PROGRAM.replace("a + b", &sum));
        }
    }
}

pub fn million_results(folder: &Path) {
    write_course(folder, "class", 2000);
    let all_graded = |output: &str| assert_eq!(output.matches("100 AC").count(), 15_000);
    lone_row(
        "A million results, cold",
        checked(folder, "rm -rf cache", "$JUDGE grade class -j2", all_graded),
    );
    lone_row("A million results, unchanged", checked(folder, "true", "$JUDGE grade class -j2", all_graded));
    let with_reports = "$JUDGE grade class -j2 --out marks";
    lone_row("The same with `--out`", checked(folder, "rm -rf marks", with_reports, all_graded));
    lone_row("The same into that folder again", checked(folder, "true", with_reports, all_graded));
    lone_row(
        "Their reports, in another language",
        time(folder, "$JUDGE report marks --lang en", "$JUDGE report marks --lang vi -j2"),
    );
    lone_row("Their copying check", time(folder, "true", "$JUDGE similar class -j2"));
}
