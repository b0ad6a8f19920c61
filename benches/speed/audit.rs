//! Audit: 40 C++ programs on 1,000 inputs each, by their own vote, once they are compiled.

use std::path::Path;

use crate::timing::{checked, lone_row, write};

const STUDENTS: usize = 40;
/// So many of the programs take the best sum of an empty stretch to be 0.
const WRONG: usize = 4;

fn solution(student: usize) -> String {
    let start = if student < WRONG { "0" } else { "LLONG_MIN" };
    format!(
        "#include <bits/stdc++.h>\nint main() {{ long long n, a{student}, sum = 0, best = {start}; std::cin >> n;\n\
         while (n-- && std::cin >> a{student}) sum = std::max(sum, 0LL) + a{student}, best = std::max(best, sum);\n\
         std::cout << best << '\\n'; }}\n"
    )
}

pub fn run(folder: &Path) {
    write(folder, "problems/best/problem.toml", "generate = []");
    write(folder, "problems/best/input.spec", "line n in 1..1000\nline a[n] in -1000..1000");
    write(folder, "problems/best/1.in", "3\n2 -1 4\n");
    write(folder, "problems/best/1.ans", "5\n");
    for student in 0..STUDENTS {
        write(folder, &format!("class/student-{student:02}/best.cpp"), solution(student));
    }
    let script = "$JUDGE audit class --seed 1 --cases 1000 -j2 --json || true";
    let check = |output: &str| {
        let found =
            &serde_json::from_str::<serde_json::Value>(output).expect("it prints JSON")["problems"][0];
        assert_eq!(
            (found["cases"].as_u64(), found["doubts"].as_array().map(Vec::len)),
            (Some(1000), Some(WRONG))
        );
    };
    let compile = "$JUDGE audit class --seed 1 --cases 50 -j2 || true";
    lone_row("Audit, 40 C++ programs on 1,000 inputs", checked(folder, compile, script, check));
}
