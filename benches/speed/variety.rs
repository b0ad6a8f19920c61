//! Other languages and other kinds of problem than the main workloads have.

use std::path::Path;

use crate::class::{self, COLD, Class, SCRIPT};
use crate::per_test::{PROGRAM, write_sums};
use crate::timing::{row, shell, time, write};

const PASCAL: &str = "var seen: array[0..1000000] of boolean; n, i, x, answer: longint;
begin read(n); if n < -STUDENT then halt(1);
for i := 1 to n do begin read(x); if not seen[x] then inc(answer); seen[x] := true end;
writeln(answer) end.";

pub fn pascal_and_landlock(folder: &Path) {
    let own = &folder.join("pascal");
    write(own, "judge.toml", "");
    let class =
        Class::write(own, 12, |student| ("pas", PASCAL.replace("STUDENT", &student.to_string()), "AC"));
    row("Class of 12 in Pascal, cold", class.graded(own, COLD, "-j2"), SCRIPT, class.scripted(own));
    let class = Class::write(folder, 24, class::program);
    let [landlock, namespaces] =
        ["landlock", "namespaces"].map(|mode| class.graded(folder, COLD, &format!("-j2 --sandbox {mode}")));
    row("Class of 24 in C++ under Landlock, cold", landlock, "namespaces", namespaces);
}

const CHECKER: &str = r#"#include <stdio.h>
int main(int argc, char **argv) { long a, b; fscanf(fopen(argv[2], "r"), "%ld", &a); return scanf("%ld", &b) == 1 && a == b ? 42 : 43; }"#;

/// 500 tests each, beside the loop that a teacher would write for that kind.
pub fn kinds_of_problem(folder: &Path) {
    let with_files =
        PROGRAM.replace("long a", r#"freopen("AB.INP", "r", stdin); freopen("AB.OUT", "w", stdout); long a"#);
    write(folder, "files.c", with_files);
    write(folder, "problems/files/problem.toml", "input = 'AB.INP'\noutput = 'AB.OUT'");
    write(folder, "checked.c", PROGRAM);
    write(folder, "problems/checked/checker.c", CHECKER);
    shell(
        folder,
        "gcc -O2 files.c -o files; gcc -O2 checked.c -o checked; gcc -O2 problems/checked/checker.c -o checker",
    );
    for (name, id, step) in [
        ("500 tests in named files", "files", "cp $input AB.INP; ./files; cmp AB.OUT $answer"),
        (
            "500 tests with a checker program",
            "checked",
            "./checked <$input >out; ./checker $input $answer . <out; [ $? = 42 ]",
        ),
    ] {
        write_sums(&folder.join("problems").join(id), 500, 1);
        let ours = format!("$JUDGE run {id}.c --fresh -j2");
        let script =
            format!("for input in problems/{id}/*.in; do answer=${{input%.in}}.out; {step} || exit; done");
        row(name, time(folder, &ours, &ours), "shell loop", time(folder, "true", &script));
    }
}
