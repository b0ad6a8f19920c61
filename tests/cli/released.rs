//! What earlier releases stored opens whole. The files in `testdata/released` are never written again.

use serde_json::Value;

use crate::classroom::{
    RIGHT, assert_refused, gradebook, history, names_in, released, rename, rows, rows_of,
};
use crate::serve::served::Server;
use crate::support::{Workspace, column};

#[test]
fn a_problem_its_lock_file_and_its_results_from_0_1_0_open_unchanged() {
    let (workspace, folder) = (Workspace::new(), "testdata/released/0.1.0");
    workspace.copy(folder);
    let judge = |arguments: &str| workspace.judge(&format!("-C {folder} {arguments}")).exits(0);
    let read = |name: &str| workspace.read(&format!("{folder}/{name}"));
    let stored = || {
        (
            read("testdata/cases/sum/tests.lock"),
            serde_json::from_str::<Value>(&read("marks/results.json")).unwrap(),
        )
    };
    let mut before = stored();
    rename_minimal(&mut before.1);
    judge("gen").says("as locked");
    judge("report marks");
    assert_eq!(stored(), before);
    assert!(read("marks/gradebook.csv").contains("student-02,50,50,5,sum: changed on appeal from 40 to 50"));
}

/// What those releases called `minimal` is `finished`, since they never tried every simpler input.
fn rename_minimal(results: &mut Value) {
    for student in results["class"]["students"].as_array_mut().unwrap() {
        for result in student["results"].as_array_mut().unwrap() {
            if let Some(found) =
                result.get_mut("counterexample").filter(|found| found.get("finished").is_none())
            {
                found["finished"] = std::mem::replace(&mut found["minimal"], false.into());
            }
        }
    }
}

fn results(workspace: &Workspace) -> Value {
    let mut results = serde_json::from_str(&workspace.read("marks/results.json")).unwrap();
    rename_minimal(&mut results);
    results
}

fn counterexamples(class: &Value) -> Vec<Value> {
    let students = class["students"].as_array().unwrap().iter();
    students.map(|student| student["results"][0]["counterexample"].clone()).collect()
}

#[test]
fn a_marks_folder_from_0_2_0_keeps_its_marks_appeals_and_counterexamples() {
    let workspace = released("0.2.0");
    let (file, old, book) =
        (workspace.read("marks/results.json"), results(&workspace), gradebook(&workspace));
    let marks = workspace.judge("marks marks --json").exits(0).says("results.v1.json").json();
    assert_eq!(rows_of(&marks), ["student-01: 100 = 100", "student-02: 50 = 50", "student-03: 30 = 30"]);
    assert_eq!(column(&marks["students"], "/scaled"), "10 5 3");
    assert_eq!(counterexamples(&marks)[1]["input"], "37 1\n");
    assert_eq!(counterexamples(&marks), counterexamples(&old["class"]));

    // Without the old files, whatever is there afterwards has come out of the ledger.
    for name in ["results.json", "gradebook.csv"] {
        std::fs::remove_file(workspace.path(&format!("marks/{name}"))).unwrap();
    }
    workspace.judge("report marks").exits(0);
    assert_eq!((results(&workspace), gradebook(&workspace)), (old, book));
    assert_eq!(workspace.read("marks/results.v1.json"), file);
}

#[test]
fn grading_into_a_folder_from_0_2_0_loses_nothing_and_replaces_its_reports() {
    let workspace = released("0.2.0");
    let old = results(&workspace);
    let ran = workspace.write("class/student-04/sum.py", RIGHT).judge("grade class --out marks").exits(0);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    assert_eq!(
        gradebook(&workspace),
        "Student,Name,sum,Total,Out of 10,Notes\n\
         student-01,Học sinh Một,100,100,10,\n\
         student-02,Học sinh Hai,50,50,5,\n\
         student-03,Học sinh Ba,30,30,3,sum: changed on appeal from 0 to 30 (right idea)\n\
         student-04,Học sinh Bốn,100,100,10,\n"
    );
    let new = results(&workspace);
    assert_eq!(column(&new["class"]["students"], "/total"), "100 50 0 100");
    for key in ["version", "settings", "appeals"] {
        assert_eq!(new[key], old[key]);
    }
    assert_eq!(counterexamples(&new["class"])[..3], counterexamples(&old["class"]));
    assert!(workspace.read("marks/feedback/student-02.html").contains("37 1"));
    assert_eq!(names_in(&workspace.path("marks/feedback")).len(), 4);
    assert_eq!(history(&workspace).iter().filter(|entry| entry["kind"] == "submission").count(), 4);
}

#[test]
fn a_ledger_of_version_1_opens_with_its_rounds_and_decisions() {
    let workspace = released("ledger-1");
    workspace.judge("report marks").exits(0);
    assert_eq!(
        gradebook(&workspace),
        "Student,Name,sum,twice ×2,Total,Out of 10,Notes\n\
         student-01,Học sinh Một,100,25,150,5,twice ×2: changed on appeal from 0 to 25 (right idea)\n\
         student-02,Học sinh Hai,50,100,250,8.33,\n\
         student-03,Học sinh Ba,80,Not handed in,80,2.67,\
         \"sum: changed on appeal from 0 to 80 (the mark of the corrected file fixed.py, less 20%)\"\n\
         student-04,Học sinh Bốn,,,Absent,Absent,\n"
    );
    let page = workspace.read("marks/feedback/student-02.html");
    assert!(["37 1", "min(a, 36)", "2 * int(input())"].iter().all(|part| page.contains(part)), "{page}");
    let entries = history(&workspace);
    let last = Value::from(&entries[entries.len() - 5..]);
    assert_eq!(column(&last, "/kind"), "appeal merge drop drop undo");
    assert_eq!(column(&last, "/undone"), "false false false true false");

    // What was dropped is still there to be brought back.
    workspace.judge("marks marks undo").exits(0);
    assert_eq!(rows(&workspace)[3], "student-05: 0 100 = 200");
}

/// Every command that opens a marks folder.
fn assert_all_refuse(workspace: &Workspace, reason: &str) {
    workspace.write("problems/sum/1.in", "1 2\n").write("problems/sum/1.ans", "3\n");
    workspace.write("class/student-01/sum.py", RIGHT);
    for command in [
        "marks marks",
        "marks marks undo",
        "report marks",
        "appeal marks student-01 sum 1 --reason typo",
        "grade class --out marks",
    ] {
        assert_refused(workspace, command, reason);
    }
}

#[test]
fn marks_in_a_newer_format_are_refused_and_left_untouched() {
    let workspace = released("ledger-1");
    let ledger = rusqlite::Connection::open(workspace.path("marks/ledger.sqlite")).unwrap();
    ledger.pragma_update(None, "user_version", 2).unwrap();
    drop(ledger);
    assert_all_refuse(&workspace, "ledger.sqlite was written by a newer judge");

    let workspace = released("0.2.0");
    let newer = workspace.read("marks/results.json").replacen("\"version\":1", "\"version\":2", 1);
    assert_all_refuse(
        workspace.write("marks/results.json", newer),
        "results.json was written by a newer judge",
    );
}

#[test]
fn a_damaged_ledger_is_refused_and_left_untouched() {
    let workspace = released("ledger-1");
    let whole = std::fs::read(workspace.path("marks/ledger.sqlite")).unwrap();
    let mut changed = whole.clone();
    changed[memchr::memmem::find(&whole, b"right idea").unwrap()] = b'l';
    for damaged in [&changed[..], &whole[..whole.len() / 2], b"These are no marks, but some notes on them."] {
        assert_all_refuse(workspace.write("marks/ledger.sqlite", damaged), "ledger.sqlite is damaged");
    }
}

#[test]
fn a_ledger_with_a_damaged_source_can_be_moved_away_and_the_marks_come_back_from_results_json() {
    let workspace = released("ledger-1");
    workspace.judge("report marks").exits(0);
    let before = rows(&workspace);
    let mut ledger = std::fs::read(workspace.path("marks/ledger.sqlite")).unwrap();
    for place in memchr::memmem::find_iter(&ledger.clone(), b"min(a, 36)") {
        ledger[place] = b'w';
    }
    assert_refused(workspace.write("marks/ledger.sqlite", ledger), "marks marks", "move it away");
    // A source is read only for the reports, so an appeal is stored before the damage shows.
    let ran = workspace.judge("appeal marks student-01 sum 1 --reason typo").exits(2).says("is damaged");
    assert!(!ran.stderr.contains("nothing was changed"), "{}", ran.stderr);

    rename(&workspace, "marks/ledger.sqlite", "damaged.sqlite");
    workspace.judge("report marks").exits(0);
    assert_eq!(rows(&workspace), before);
    assert!(gradebook(&workspace).contains("sum: changed on appeal from 0 to 80\n"));
}

#[test]
fn a_served_contest_opens_with_its_accounts_receipts_and_questions() {
    let workspace = released("served");
    let server = Server::start(&workspace);
    let student = server.sign_in("student-02", "m8mgmsngrh");
    student.get("/api/contest").is(200).says("ended").says("Ten minutes are left.");
    student.get("/api/questions").is(200).says("May the numbers be negative?");
    assert_eq!(student.get("/api/submissions/838209849").is(200).json()["score"], 50.0);
    server.sign_in("teacher", "example password").get("/api/teacher/overview").is(200);
}
