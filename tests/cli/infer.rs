//! `judge infer`, and the commands that infer a spec by themselves.

use crate::support::{Workspace, c};

const SPEC: &str = "line n in 2..4\nline a[n] in 1..9\n";
const TESTS: [(&str, &str); 3] = [("3\n1 9 1\n", "9\n"), ("2\n4 7\n", "7\n"), ("4\n2 8 3 3\n", "8\n")];

/// Prints the greatest value of a list, or without `first`, of all but its first value.
fn greatest(first: bool) -> String {
    c(&format!(
        "int n, x, m = 0; scanf(\"%d\", &n); for (int i = 0; i < n; i++) {{ scanf(\"%d\", &x); \
         if (x > m && (i || {})) m = x; }} printf(\"%d\\n\", m);",
        u8::from(first)
    ))
}

/// The problem `p`, whose files `paths` names by the number of the test.
fn with_tests(paths: impl Fn(usize) -> [String; 2]) -> Workspace {
    let workspace = Workspace::new();
    for (number, (input, answer)) in (1..).zip(TESTS) {
        let [input_path, answer_path] = paths(number).map(|path| format!("problems/p/{path}"));
        workspace.write(&input_path, input).write(&answer_path, answer);
    }
    workspace.write("problems/p/solutions/accepted/p.c", greatest(true)).write("p.c", greatest(false));
    workspace
}

fn pairs() -> Workspace {
    with_tests(|number| [format!("{number}.in"), format!("{number}.ans")])
}

fn statements(workspace: &Workspace, arguments: &str) -> String {
    let found = workspace.json(arguments, 0);
    let (comment, rest) = found["spec"].as_str().unwrap().split_once('\n').unwrap();
    assert!(comment.starts_with("# Inferred from"), "{comment}");
    rest.into()
}

#[test]
fn saving_adds_no_test_and_changes_no_mark_in_any_format() {
    let native = pairs();
    native.write(
        "problems/p/problem.toml",
        "\u{feff}time = '2s'\r\n[[groups]]\r\nname = 'all'\r\npoints = 10\r\ntests = ['*']",
    );
    let themis = with_tests(|number| ["inp", "out"].map(|end| format!("Test0{number}/p.{end}")));
    let icpc = with_tests(|number| ["in", "ans"].map(|end| format!("data/secret/{number}.{end}")));
    icpc.write("problems/p/problem.yaml", "name: P\nlimits:\n  time_limit: 1\n");
    let polygon = with_tests(|number| ["", ".a"].map(|end| format!("tests/0{number}{end}")));
    polygon.write(
        "problems/p/problem.xml",
        "<problem><judging input-file='' output-file=''><testset name='tests'><time-limit>1000</time-limit>\
         <memory-limit>268435456</memory-limit><test-count>3</test-count>\
         <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>\
         <tests><test/><test/><test/></tests></testset></judging>\
         <assets><checker name='std::ncmp.cpp' type='testlib'><source path='check.cpp'/></checker></assets></problem>",
    );
    polygon.write("problems/p/check.cpp", "int main() {}");
    for workspace in [pairs(), native, themis, icpc, polygon] {
        assert_eq!(statements(&workspace, "infer p"), SPEC);
        assert!(!workspace.path("problems/p/input.spec").exists());
        let before = workspace.json("run p.c --io stdio", 0);
        assert_eq!(statements(&workspace, "infer p --save"), SPEC);
        assert!(workspace.read("problems/p/input.spec").ends_with(SPEC));
        let after = workspace.json("run p.c --io stdio", 0);
        assert_eq!(after["tests"].as_array().unwrap().len(), TESTS.len());
        assert!(before["score"].is_number() && before["score"] == after["score"], "{before} {after}");
    }
}

#[test]
fn a_spec_is_never_overwritten() {
    let (workspace, own) = (pairs(), "line n in 1..9\nline a[n] in 1..99\n");
    workspace.write("problems/p/input.spec", own);
    workspace.judge("infer p --save").exits(2).says("exists already");
    assert_eq!(workspace.read("problems/p/input.spec"), own);
    assert!(!workspace.path("problems/p/problem.toml").exists());
}

#[test]
fn files_as_people_save_them_give_the_same_spec() {
    let workspace = pairs();
    workspace.write("problems/p/1.in", "\u{feff}3 \r\n1 9 1\t\r\n\r\n").write("problems/p/2.in", "2\n4  7");
    assert_eq!(statements(&workspace, "infer p"), SPEC);
}

#[test]
fn a_test_that_cannot_be_read_is_named() {
    let workspace = pairs();
    workspace.write("problems/p/4.in", "5\n1 2\n").write("problems/p/4.ans", "2\n");
    workspace.judge("infer p --save").exits(2).says("test 4, line 2 (`1 2`)");
    workspace.judge("infer p --lang vi").exits(2).says("test 4, dòng 2");
    assert!(!workspace.path("problems/p/input.spec").exists());
}

#[test]
fn stress_infers_a_spec_and_says_so() {
    let found = pairs()
        .judge("stress p.c --seed 1 --cases 200 --json")
        .exits(1)
        .says("inferred from its tests")
        .json();
    assert_eq!(found["input"], "2\n2 1\n");
}

#[test]
fn stress_turns_to_the_inferred_spec_when_generators_find_nothing() {
    let workspace = pairs();
    workspace.write("problems/p/gen.c", c("printf(\"2\\n1 %d\\n\", atoi(argv[1]) % 9 + 1);"));
    workspace.write("problems/p/problem.toml", "generate = [{ name = 'g', program = 'gen.c' }]");
    let found = workspace.json("stress p.c --seed 1 --cases 100", 1);
    assert_eq!(found["input"], "2\n2 1\n");
}

#[test]
fn explain_shrinks_by_the_inferred_structure() {
    let workspace = pairs();
    workspace.write("problems/p/4.in", "4\n9 5 6 2\n").write("problems/p/4.ans", "9\n");
    workspace.write("class/student-01/p.c", greatest(false));
    let graded = workspace.judge("grade class --explain --json").json().to_string();
    assert!(graded.contains(r#""2\n2 1\n""#), "{graded}");
}
