//! `judge verify` and checker programs: start from a sound problem, break one thing, and expect that message.

use crate::support::{Ran, SUM_PY, Workspace, c};

/// Full credit for the answer, and half for one more.
const CHECKER: &str = r#"
import sys
answer, output = int(open(sys.argv[2]).read()), sys.stdin.buffer.read().strip()
if output not in (b"%d" % answer, b"%d" % (answer + 1)):
    open(sys.argv[3] + "judgemessage.txt", "w").write("that is not the sum")
    sys.exit(43)
if int(output) > answer:
    open(sys.argv[3] + "score_multiplier.txt", "w").write("0.5")
    open(sys.argv[3] + "judgemessage.txt", "w").write("one too many")
sys.exit(42)
"#;
const GENERATE: &str = "[[generate]]\nname = 'g'\nprogram = 'gen.py'\n";

fn sound() -> Workspace {
    let workspace = Workspace::with_sum("generate = []");
    workspace
        .write("problems/sum/input.spec", "line a in 1..1, b in 2..2")
        .write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    workspace
}

fn verify_with(files: &[(&str, &str)], status: i32) -> Ran {
    let workspace = sound();
    for (name, contents) in files {
        workspace.write(&format!("problems/sum/{name}"), contents);
    }
    workspace.judge("verify").exits(status)
}

#[test]
fn a_new_problem_verifies_without_a_warning() {
    let workspace = Workspace::new();
    workspace.judge("new tong").exits(0);
    let problem = &workspace.json("verify", 0)["problems"][0];
    assert_eq!(
        (&problem["ok"], problem["warnings"].as_array().unwrap().len()),
        (&true.into(), 0),
        "{problem:#}"
    );
    workspace.judge("new TONG").exits(2).says("exists already");
}

#[test]
fn each_flaw_is_a_finding() {
    let crashing = "import sys\nsys.exit(42 if int(sys.stdin.read()) == 3 else 43)";
    let clock = "import time\nprint(1, 2, ' ' * (int(time.time()) % 1000))";
    let partial = ("solutions/partially_accepted/a.py", "print(4)");
    for (files, message) in [
        (&[("1.in", "1 3")][..], "1.in:1:3: b = 3 breaks `b in 2..2`"),
        (
            &[("validator.py", "import sys\nsys.exit('a must be even')")],
            "rejects problems/sum/1.in: a must be even",
        ),
        (&[("1.ans", "4")], "1.ans and problems/sum/solutions/accepted/sum.py disagree"),
        (&[("solutions/wrong_answer/a.py", SUM_PY)], "wrong_answer/a.py should get WA, but gets AC"),
        (&[partial], "should earn some points but not all"),
        (
            &[
                partial,
                ("checker.py", CHECKER),
                ("problem.toml", "generate = []\nscores = { 'partially_accepted/a.py' = 40 }"),
            ],
            "should score 40, but gets PARTIAL and scores 50",
        ),
        (&[("checker.py", "exit(43)")], "the checker problems/sum/checker.py rejects the reference's answer"),
        (&[("checker.py", crashing)], "ValueError"),
        (&[("problem.toml", GENERATE), ("gen.py", clock)], "gen.py is not deterministic"),
    ] {
        verify_with(files, 1).says(message);
    }
}

#[test]
fn each_weakness_is_a_warning() {
    let burning = |ms: u32| c(&format!("while (clock() < {ms}000); puts(\"3\");"));
    let limit = ("problem.toml", "generate = []\ntime = '500ms'");
    for (files, message) in [
        (&[("checker.py", "exit(42)")][..], "accepts the answer with its last token removed"),
        (&[("problem.toml", GENERATE), ("gen.py", "print(1, 2)")], "gen.py ignores its seed"),
        (&[("2.in", "1 2\r\n")], "the tests 1 and 2 have the same input"),
        (&[("input.spec", "line a in 1..9, b in 2..2")], "no test reaches the upper bound of `a in 1..9`"),
        (
            &[limit, ("solutions/accepted/slow.c", &burning(350))],
            "that the accepted solution accepted/slow.c needs; try time = ",
        ),
        (
            &[limit, ("solutions/time_limit_exceeded/fast.c", &burning(650))],
            "that the slow solution time_limit_exceeded/fast.c needs",
        ),
    ] {
        verify_with(files, 0).says(message);
    }
}

#[test]
fn a_checker_program_gives_credit_and_a_message() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/sum/checker.py", CHECKER);
    workspace.expect("sum.py", "print(3)", "AC", "");
    workspace.expect("sum.py", "print(9)", "WA", "that is not the sum");
    assert_eq!(workspace.expect("sum.py", "print(4)", "PARTIAL", "one too many")["score"], 50.0);
}

#[test]
fn a_checker_that_fails_gives_an_error_and_no_score() {
    for (checker, message) in [
        ("while True: pass", "time limit of 500 ms"),
        ("raise KeyError('oops')", "KeyError"),
        ("print('ok')", "exited with status 0 (a checker exits with 42"),
        (
            "import sys\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write('nan')\nexit(42)",
            "not a number from 0 to 1",
        ),
        ("def", "checker.py does not compile"),
    ] {
        let workspace =
            Workspace::with_sum("checker = { program = 'checker.py', time = '500ms' }").everywhere();
        let result =
            workspace.write("problems/sum/checker.py", checker).expect("sum.py", SUM_PY, "ERROR", message);
        assert!(result["score"].is_null());
    }
}

#[test]
fn a_list_written_as_in_pascal_gets_a_warning() {
    let workspace = Workspace::new();
    for (length, is_doubtful) in [("1..n", true), ("0..n-1", true), ("n", false), ("1..min(n, 9)", false)] {
        workspace.write("problems/p/input.spec", format!("line n in 2..9\nline a[{length}] in 1..9"));
        workspace.write("problems/p/1.ans", "0");
        workspace.write("problems/p/1.in", if length == "n" { "2\n1 1" } else { "2\n1" });
        let said = workspace.judge("verify").exits(0).stdout;
        assert_eq!(
            said.contains("for exactly n, write `n` alone") && said.contains("input.spec:2:8"),
            is_doubtful,
            "{said}"
        );
    }
}

#[test]
fn a_wrong_solution_that_loses_no_points_is_a_finding() {
    let groups = "generate = []\ngroups = [{ name = 'free', points = 0 }, { name = 'main', points = 100, tests = ['1'] }]";
    let files = [
        ("problem.toml", groups),
        ("input.spec", "line a in 1..2, b in 2..2"),
        ("free-1.in", "2 2"),
        ("solutions/wrong_answer/a.py", "print(3)"),
    ];
    verify_with(&files, 1).says("wrong_answer/a.py gets WA but still earns the full 100 points");
}

#[test]
fn answers_that_are_mostly_the_same_get_a_warning() {
    let files = [
        ("input.spec", "line a in 0..3, b in 0..3"),
        ("2.in", "2 1"),
        ("3.in", "0 3"),
        ("4.in", "3 0"),
        ("5.in", "3 3"),
    ];
    verify_with(&files, 0).says("4 of 5 tests have the same answer as 1, which starts `3`");
}

#[test]
fn a_solution_that_was_stopped_is_not_said_to_need_that_time() {
    let settings = "generate = []\ntime = '200ms'\nreference = 'solutions/accepted/sum.py'";
    let files = [("problem.toml", settings), ("solutions/accepted/endless.c", &c("for (;;);"))];
    let ran = verify_with(&files, 1).says("accepted/endless.c was stopped at the time limit");
    assert!(!ran.stdout.contains("try time ="), "{}", ran.stdout);
}

#[test]
fn a_broken_promise_names_its_own_test_and_verdict() {
    let workspace = Workspace::new();
    for (name, contents) in [
        ("problem.yaml", "name: Zero\ntype: scoring"),
        (".timelimit", "2"),
        ("data/testdata.yaml", "on_reject: continue\nrange: 0 2"),
        ("data/secret/1.in", "1\n"),
        ("data/secret/1.ans", "0\n"),
        ("data/secret/2.in", "2\n"),
        ("data/secret/2.ans", "0\n"),
        ("submissions/accepted/a.py", "print(0)"),
        ("submissions/wrong_answer/a.py", "print(7)\nexit(int(input()) - 1)"),
    ] {
        workspace.write(&format!("zero/{name}"), contents);
    }
    let ran = workspace.judge("verify zero").exits(1).says("wrong_answer/a.py gets RE on test");
    assert!(!ran.stdout.contains("but gets WA"), "{}", ran.stdout);
}
