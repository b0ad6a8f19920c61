//! What the search for a failing input finds, and how far it shrinks it.

use crate::planted::planted;
use crate::support::{Workspace, c};

const ARRAY: &str = "line n in 1..200000\nline a[n] in 1..10^9\n";
const FOUR: &str = "line a in 1..10^9, b in 1..10^9, c in 1..10^9, d in 1..10^9";

/// A program that is wrong where `condition` holds of `a`, which has the four numbers of the input.
fn wrong_when(condition: &str) -> Workspace {
    planted(
        FOUR,
        &format!("int main() {{ for (int i = 0; i < 4; i++) a[i] = in(); out(BUG && ({condition})); }}"),
    )
}

#[test]
fn the_problems_own_tests_come_first_and_are_then_changed() {
    let workspace =
        wrong_when("a[0] + a[1] == 2 * a[2] + 1 && a[0] % a[3] == 77 * 77 && a[1] / a[3] == 99 * 99");
    workspace.judge("stress p.c --seed 1 --cases 300").exits(0);
    workspace.write("problems/p/1.in", "105929 980100000 490102964 100000\n");
    assert_eq!(workspace.json("stress p.c --seed 1", 1)["cases"], 1);
    workspace.write("problems/p/1.in", "105929 980100000 490102965 100000\n");
    assert!(workspace.json("stress p.c --seed 1 --cases 5000", 1)["cases"].as_u64() > Some(1));
}

#[test]
fn a_validator_is_enough_for_changing_the_own_tests() {
    let workspace = planted("", "int main() { ll n = in(); out(BUG && n == 4); }");
    std::fs::remove_file(workspace.path("problems/p/input.spec")).unwrap();
    let validator = "int n, x; if (scanf(\"%d\", &n) != 1) return 43; while (scanf(\"%d\", &x) == 1) n--; return n ? 43 : 42;";
    workspace.write("problems/p/validator.c", c(validator)).write("problems/p/1.in", "3\n5 6 7\n");
    workspace.write("problems/p/2.in", "5\n1 2 3 4 5\n");
    let found = workspace.json("stress p.c --seed 1 --cases 500", 1);
    assert!(found["input"].as_str().unwrap().starts_with("4\n"), "{found}");
}

#[test]
fn constants_of_the_source_become_values_and_sizes() {
    let found = wrong_when("a[2] - 1 == 271828182").json("stress p.c --seed 1 --cases 5000", 1);
    assert_eq!(found["input"], "1 1 271828183 1\n");
    let found =
        planted(ARRAY, "int main() { out(in() == 777 && BUG); }").json("stress p.c --seed 1 --cases 5000", 1);
    assert!(found["input"].as_str().unwrap().starts_with("777\n"));
}

#[test]
fn the_climb_finds_a_worst_case_that_no_shape_has() {
    // Each column that is as it should be adds to the time, and only all six together exceed the limit.
    let program = "#include <time.h>\nint main() { ll n = in(), right = 0; \
                   for (ll i = 0; i < n; i++) for (int k = 0; k < 6; k++) a[k] += in() == (k % 2 ? 1 : 1000); \
                   for (int k = 0; k < 6; k++) right += n > 100 && a[k] * 10 > n * 9; \
                   while (BUG && clock() < (right == 6 ? 1000 : right * 4) * (CLOCKS_PER_SEC / 1000)); out(n); }";
    let spec = "line n in 101..101\nrepeat n: line a in 1..1000, b in 1..1000, c in 1..1000, d in 1..1000, e in 1..1000, f in 1..1000";
    let found = planted(spec, program).json("stress p.c --seed 1 --time 60s", 1);
    assert_eq!((&found["verdict"], &found["climbed"]), (&"TLE".into(), &true.into()));
}

#[test]
fn numbers_shrink_together() {
    let workspace = wrong_when("a[0] * 5 == a[1] * 3 && a[1] * 7 == a[2] * 5 && a[2] * 8 == a[3] * 7");
    workspace.write("big.in", "300000021 500000035 700000049 800000056");
    assert_eq!(workspace.json("stress p.c --from big.in", 1)["input"], "3 5 7 8\n");
}

#[test]
fn minimal_is_said_only_when_every_simpler_input_was_tried() {
    let program =
        "int main() { scanf(\"%s\", s); out(BUG && (!strcmp(s, \"bbabb\") || strstr(s, \"aaaabaaaab\"))); }";
    let workspace = planted("line s[1..100] of \"ab\"", program);
    let found = workspace.write("long.in", "baaaabaaaabb").json("stress p.c --from long.in", 1);
    assert_eq!((&found["input"], &found["minimal"]), (&"bbabb\n".into(), &true.into()));
    workspace.judge("stress p.c --from long.in").exits(1).says("every simpler input was tried");

    let found = wrong_when("a[0] > 5000").json("stress p.c --seed 1", 1);
    assert_eq!(
        (&found["input"], &found["finished"], &found["minimal"]),
        (&"5001 1 1 1\n".into(), &true.into(), &false.into())
    );
}

#[test]
fn explain_searches_for_a_smaller_input_than_the_failing_test_gives() {
    let program = "int main() { ll n = in(); out(BUG && (n > 300 || in() == 271828182)); }";
    let workspace = planted("line n in 1..400\nline a[n] in 271828182 - 10^6..10^9\n", program);
    workspace.write("problems/p/problem.toml", "generate = [{ name = 'big', shape = 'largest' }]");
    let graded = workspace.write("class/a/p.c", workspace.read("p.c")).json("grade class --explain", 0);
    let found = &graded["students"][0]["results"][0]["counterexample"];
    assert_eq!((&found["input"], &found["secret"]), (&"1\n271828182\n".into(), &false.into()));
}
