//! `judge audit`

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Workspace, column};
use crate::themis::settings;

const AUDIT: &str = "audit class --seed 1 --cases 60";
const MAX: &str = "printf(\"%d\\n\", a > b ? a : b);";
/// Wrong only when both numbers are negative, which no test has.
const MAX_OR_ZERO: &str = "int m = a > b ? a : b; printf(\"%d\\n\", m > 0 ? m : 0);";
const MAX_TESTS: [(&str, &str); 4] =
    [("1 9\n", "9\n"), ("9 -9\n", "9\n"), ("-9 3\n", "3\n"), ("4 4\n", "4\n")];

fn program(body: &str) -> String {
    format!("#include <stdio.h>\nint main() {{ int a, b; scanf(\"%d %d\", &a, &b); {body} }}\n")
}

/// The problem `p` with these tests, and a student for each body. No two sources are the same text.
fn class(tests: &[(&str, &str)], bodies: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/p/problem.toml", "time = '500ms'");
    for (number, (input, answer)) in (1..).zip(tests) {
        workspace
            .write(&format!("problems/p/{number}.in"), input)
            .write(&format!("problems/p/{number}.ans"), answer);
    }
    for (number, body) in (1..).zip(bodies) {
        workspace.write(&format!("class/s{number}/p.c"), program(&format!("{body} /* {number} */")));
    }
    workspace
}

fn with_reference(workspace: Workspace, spec: &str, body: &str) -> Workspace {
    workspace.write("problems/p/input.spec", spec).write("problems/p/solutions/accepted/p.c", program(body));
    workspace.write("problems/p/problem.toml", "time = '500ms'\ngenerate = []");
    workspace
}

#[track_caller]
fn audit(workspace: &Workspace, options: &str, status: i32) -> Value {
    workspace.json(&format!("{AUDIT} {options}"), status)["problems"][0].clone()
}

fn doubted(problem: &Value) -> String {
    column(&problem["doubts"], "/student")
}

fn scores(workspace: &Workspace) -> String {
    column(&workspace.json("grade class", 0)["students"], "/results/0/score")
}

#[test]
fn the_vote_finds_wrong_programs_and_saving_gives_the_marks_that_it_foretold() {
    let workspace = class(&MAX_TESTS, &[MAX, MAX, MAX, MAX, MAX_OR_ZERO, MAX_OR_ZERO, "puts(\"9\");"]);
    let found = audit(&workspace, "", 1);
    assert_eq!((found["spec"].as_str(), found["trusted"].as_str()), (Some("inferred"), Some("vote")));
    assert_eq!((doubted(&found), column(&found["doubts"], "/group")), ("s5 s6".into(), "1 1".into()));
    let doubt = &found["doubts"][0];
    assert_eq!([&doubt["input"], &doubt["expected"], &doubt["output"]], ["-1 -1\n", "-1\n", "0\n"]);
    assert_eq!(
        (column(&found["tests"], ""), column(&found["doubts"], "/new_score")),
        ("audit-1".into(), "80 80".into())
    );
    assert_eq!(scores(&workspace), "100 100 100 100 100 100 50");

    workspace
        .judge(&format!("{AUDIT} --save"))
        .exits(1)
        .says("output of s5, s6")
        .says("1 new test was saved");
    assert_eq!(scores(&workspace), "100 100 100 100 80 80 40");
    assert_eq!(doubted(&audit(&workspace, "--save", 0)), "");
    assert_eq!(workspace.path("problems/p/tests").read_dir().unwrap().count(), 2);
}

#[test]
fn a_themis_task_gets_a_folder_that_is_worth_the_task_s_mark() {
    let workspace = class(&[], &[MAX, MAX, MAX, MAX_OR_ZERO]);
    std::fs::remove_file(workspace.path("problems/p/problem.toml")).unwrap();
    for (number, (input, answer)) in (1..).zip(MAX_TESTS) {
        workspace.write(&format!("problems/p/Test0{number}/P.INP"), input.replace('\n', "\r\n"));
        workspace.write(&format!("problems/p/Test0{number}/P.OUT"), answer);
    }
    let attributes = r#"UseStdIn="true" UseStdOut="true" Mark="0.5""#;
    let settings = settings(attributes, r#"<TestCase Name="Test01" Mark="2"/>"#);
    workspace.write("problems/p/Settings.cfg", settings);
    let found = audit(&workspace, "--save", 1);
    assert_eq!(
        (column(&found["tests"], ""), column(&found["doubts"], "/new_score")),
        ("Test05".into(), "3.5".into())
    );
    assert_eq!(found["new_max_score"], 4.0);
    assert_eq!(workspace.read("problems/p/Test05/P.OUT"), "-1\n");
    assert_eq!(scores(&workspace), "4 4 4 3.5");
}

#[test]
fn copies_count_once() {
    let workspace = class(&MAX_TESTS, &[MAX]);
    for number in 2..7 {
        workspace.write(&format!("class/s{number}/p.c"), " ".repeat(number) + &program(MAX_OR_ZERO));
    }
    workspace.judge(AUDIT).exits(0).says("not copies of each other, but there are 2");
}

#[test]
fn a_class_that_shares_an_overflow_does_not_outvote_the_right_programs() {
    let tests = [("1 100000\n", "100000\n"), ("100000 1\n", "100000\n"), ("2 2\n", "4\n")];
    let wide = "printf(\"%lld\\n\", 1LL * a * b);";
    let (overflows, narrows) = ("printf(\"%d\\n\", a * b);", "int p = 1LL * a * b; printf(\"%d\\n\", p);");
    for narrow in [overflows, narrows] {
        assert_eq!(doubted(&audit(&class(&tests, &[narrow, narrow, narrow, narrow, wide]), "", 0)), "");
    }
    let found = audit(&class(&tests, &[overflows, overflows, overflows, overflows, wide, wide, wide]), "", 1);
    assert_eq!(doubted(&found), "s1 s2 s3 s4");
}

#[test]
fn a_reference_that_is_outvoted_blames_nobody() {
    let workspace =
        with_reference(class(&MAX_TESTS, &[MAX, MAX, MAX]), "line a in -9..9, b in -9..9", MAX_OR_ZERO);
    let found = audit(&workspace, "--save", 1);
    assert_eq!((doubted(&found), column(&found["tests"], "")), ("".into(), "".into()));
    assert_eq!(column(&found["disputes"][0]["answers"], "/output"), "0\n -1\n");
    assert!(!workspace.path("problems/p/tests").exists());
}

#[test]
fn a_reference_needs_no_vote() {
    let workspace = with_reference(class(&MAX_TESTS, &[MAX_OR_ZERO]), "line a in -9..9, b in -9..9", MAX);
    let found = audit(&workspace, "", 1);
    assert_eq!(
        [&found["spec"], &found["trusted"], &found["doubts"][0]["student"]],
        ["given", "reference", "s1"]
    );
}

#[test]
fn answers_that_may_all_be_right_accuse_nobody() {
    let spec = "line a in 1..9, b in 1..9";
    let says = |tests: &[(&str, &str)], bodies: &[&str], reason: &str| {
        let workspace = class(tests, bodies);
        workspace.write("problems/p/input.spec", spec).write("problems/p/problem.toml", "generate = []");
        workspace.judge(AUDIT).exits(0).says(reason).says("No mark is in doubt");
    };
    let (first, last) = ("puts(a >= b ? \"1\" : \"2\");", "puts(a > b ? \"1\" : \"2\");");
    says(&[("1 9\n", "2\n"), ("9 1\n", "1\n")], &[first, first, first, last, last], "two camps");
    let (given, swapped) = ("printf(\"%d %d\", a, b);", "printf(\"%d %d\", a > 5 ? b : a, a > 5 ? a : b);");
    says(&[("1 2\n", "1 2\n"), ("2 1\n", "2 1\n")], &[given, given, given, swapped], "only in their order");
    let (rounded, cut) = ("printf(\"%.2f\", 1.0 * a / b);", "printf(\"%.2f\", 100 * a / b / 100.0);");
    says(&[("1 2\n", "0.50\n")], &[rounded, rounded, rounded, cut], "only by rounding");
}

#[test]
fn new_tests_lack_the_last_newline_when_the_old_ones_do() {
    let tests = MAX_TESTS.map(|(input, answer)| (input.trim_end(), answer));
    // These pass the tests in one form only, and are right in that form.
    let (without, with) = (format!("if (getchar() == EOF) {MAX}"), format!("if (getchar() == 10) {MAX}"));
    let class = class(&tests, &[&without, &with, MAX, MAX_OR_ZERO]);
    let workspace = with_reference(class, "line a in -9..9, b in -9..9", &without);
    assert_eq!(doubted(&audit(&workspace, "--save", 1)), "s4");
    assert_eq!(workspace.read("problems/p/tests/audit-1.in"), "-1 -1");
    assert_eq!(scores(&workspace), "100 100 100 80");
}

#[test]
fn a_program_that_loops_is_found_and_the_time_is_kept() {
    let loops = format!("for (volatile int i = a < 0 && b < 0; i;); {MAX}");
    let slow = format!("for (volatile int i = 0; a < 0 && b < 0 && i < 5e7; i++); {MAX}");
    let workspace = class(&MAX_TESTS, &[MAX, MAX, MAX, MAX, &loops, &slow]);
    workspace.write("problems/p/problem.toml", "time = '1s'");
    let found = audit(&workspace, "", 1);
    assert_eq!((doubted(&found), column(&found["doubts"], "/verdict")), ("s5".into(), "TLE".into()));

    workspace.write("problems/p/problem.toml", "time = '60s'");
    let started = Instant::now();
    assert_eq!(doubted(&workspace.json("audit class --time 2s", 0)["problems"][0]), "");
    assert!(started.elapsed() < Duration::from_secs(30));
}

#[test]
fn findings_stay_in_the_teacher_s_report_until_the_work_or_the_problem_changes() {
    let workspace = class(&MAX_TESTS, &[MAX, MAX, MAX, MAX, MAX_OR_ZERO, MAX_OR_ZERO]);
    let report_after = |command: &str, status| {
        workspace.judge(command).exits(status);
        workspace.read("marks/report.html")
    };
    report_after("grade class --out marks", 0);
    let page = workspace.read("marks/feedback/s5.html");
    assert!(report_after(&format!("{AUDIT} --out marks"), 1).contains("Audit of full marks (2)"));
    assert_eq!(workspace.read("marks/feedback/s5.html"), page);
    assert!(report_after("report marks --lang vi", 0).contains("Test mới audit-1"));
    workspace.write("class/s6/p.c", program(MAX));
    assert!(report_after("grade class --out marks --lang en", 0).contains("Audit of full marks (1)"));

    // The second audit sees the saved test, which must not reach the stored marks.
    report_after(&format!("{AUDIT} --out marks --save"), 1);
    report_after(&format!("{AUDIT} --out marks"), 0);
    assert_eq!(workspace.read("marks/feedback/s5.html"), page);
    workspace.write("problems/p/5.in", "2 1\n").write("problems/p/5.ans", "2\n");
    assert!(report_after("grade class --out marks", 0).contains("another version of this problem"));
}

#[test]
fn an_output_only_problem_is_said_to_be_left_out() {
    let workspace = class(&MAX_TESTS, &[]);
    workspace.write("problems/p/problem.toml", "output_only = true").write("class/s1/p/1.out", "9");
    workspace.judge(AUDIT).exits(0).says("Not audited: students hand in outputs");
}
