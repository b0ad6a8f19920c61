//! Making tests: 200 of 1,000 integers from C++ programs, and the spec's own speed on large inputs.

use std::path::Path;

use crate::peers::peer;
use crate::timing::{lone_row, row, shell, time, write};

const GENERATOR: &str = r#"
#include <cstdio>
#include <cstdlib>
#include <random>
int main(int argc, char **argv) {
    // pisek asks for a list of inputs first.
    if (argc < 2) return puts("g repeat=200"), 0;
    std::mt19937_64 random(strtoull(argv[argc - 1], nullptr, 16));
    puts("1000");
    for (int i = 1; i <= 1000; i++) printf("%d%c", int(random() % 1000000000), i < 1000 ? ' ' : '\n');
}
"#;
const VALIDATOR: &str = r#"
#include <cstdio>
int main() {
    int n, a;
    if (scanf("%d", &n) != 1 || n < 1 || n > 1000) return 43;
    while (n--) if (scanf("%d", &a) != 1 || a < 0 || a > 1000000000) return 43;
    return 42;
}
"#;
const SOLUTION: &str = r#"
#include <cstdio>
int main() {
    long long n, a, sum = 0;
    scanf("%lld", &n);
    while (n-- && scanf("%lld", &a) == 1) sum += a;
    printf("%lld\n", sum);
}
"#;
const PISEK: &str = "[task]\nversion=v3\n[tests]\nhas_sample_test=no\nin_gen=gen\ngen_type=pisek-v1\nvalidator=validator\n\
    validator_type=simple-42\nout_check=tokens\nchecks.generator_respects_seed=off\n\
    [test01]\npoints=1\nin_globs=g*.in\n[solution_sum]\nprimary=yes\n";

pub fn run(folder: &Path) {
    write(folder, "problems/sum/problem.toml", "[[generate]]\nname = 'g'\ncount = 200\nprogram = 'gen.cpp'");
    write(folder, "problems/sum/solutions/accepted/sum.cpp", SOLUTION);
    for place in ["problems/sum", "pisek"] {
        write(folder, &format!("{place}/gen.cpp"), GENERATOR);
        write(folder, &format!("{place}/validator.cpp"), VALIDATOR);
    }
    let ours = time(folder, "rm -rf cache testdata", "$JUDGE gen -j2");
    assert_eq!(shell(folder, "ls testdata/cases/sum/*.ans | wc -l").1.trim(), "200");
    let Some(pisek) = peer("pisek") else { return lone_row("Regeneration", ours) };
    write(folder, "pisek/sum.cpp", SOLUTION);
    write(folder, "pisek/config", PISEK);
    let test = format!("{pisek} --plain test -j2 -a -f");
    row("Regeneration", ours, "pisek", time(&folder.join("pisek"), "rm -rf .pisek build tests", &test));
}

const FORMATS: [(&str, &str); 7] = [
    ("an array", "line a[5*10^6] in -10^9..10^9"),
    ("a grid of digits", "grid a[5000][5000] in 0..9"),
    ("a string", "line s[5*10^7] of \"a-z\""),
    ("a permutation", "line p[5*10^6] permutation"),
    ("queries", "line n in 1..10^6\nrepeat 4*10^6: line l in 1..n, r in l..n"),
    ("a weighted tree", "tree 2*10^6, w in 1..10^9"),
    ("a simple graph", "graph 10^6, 2*10^6 simple connected, w in 1..10^9"),
];

/// Whole commands on one core, so reading, hashing and copying count against the spec too.
pub fn spec_throughput(folder: &Path) {
    for (name, spec) in FORMATS {
        write(folder, "problems/made/input.spec", spec);
        write(folder, "problems/made/problem.toml", "[[generate]]\nname = 'g'\nshape = 'largest'");
        write(folder, "problems/made/solutions/accepted/a.c", "int main(void) { return 0; }");
        write(folder, "problems/given/input.spec", spec);
        write(folder, "problems/given/1.ans", "0");
        shell(
            folder,
            "rm -rf testdata; $JUDGE gen made; cp testdata/cases/made/g.in problems/given/1.in; $JUDGE gen given",
        );
        let megabytes =
            folder.join("problems/given/1.in").metadata().expect("the input exists").len() as f64 / 1e6;
        let validating = time(folder, "true", "$JUDGE gen given --check --fresh -j1");
        // The input is known to be valid by now, so this does not validate it again.
        let generating = time(folder, "true", "$JUDGE gen made --check -j1");
        let [validating, generating] =
            [validating, generating].map(|cost| megabytes / cost.time.as_secs_f64());
        lone_row(
            &format!("`input.spec`, {name}"),
            format!("validates {validating:.0} MB/s, generates {generating:.0}"),
        );
    }
}
