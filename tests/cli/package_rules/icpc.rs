//! ICPC packages' limits, scores and programs.

use super::ECHO;
use crate::packages::icpc;
use crate::support::{SUM_PY, column};

const NEWER: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n";
const SPIN: &str = "while True: pass";

#[test]
fn domjudges_time_limit_counts() {
    let ini = ("domjudge-problem.ini", "; made by hand\ncolor = #FF0000\ntimelimit='0.25'\n");
    icpc("", &[ini, (".timelimit", "2")]).expect("sum.py", SPIN, "TLE", "250 ms");
}

#[test]
fn a_lenient_group_locks_no_later_one() {
    for (flag, score) in [("always_accept", 75.0), ("accept_if_any_accepted", 75.0), ("first_error", 25.0)] {
        let settings = format!("on_reject: continue\naccept_score: 25\ngrader_flags: {flag}\n");
        let files = [
            (".timelimit", "5"),
            ("data/sample/testdata.yaml", "accept_score: 0"),
            ("data/secret/1-small/testdata.yaml", &settings),
            ("data/secret/1-small/2.in", "1 1\n"),
            ("data/secret/1-small/2.ans", "other\n"),
            ("data/secret/2-large/testdata.yaml", "accept_score: 50"),
        ];
        assert_eq!(icpc("type: scoring", &files).expect("sum.py", SUM_PY, "WA", "")["score"], score);
    }
}

#[test]
fn a_range_bounds_the_scores_and_does_not_share_them_out() {
    let files = [
        (".timelimit", "5"),
        (
            "output_validators/v.py",
            "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)",
        ),
        ("data/testdata.yaml", "range: 0 100"),
        ("data/secret/1-small/2.in", "60 8\n"),
        ("data/secret/1-small/2.ans", "68\n"),
    ];
    let workspace = icpc("type: scoring\nvalidation: custom score", &files);
    let scoring = |large| format!("print({{'1 1': 0, '1 2': 5, '60 8': 70, '10 20': {large}}}[input()])");
    let result = workspace.expect("sum.py", scoring(25), "AC", "");
    assert_eq!((&result["score"], &result["max_score"]), (&100.0.into(), &100.0.into()));
    assert_eq!(column(&result["tests"], "/score"), "0 5 70 25");
    assert_eq!(workspace.expect("sum.py", scoring(1), "PARTIAL", "")["score"], 76.0);
}

#[test]
fn a_rule_on_some_tests_bounds_the_time_limit() {
    let slow = "import time\nwhile time.process_time() < 0.6: pass\n";
    for (option, limit) in [("true", "2 s"), ("false", "1 s")] {
        let rules = format!("other/slow.py:\n  sample: {{permitted: [AC], use_for_time_limit: {option}}}");
        let files = [("submissions/submissions.yaml", &*rules), ("submissions/other/slow.py", slow)];
        icpc("problem_format_version: 2025-09", &files).expect("sum.py", SPIN, "TLE", limit);
    }
}

#[test]
fn validators_get_their_arguments_by_name_and_by_test() {
    let files = [
        ("input_validators/most.py", "import sys\nexit(42 + (int(input().split()[0]) > int(sys.argv[1])))"),
        ("input_validators/plain.py", "import sys\nexit(41 + len(sys.argv))"),
        ("data/test_group.yaml", "input_validator_args: {most: ['1']}"),
    ];
    let workspace = icpc(NEWER, &files);
    workspace.judge("verify").exits(1).says("2-large");
    workspace.write("problems/sum/data/secret/2-large/1.yaml", "input_validator_args: {most: ['10']}");
    workspace.judge("verify").exits(0);
}

#[test]
fn an_input_validator_accepts_only_with_42() {
    icpc(NEWER, &[("input_validators/v.py", "print('invalid')")]).judge("verify").exits(1).says("only 42");
}

#[test]
fn a_driver_imports_a_submission_by_the_name_of_the_packages_own() {
    let add = "def add(a, b): return a + b";
    let driver = "from right import add\nprint(add(*map(int, input().split())))";
    let workspace =
        icpc(NEWER, &[("include/python3/main.py", driver), ("submissions/accepted/right.py", add)]);
    workspace.judge("verify").exits(0);
    workspace.expect("sum.py", add, "AC", "");
}

#[test]
fn what_would_not_be_obeyed_is_refused_by_name() {
    for (file, text, name) in [
        ("problem.yaml", "limits: {timelimit: 3}", "timelimit"),
        ("problem.yaml", "validation: costum", "costum"),
        ("data/testdata.yaml", "accept_points: 3", "accept_points"),
        ("data/secret/test_group.yaml", "max_score: 3", "test_group.yaml"),
        ("domjudge-problem.ini", "special_compare = float", "special_compare"),
        ("domjudge-problem.ini", "timelimit = soon", "soon"),
    ] {
        icpc("", &[(file, text)]).write("sum.py", ECHO).judge("run sum.py").exits(2).says(name);
    }
}
