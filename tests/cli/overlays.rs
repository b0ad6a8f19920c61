//! A `problem.toml`, an `input.spec` and `solutions/` in a problem of another format.

use serde_json::Value;

use crate::support::{SUM_PY, Workspace, column};
use crate::themis::settings;

const SPEC: &str = "line a in 1..9, b in 1..9\n";
const FORMATS: [fn() -> Workspace; 3] = [themis, icpc, polygon];

fn with_tests(names: [[&str; 2]; 2]) -> Workspace {
    let workspace = Workspace::new();
    for ([input, answer], [given, sum]) in names.into_iter().zip([["1 2\n", "3\n"], ["50 50\n", "100\n"]]) {
        workspace
            .write(&format!("problems/sum/{input}"), given)
            .write(&format!("problems/sum/{answer}"), sum);
    }
    workspace.write("right.py", SUM_PY).write("three.py", "print(3)");
    workspace
}

fn themis() -> Workspace {
    let workspace = with_tests([["Test1/SUM.INP", "Test1/SUM.OUT"], ["Test2/SUM.INP", "Test2/SUM.OUT"]]);
    let own = r#"<TestCase Name="Test2" Mark="4" TimeLimit="5" MemoryLimit="512"/>"#;
    workspace.write("problems/sum/Settings.cfg", settings(r#"UseStdIn="true" UseStdOut="true""#, own));
    workspace
}

fn icpc() -> Workspace {
    let workspace =
        with_tests([["data/secret/1.in", "data/secret/1.ans"], ["data/secret/2.in", "data/secret/2.ans"]]);
    workspace.write("problems/sum/problem.yaml", "name: Sum\n").write("problems/sum/.timelimit", "5");
    workspace
}

fn polygon() -> Workspace {
    let workspace = with_tests([["tests/01", "tests/01.a"], ["tests/02", "tests/02.a"]]);
    let xml = r#"<problem><judging><testset name="tests">
        <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test points="3"/><test points="7"/></tests></testset></judging>
        <assets><checker><source path="check.py"/></checker></assets></problem>"#;
    let checker =
        "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())";
    workspace.write("problems/sum/problem.xml", xml).write("problems/sum/check.py", checker);
    workspace
}

fn facts(workspace: &Workspace) -> Value {
    workspace.json("list", 0)["problems"][0].clone()
}

fn score(workspace: &Workspace, program: &str) -> Value {
    workspace.judge(&format!("run {program} --json")).json()["score"].clone()
}

#[test]
fn a_key_changes_only_what_it_names() {
    for workspace in FORMATS.map(|format| format()) {
        let (mut wanted, before) = (facts(&workspace), score(&workspace, "three.py"));
        workspace
            .write("problems/sum/problem.toml", "time = '7s'")
            .write("problems/sum/checker.py", "exit(42)");
        wanted["time_ms"] = 7000.into();
        assert_eq!((facts(&workspace), score(&workspace, "three.py")), (wanted, before));
        workspace
            .write("problems/sum/problem.toml", "tme = '7s'")
            .judge("list")
            .exits(2)
            .says("problem.toml:1:");
    }
}

#[test]
fn a_spec_and_solutions_serve_stress_and_verify_and_change_no_mark() {
    for workspace in FORMATS.map(|format| format()) {
        let before = facts(&workspace);
        // The second test is outside the spec, and the solution is right only inside it.
        workspace
            .write("problems/sum/input.spec", SPEC)
            .write("problems/sum/solutions/accepted/small.py", "print(sum(map(int, input().split())) % 100)");
        assert_eq!(facts(&workspace), before);
        assert_eq!(score(&workspace, "right.py"), before["max_score"]);
        assert_eq!(workspace.json("stress three.py --cases 20", 1)["found"], true);
        workspace.judge("verify").exits(1).says("50");
    }
}

#[test]
fn generated_tests_join_when_they_are_asked_for() {
    for workspace in FORMATS.map(|format| format()) {
        let points = facts(&workspace)["max_score"].clone();
        workspace
            .write("problems/sum/input.spec", SPEC)
            .write("problems/sum/solutions/accepted/sum.py", SUM_PY)
            .write("problems/sum/problem.toml", "generate = [{ name = 'more', count = 2 }]");
        let result = workspace.json("run right.py", 0);
        assert_eq!((column(&result["tests"], "/verdict"), &result["score"]), ("AC AC AC AC".into(), &points));
    }
}

#[test]
fn groups_samples_files_and_the_checker_can_be_replaced() {
    let toml = "samples = ['*1']\ngroups = [{ name = 'all', points = 8, rule = 'sum', tests = ['*2'] }]\n\
        checker = { tolerance = 0.1 }\noutput = 'sum.txt'";
    for workspace in FORMATS.map(|format| format()) {
        workspace
            .write("problems/sum/problem.toml", toml)
            .write("near.py", "open('sum.txt', 'w').write('100.01')");
        let result = workspace.json("run near.py", 1);
        assert_eq!((column(&result["tests"], "/verdict"), &result["score"]), ("WA AC".into(), &8.0.into()));
    }
}

#[test]
fn a_themis_task_is_rescued_from_settings_that_cannot_work_here() {
    let workspace = themis();
    let attributes = r#"EvaluatorName="C7External.dll""#;
    workspace
        .write(
            "problems/sum/Settings.cfg",
            settings(attributes, r#"<TestCase Name="Test1" MemoryLimit="1"/>"#),
        )
        .write("problems/sum/SUM.INP", "scratch")
        .write("problems/sum/problem.toml", "checker = 'tokens'\nmemory = '64MiB'\nio = 'either'");
    assert_eq!(score(&workspace, "right.py"), 2.0);
}

#[test]
fn added_solutions_do_not_move_a_derived_time_limit() {
    let workspace = icpc();
    std::fs::remove_file(workspace.path("problems/sum/.timelimit")).unwrap();
    let slow = format!("import time\nwhile time.process_time() < 1.5: pass\n{SUM_PY}");
    workspace
        .write("problems/sum/submissions/accepted/sum.py", SUM_PY)
        .write("problems/sum/solutions/accepted/slow.py", &slow)
        .expect("slow.py", &slow, "TLE", "");
}

#[test]
fn a_folder_with_a_problem_toml_and_its_own_tests_stays_native() {
    for workspace in FORMATS.map(|format| format()) {
        workspace
            .write("problems/sum/problem.toml", "")
            .write("problems/sum/tests/own.in", "1 2\n")
            .write("problems/sum/tests/own.ans", "3\n");
        assert_eq!(score(&workspace, "three.py"), 100.0);
        workspace.judge("run three.py").exits(0).says("settings and tests are not used");
    }
    for (name, contents) in [("problem.yaml", "name: Sum"), ("problem.xml", "<problem/>")] {
        let workspace = Workspace::new();
        workspace
            .write(&format!("problems/sum/{name}"), contents)
            .write("problems/sum/input.spec", SPEC)
            .write("problems/sum/solutions/accepted/sum.py", SUM_PY)
            .write("problems/sum/problem.toml", "generate = [{ name = 'g', count = 3 }]");
        assert_eq!(facts(&workspace)["tests"], 3);
    }
}

#[test]
fn a_format_that_is_not_read_is_never_taken_for_bare_pairs() {
    for (name, format) in [("problem.conf", "UOJ"), ("tests/init.yml", "DMOJ")] {
        let workspace = with_tests([["1.in", "1.out"], ["2.in", "2.out"]]);
        workspace.write(&format!("problems/sum/{name}"), "checker: floats");
        workspace.judge("run right.py").exits(2).says(&format!("{name} describes a {format} problem"));
        workspace.write("problems/sum/problem.toml", "").judge("run right.py").exits(0).says(name);
    }
}

#[test]
fn a_domjudge_folder_is_a_package_even_without_problem_yaml() {
    let workspace = Workspace::new();
    workspace.write("problems/sum/domjudge-problem.ini", "timelimit = 3\n");
    workspace.write("problems/sum/data/secret/1.in", "1 2\n").write("problems/sum/data/secret/1.ans", "3\n");
    workspace.judge("list").exits(0).says("3 s");
    workspace.expect("sum.py", crate::support::SUM_PY, "AC", "");
}

#[test]
fn stress_saves_a_test_as_themis_lays_one_out() {
    let workspace = Workspace::new();
    workspace.write("problems/TONG/Test09/tong.inp", "1 2\n").write("problems/TONG/Test09/tong.out", "3\n");
    workspace.write("problems/TONG/input.spec", "line a in 1..9, b in 1..9\n");
    let writing = |sum: &str| {
        format!("a, b = map(int, open('TONG.INP').read().split())\nprint({sum}, file=open('TONG.OUT', 'w'))")
    };
    workspace
        .write("problems/TONG/solutions/accepted/right.py", writing("a + b"))
        .write("TONG.py", writing("3"));
    for _ in 0..2 {
        workspace.judge("stress TONG.py --seed 1 --save").exits(1).says("Test10/tong.inp");
    }
    assert_eq!(workspace.read("problems/TONG/Test10/tong.out"), "2\n");
    assert_eq!(crate::support::column(&workspace.json("run TONG.py", 1)["tests"], "/verdict"), "AC WA");
}
