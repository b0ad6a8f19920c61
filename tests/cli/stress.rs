//! `judge stress`, `grade --explain` and `verify --stress`.

use crate::planted::planted;
use crate::support::{Workspace, column};

const ARRAY: &str = "line n in 1..200000\nline a[n] in 1..10^9\n";
/// Wrong when an odd number above 700 comes somewhere before a multiple of 1000.
const RARE: &str = "int main() { ll n = in(), s = 0, odd = 0; while (n--) { ll x = in(); \
                    s += x + (BUG && odd && x % 1000 == 0); odd |= x > 700 && x % 2; } out(s); }";
const OVERFLOW: &str = "int main() { ll n = in(), s = 0; while (n--) s += in(); out(BUG ? (int)s : s); }";

#[test]
fn the_seed_repeats_the_result_with_any_number_of_jobs() {
    let workspace = planted(ARRAY, RARE);
    let first = workspace.json("stress p.c --cases 3000", 1);
    for jobs in [1, 7] {
        assert_eq!(
            workspace.json(&format!("stress p.c --cases 3000 -j{jobs} --seed {}", first["seed"]), 1),
            first
        );
    }
    let clean = workspace.json("stress problems/p/solutions/accepted/p.c --cases 50", 0);
    assert_eq!((&clean["found"], &clean["cases"]), (&false.into(), &50.into()));
}

#[test]
fn a_large_failing_test_shrinks_to_a_few_lines() {
    let workspace = planted(ARRAY, RARE);
    let values = (0..200_000).map(|index| match index {
        61_234 => 999_999_937,
        170_001 => 5_000_000,
        _ => 2 + index % 400 * 2,
    });
    workspace.write(
        "problems/p/17.in",
        format!("200000\n{}", values.map(|value| format!("{value} ")).collect::<String>()),
    );
    let found = workspace.json("stress p.c --from 17", 1);
    assert!(found["input"].as_str().unwrap().starts_with("2\n701 "), "{found}");
    assert_ne!(found["expected"], found["output"]);
    workspace.judge("stress p.c --from smallest").exits(0).says("passes smallest");
}

#[test]
fn a_counterexample_keeps_its_kind_of_failure() {
    let workspace = planted(ARRAY, "int main() { ll n = in(); if (BUG && n > 4) abort(); out(BUG); }");
    let found = workspace.write("long.in", "9\n1 2 3 4 5 6 7 8 9").json("stress p.c --from long.in", 1);
    assert_eq!((&found["verdict"], &found["input"]), (&"RE".into(), &"5\n1 1 1 1 1\n".into()));
}

#[test]
fn without_a_spec_the_generator_and_the_validator_do_the_shrinking() {
    let workspace = planted(
        "",
        "int main() { ll n = in(), m = 0; while (n--) m = max(m, in()); out(BUG && m > 900 ? 0 : m); }",
    );
    std::fs::remove_file(workspace.path("problems/p/input.spec")).unwrap();
    let generator = "int n = atoi(argv[1]); srand(atoi(argv[2])); printf(\"%d\\n\", n); while (n--) printf(\"%d \", rand() % 902);";
    workspace.write("problems/p/gen.c", crate::support::c(generator));
    workspace
        .write("problems/p/problem.toml", "generate = [{ name = 'g', program = 'gen.c', args = [50000] }]");
    let unchecked = workspace
        .judge("stress p.c --seed 1 --json")
        .exits(1)
        .says("nothing checks that inputs are valid")
        .json();
    assert!(unchecked["input"].as_str().unwrap().len() < 20_000);
    let validator = "int n, x; if (scanf(\"%d\", &n) != 1 || n < 1) return 43; while (scanf(\"%d\", &x) == 1) n--; return n ? 43 : 42;";
    workspace.write("problems/p/validator.c", crate::support::c(validator));
    assert_eq!(workspace.json("stress p.c --seed 1", 1)["input"], "1\n901\n");
}

#[test]
fn save_puts_the_counterexample_in_a_group_whose_bounds_it_meets() {
    let workspace = planted(ARRAY, OVERFLOW);
    let groups =
        "groups = [{ name = 'low', points = 50, constraints = 'a <= 1000' }, { name = 'high', points = 50 }]";
    workspace.write("problems/p/problem.toml", format!("{groups}\ngenerate = [{{ name = 'low-1', shape = 'smallest' }}, {{ name = 'high-1', shape = 'smallest' }}]"));
    workspace.judge("run p.c").exits(0);
    workspace.judge("stress p.c --group low --cases 150").exits(0);
    workspace
        .judge("stress p.c --save")
        .exits(1)
        .says("tests/high-stress-1.in, in the group `high`; marks may change");
    assert_eq!(workspace.json("run p.c", 1)["score"], 50.0);
}

#[test]
fn explain_attaches_a_small_input_and_changes_no_mark() {
    let workspace = planted(ARRAY, OVERFLOW);
    workspace
        .write("class/a/p.c", workspace.read("p.c"))
        .write("class/b/p.c", workspace.read("problems/p/solutions/accepted/p.c"));
    let (plain, explained) = (workspace.json("grade class", 0), workspace.json("grade class --explain", 0));
    assert_eq!(column(&plain["students"], "/total"), column(&explained["students"], "/total"));
    let counterexample = |student: usize| &explained["students"][student]["results"][0]["counterexample"];
    assert!(counterexample(0)["input"].as_str().unwrap().starts_with("3\n") && counterexample(1).is_null());
}

#[test]
fn a_failing_reference_or_checker_is_never_blamed_on_the_program() {
    let workspace = planted(ARRAY, "int main() { if (!BUG && in() == 3) abort(); out(1); }");
    workspace
        .judge("stress p.c")
        .exits(2)
        .says("the reference problems/p/solutions/accepted/p.c crashed")
        .says("no fault of the program");
    for (checker, message) in
        [("return 43;", "the checker rejects the answer of the reference"), ("abort();", "checker.c crashed")]
    {
        workspace
            .write("problems/p/checker.c", crate::support::c(checker))
            .judge("stress p.c")
            .exits(2)
            .says(message);
    }
}

#[test]
fn a_slow_program_can_be_trusted_on_the_inputs_that_it_finishes() {
    let workspace =
        planted(ARRAY, "int main() { ll n = in(); for (volatile int i = 0; BUG && n > 1000;) i++; out(n); }");
    let ran = workspace
        .judge("stress problems/p/solutions/accepted/p.c --against p.c --cases 160 --seed 1")
        .exits(0);
    ran.says("too large for the trusted program");
}

#[test]
fn verify_stress_finds_accepted_solutions_that_disagree_off_the_tests() {
    let workspace: Workspace = planted(ARRAY, OVERFLOW);
    workspace.write(
        "problems/p/problem.toml",
        "reference = 'solutions/accepted/p.c'\ngenerate = [{ name = 'a', shape = 'smallest' }]",
    );
    workspace.write("problems/p/solutions/accepted/other.c", workspace.read("p.c")).judge("verify").exits(0);
    workspace.judge("verify --stress").exits(1).says("accepted/other.c or the reference is wrong");
}
