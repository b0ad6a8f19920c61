//! Stress: two C++ programs on five integers a case, and the shrinking of a large failure.

use std::path::Path;

use crate::peers::oj;
use crate::timing::{Cost, joined, lone_row, numbers, row, shell, time, write};

const CASES: [u32; 2] = [500, 2500];
const GENERATOR: &str = r#"
#include <cstdio>
#include <cstdlib>
#include <random>
int main(int argc, char **argv) {
    // oj passes no seed.
    std::mt19937 random(argc > 1 ? atoi(argv[1]) : std::random_device()());
    puts("5");
    for (int i = 0; i < 5; i++) printf("%d%c", int(random() % 1000) + 1, i < 4 ? ' ' : '\n');
}
"#;

fn solution(term: &str) -> String {
    format!(
        "#include <iostream>\nint main() {{ long long n, a, last = 0, sum = 0; std::cin >> n;\n\
         while (n-- && std::cin >> a) sum += {term}, last = a;\nstd::cout << sum << '\\n'; }}\n"
    )
}

pub fn run(folder: &Path) {
    write(folder, "problems/spec/input.spec", "line n in 5..5\nline a[n] in 1..1000");
    write(folder, "problems/program/gen.cpp", GENERATOR);
    write(folder, "problems/program/problem.toml", "[[generate]]\nname = 'g'\nprogram = 'gen.cpp'");
    write(folder, "problems/large/input.spec", "line n in 1..200000\nline a[n] in 1..10^9");
    for problem in ["spec", "program", "large"] {
        write(folder, &format!("problems/{problem}/solutions/accepted/ref.cpp"), solution("a"));
    }
    write(folder, "alt.cpp", solution("a + 0"));
    let slope = |script: &dyn Fn(u32) -> String| {
        let [few, many] = CASES.map(|cases| time(folder, &script(1), &script(cases)));
        many.slope(few, CASES[1] - CASES[0])
    };
    let ours = ["spec", "program"]
        .map(|id| slope(&|cases| format!("$JUDGE stress alt.cpp -p {id} -j2 --cases {cases}")));
    let theirs = oj(folder).map(|oj| {
        shell(folder, "g++ -O2 alt.cpp -o alt; cd problems/program; g++ -O2 gen.cpp -o ../../gen; g++ -O2 solutions/*/*.cpp -o ../../ref");
        // It counts only failures, so it is given a time, and its cases are counted from its log.
        let script = format!("timeout -s INT 10 env {oj} generate-input -j2 --hack-expected ./ref --hack ./alt ./gen 2 2>&1 | grep -c 'generate input' || true");
        let (cost, cases) = shell(folder, &script);
Cost { time: cost.time / cases.trim().parse().expect("grep prints a count"), ..cost }
    });
    for (source, ours) in ["input.spec", "a generator program"].into_iter().zip(ours) {
        let workload = format!("Stress, a case from {source}");
        match theirs {
            Some(theirs) => row(&workload, ours, "oj", theirs),
            None => lone_row(&workload, ours),
        }
    }

    let mut values: Vec<_> = numbers(1, 1_000_000_000).take(200_000).collect();
    values[123_457] = values[123_456];
    write(folder, "large.in", format!("200000\n{}\n", joined(values, " ")));
    write(folder, "wrong.cpp", solution("a * (a != last || a < 1000)"));
    let shrink = "{ $JUDGE stress wrong.cpp -p large --from large.in -j2 || true; } | grep -x '  1000 1000'";
    lone_row("Shrinking 200,000 integers to 2", time(folder, shrink, shrink));
}
