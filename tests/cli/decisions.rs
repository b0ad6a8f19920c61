//! `judge marks` and `judge appeal`: what the teacher decides, alone or while another command writes.

use std::process::Stdio;

use serde_json::Value;

use crate::classroom::{HALF, RIGHT, WRONG, assert_refused, gradebook, history, rows, with_problems};
use crate::support::{Workspace, column};

const GRADE: &str = "grade class --out marks";
const AS_GRADED: [&str; 2] = ["student-01: 100 0 = 100", "student-02: 0 50 = 50"];

fn graded() -> Workspace {
    let workspace = with_problems(&["a", "b"]);
    workspace.write("class/student-01/a.py", RIGHT).write("class/student-02/b.py", HALF);
    workspace.judge(GRADE).exits(0);
    assert_eq!(rows(&workspace), AS_GRADED);
    workspace
}

fn latest(workspace: &Workspace, kind: &str) -> Value {
    history(workspace).into_iter().rfind(|entry| entry["kind"] == kind).unwrap()
}

#[test]
fn a_students_history_lists_their_own_entries_in_order_with_the_round() {
    let workspace = with_problems(&["a"]);
    workspace.write("class/student-01/a.py", HALF).write("class/student-02/a.py", RIGHT);
    workspace.judge(&format!("{GRADE} --round week1")).exits(0);
    workspace.judge("appeal marks student-01 a 60 --reason typo").exits(0);
    let entries = &workspace.json("marks marks history student-01", 0)["entries"];
    assert_eq!(column(entries, "/kind"), "student submission evaluation appeal");
    assert_eq!(column(entries, "/round"), "null week1 week1 week1");
    let listing = workspace.judge("marks marks history student-01").exits(0).says("an appeal gives 60: typo");
    assert!(!listing.says("handed in class/student-01/a.py").stdout.contains("student-02"));
    assert_refused(&workspace, "marks marks history nobody", "there is no student `nobody`");
}

#[test]
fn merged_rows_stay_one_student_until_the_merge_is_taken_back() {
    let workspace = graded();
    workspace.judge("marks marks merge student-02 student-01").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 50 = 150"]);
    assert!(!workspace.path("marks/feedback/student-02.html").exists());
    assert_refused(&workspace, "marks marks merge student-01 student-02", "nothing to merge");
    workspace.write("class/student-02/b.py", RIGHT).judge(GRADE).exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 100 = 200"]);
    workspace.judge("marks marks undo").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 0 = 100", "student-02: 0 100 = 100"]);
}

#[test]
fn a_dropped_student_or_problem_stays_out_when_the_class_is_graded_again() {
    let workspace = graded();
    for (part, left) in [
        ("student student-02", &["student-01: 100 0 = 100"][..]),
        ("problem a", &["student-01: 0 = 0", "student-02: 50 = 50"]),
    ] {
        workspace.judge(&format!("marks marks drop {part}")).exits(0);
        workspace.judge(GRADE).exits(0).says("has been dropped");
        assert_eq!(rows(&workspace), left);
        workspace.judge("marks marks undo").exits(0);
        assert_eq!(rows(&workspace), AS_GRADED);
    }
}

#[test]
fn dropping_a_submission_makes_the_one_before_it_count() {
    let workspace = graded();
    workspace.write("class/student-01/a.py", WRONG).judge(GRADE).exits(0).says("from 100 to 0");
    let drop = format!("marks marks drop submission {}", latest(&workspace, "submission")["number"]);
    workspace.judge(&drop).exits(0);
    assert_eq!(rows(&workspace), AS_GRADED);
    // The file is still in the student's folder, and must not come back from there.
    workspace.judge(GRADE).exits(0);
    assert_eq!(rows(&workspace), AS_GRADED);
    assert_refused(&workspace, &drop, "dropped already");
    assert_refused(&workspace, "marks marks drop submission 999", "no submission has the number 999");
}

#[test]
fn undo_takes_decisions_back_from_the_latest_and_erases_none() {
    let workspace = graded();
    assert_refused(&workspace, "marks marks undo", "no appeal, merge or drop to take back");
    for mark in [60, 70] {
        workspace.judge(&format!("appeal marks student-02 b {mark} --reason typo")).exits(0);
    }
    for mark in [60, 50] {
        workspace.judge("marks marks undo").exits(0);
        assert_eq!(rows(&workspace)[1], format!("student-02: 0 {mark} = {mark}"));
    }
    workspace.judge(&format!("marks marks undo {}", latest(&workspace, "undo")["number"])).exits(0);
    assert_eq!(rows(&workspace)[1], "student-02: 0 60 = 60");
    let entries = history(&workspace);
    let decisions = Value::from(&entries[entries.len() - 5..]);
    assert_eq!(column(&decisions, "/kind"), "appeal appeal undo undo undo");
    assert_eq!(column(&decisions, "/undone"), "false true false true false");
}

#[test]
fn a_run_on_the_wrong_folder_can_be_taken_back_whole() {
    let workspace = graded();
    let first = latest(&workspace, "run")["number"].clone();
    workspace.write("other/student-01/a.py", WRONG).write("other/student-03/a.py", HALF);
    workspace.judge("grade other --out marks").exits(0);
    assert_refused(&workspace, &format!("marks marks undo {first}"), "a later run builds on it");
    workspace.judge(&format!("marks marks undo {}", latest(&workspace, "run")["number"])).exits(0);
    assert_eq!(rows(&workspace), AS_GRADED);
    assert!(!workspace.path("marks/feedback/student-03.html").exists());
}

#[test]
fn a_corrected_file_earns_its_mark_less_the_penalty_and_follows_a_changed_test() {
    let workspace = graded();
    workspace.write("fixed.py", RIGHT);
    workspace.judge("appeal marks student-02 b --file fixed.py --penalty 20%").exits(0).says("has 80 on b");
    std::fs::remove_file(workspace.path("fixed.py")).unwrap();
    workspace.judge(GRADE).exits(0);
    assert_eq!(rows(&workspace)[1], "student-02: 0 80 = 80");
    assert!(
        gradebook(&workspace).contains("from 50 to 80 (the mark of the corrected file fixed.py, less 20%)")
    );
    workspace.write("problems/b/2.ans", "9\n").judge(GRADE).exits(0);
    assert_eq!(rows(&workspace)[1], "student-02: 0 40 = 40");
    workspace.judge("appeal marks student-02 b --withdraw --reason worse").exits(0);
    assert_eq!(rows(&workspace), AS_GRADED);
}

#[test]
fn a_correction_that_cannot_be_graded_as_the_class_was_is_refused() {
    let workspace = graded();
    workspace.write("fixed.py", RIGHT).write("broken.py", "(");
    for (options, reason) in [
        ("--file broken.py", "does not compile"),
        ("--file absent.py", "absent.py"),
        ("--file fixed.py --penalty 0.2", "20%"),
        ("--file fixed.py --penalty 101%", "20%"),
    ] {
        assert_refused(&workspace, &format!("appeal marks student-02 b {options}"), reason);
    }
    workspace.write("problems/b/2.ans", "9\n");
    assert_refused(&workspace, "appeal marks student-02 b --file fixed.py", "grade the class again first");
}

#[test]
fn an_appeal_takes_the_number_or_the_name_on_the_class_list() {
    let workspace = with_problems(&["a"]);
    for folder in ["01", "Hai", "03", "04"] {
        workspace.write(&format!("class/{folder}/a.py"), WRONG);
    }
    workspace.write("list.csv", "SBD,Name\n01,Một\n02,Hai\n03,Ba\n04,Ba\n");
    workspace.judge(&format!("{GRADE} --class-list list.csv")).exits(0);
    workspace.judge("appeal marks Một a 10 --reason typo").exits(0);
    workspace.judge("appeal marks 02 a 20 --reason typo").exits(0);
    assert_refused(&workspace, "appeal marks Ba a 30 --reason typo", "could be any of 03, 04");
    assert_eq!(rows(&workspace), ["01: 10 = 10", "03: 0 = 0", "04: 0 = 0", "Hai: 20 = 20"]);
}

fn run_at_once(workspace: &Workspace, commands: impl IntoIterator<Item = String>) {
    let start = |arguments: String| {
        workspace.command(&arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let processes: Vec<_> = commands.into_iter().map(start).collect();
    let outputs: Vec<_> = processes.into_iter().map(|process| process.wait_with_output().unwrap()).collect();
    for output in outputs {
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("edited"), "{said}");
    }
}

#[test]
fn commands_that_write_to_one_folder_at_once_all_count() {
    let workspace = with_problems(&["a", "b"]);
    for student in 1..=4 {
        workspace.write(&format!("week1/student-0{student}/a.py"), HALF);
        workspace.write(&format!("week2/student-0{student}/b.py"), RIGHT);
    }
    // These also race to make the folder, and two of them to store the same files.
    run_at_once(&workspace, [1, 2, 1].map(|week| format!("grade week{week} --out marks")));
    assert_eq!(rows(&workspace), [1, 2, 3, 4].map(|student| format!("student-0{student}: 50 100 = 150")));
    assert_eq!(history(&workspace).iter().filter(|entry| entry["kind"] == "submission").count(), 8);

    workspace.write("week2/student-04/b.py", WRONG);
    let appeals =
        [1, 2, 3].map(|student| format!("appeal marks student-0{student} a {student} --reason typo"));
    run_at_once(
        &workspace,
        ["grade week2 --out marks".into(), "report marks".into()].into_iter().chain(appeals),
    );
    assert_eq!(
        rows(&workspace),
        [
            "student-01: 1 100 = 101",
            "student-02: 2 100 = 102",
            "student-03: 3 100 = 103",
            "student-04: 50 0 = 50"
        ]
    );
}

#[test]
fn commands_that_open_an_old_folder_at_once_migrate_it_once() {
    let workspace = crate::classroom::released("0.2.0");
    run_at_once(
        &workspace,
        [1, 2].map(|student| format!("appeal marks student-0{student} sum {student} --reason x")),
    );
    assert_eq!(rows(&workspace), ["student-01: 1 = 1", "student-02: 2 = 2", "student-03: 30 = 30"]);
    assert_eq!(history(&workspace).iter().filter(|entry| entry["kind"] == "migration").count(), 1);
}
