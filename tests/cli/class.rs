//! `judge grade`: who gets which row.

use crate::support::{SUM_PY, Workspace, column};

#[test]
fn every_student_gets_a_row_in_natural_order() {
    let workspace = Workspace::with_sum("");
    workspace
        .write("class/s10/SUM.PY", SUM_PY)
        .write("class/s9/work/sum.py", "print(4)")
        .write("class/s11/a.txt", "");
    let class = workspace.json("grade class", 0);
    assert_eq!(column(&class["students"], "/name"), "s9 s10 s11");
    assert_eq!(column(&class["students"], "/results/0/verdict"), "WA AC MISSING");
    assert_eq!(column(&class["students"], "/total"), "0 100 0");
}

#[test]
fn a_file_that_is_not_graded_is_named() {
    let workspace = Workspace::with_sum("");
    workspace
        .write("class/a/sum.py", SUM_PY)
        .write("class/a/old/sum.py", "")
        .write("class/b/bai1_sum.py", SUM_PY);
    std::os::unix::fs::symlink("../a/sum.py", workspace.path("class/b/sum.py")).unwrap();
    let ran = workspace.judge("grade class --json").exits(0);
    assert_eq!(column(&ran.json()["students"], "/total"), "100 0");
    ran.says("class/a/old/sum.py is not").says("meant for `sum`").says("class/b/sum.py is a link");
}

#[test]
fn a_broken_problem_is_an_error_and_the_rest_is_graded() {
    let workspace = Workspace::with_sum("");
    workspace
        .write("problems/bad/problem.toml", "tme = '1s'")
        .write("class/a/sum.py", SUM_PY)
        .write("class/a/bad.py", "");
    let student = &workspace.json("grade class", 2)["students"][0];
    assert_eq!(column(&student["results"], "/verdict"), "ERROR AC");
    assert_eq!(column(&student["results"], "/score"), "null 100");
    assert!(student["total"].is_null());
    workspace.judge("list").exits(2).says("broken").says("sum").says("did you mean `time`?");
}

#[test]
fn a_missing_or_broken_compiler_is_an_error_and_never_a_zero() {
    let workspace = Workspace::with_sum("");
    workspace.write("class/a/sum.c", "int main() {}").write("class/b/sum.py", SUM_PY);
    workspace.write("judge.toml", "[languages.c]\ntool = 'no-such-compiler'");
    assert_eq!(column(&workspace.json("grade class", 2)["students"], "/total"), "null 100");
    workspace.judge("grade class").says("not on PATH; sudo apt install gcc");
    workspace.write("judge.toml", "[languages.c]\ncompile = ['{tool}', '--no-such-flag', '{source}']");
    workspace.judge("grade class").exits(2).says("C does not work with").says("--no-such-flag");
}

#[test]
fn the_contest_picks_problems_and_sets_their_worth() {
    let workspace = Workspace::with_sum("");
    workspace
        .write("problems/echo/1.in", "x")
        .write("problems/echo/1.out", "x")
        .write("class/a/sum.py", SUM_PY);
    assert_eq!(column(&workspace.json("grade class", 0)["students"][0]["results"], "/problem"), "echo sum");
    workspace.write("judge.toml", "[contest]\nproblems = ['sum']\npoints = { sum = 7.5 }");
    assert_eq!(column(&workspace.json("grade class", 0)["students"][0]["results"], "/score"), "7.5");
    assert_eq!(
        column(&workspace.json("grade class -p ECHO", 0)["students"][0]["results"], "/problem"),
        "echo"
    );
}

#[test]
fn names_stay_text_in_a_terminal_and_a_pipe_has_no_colour() {
    let workspace = Workspace::with_sum("");
    workspace.write("class/Lớp \x1b[2J\ta/sum.py", "print('\\x1b[31m')");
    let ran = workspace.judge("grade class").exits(0).says("Lớp \\x1b[2J a");
    assert!(!ran.stdout.contains('\x1b') && ran.stderr.is_empty(), "{ran:?}");
}

#[test]
fn a_narrow_terminal_gets_whole_words_and_a_pipe_whole_lines() {
    let workspace = Workspace::with_sum("");
    workspace.write("class/student-01/sum.py", "print(123456789)").write("class/student-01/other.py", "");
    let command =
        format!("stty cols 40 rows 20; NO_COLOR=1 TERM=dumb {} grade class", env!("CARGO_BIN_EXE_judge"));
    let shown =
        crate::support::Ran::of(workspace.program("script").args(["-qec", &command, "/dev/null"])).exits(0);
    assert!(shown.stdout.lines().all(|line| line.chars().count() <= 40), "{}", shown.stdout);
    shown.says("\"123456789\"").says("other.py").says("\nstudent-01  0 WA");
    workspace
        .judge("grade class")
        .says("student-01  sum  WA  test 1: line 1: expected \"3\", found \"123456789\"\n");
}
