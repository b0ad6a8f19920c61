//! What the tests of a marks folder share. The folder is always called `marks`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{SUM_PY, Workspace, column};

/// Programs that earn all, half and none of the marks of the problems below.
pub const RIGHT: &str = SUM_PY;
pub const HALF: &str = "print(3)\n";
pub const WRONG: &str = "print(0)\n";

/// Each problem asks for a sum, and has two tests.
pub fn with_problems(ids: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    for id in ids {
        for (name, contents) in [("1.in", "1 2\n"), ("1.ans", "3\n"), ("2.in", "4 4\n"), ("2.ans", "8\n")] {
            workspace.write(&format!("problems/{id}/{name}"), contents);
        }
    }
    workspace
}

/// Each student of a `--json` document, as in `student-01: 100 50 = 150`.
pub fn rows_of(marks: &Value) -> Vec<String> {
    let row = |student: &Value| {
        let total = student["total"].as_f64().map_or("null".into(), |total| total.to_string());
        format!("{}: {} = {total}", student["name"].as_str().unwrap(), column(&student["results"], "/score"))
    };
    marks["students"].as_array().unwrap().iter().map(row).collect()
}

/// The stored marks. It asserts that the gradebook has the same students and totals.
#[track_caller]
pub fn rows(workspace: &Workspace) -> Vec<String> {
    let marks = workspace.json("marks marks", 0);
    let students = marks["students"].as_array().unwrap().iter();
    let stored: BTreeMap<_, _> = students
        .map(|student| (student["name"].as_str().unwrap().to_owned(), student["total"].as_f64()))
        .collect();
    let text = gradebook(workspace);
    let mut book = csv::Reader::from_reader(text.as_bytes());
    let total = book.headers().unwrap().iter().position(|heading| heading == "Total").unwrap();
    let present = book.records().map(Result::unwrap).filter(|record| &record[total] != "Absent");
    let written: BTreeMap<_, _> =
        present.map(|record| (record[0].to_owned(), record[total].parse().ok())).collect();
    assert_eq!(written, stored, "the gradebook differs from the stored marks:\n{text}");
    rows_of(&marks)
}

/// Empty until it has been written.
pub fn gradebook(workspace: &Workspace) -> String {
    let text = std::fs::read_to_string(workspace.path("marks/gradebook.csv")).unwrap_or_default();
    text.trim_start_matches('\u{feff}').into()
}

pub fn history(workspace: &Workspace) -> Vec<Value> {
    workspace.json("marks marks history", 0)["entries"].as_array().unwrap().clone()
}

/// Everything below a folder, hidden or not, with the bytes of each file.
pub fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let entry = |entry: walkdir::DirEntry| {
        (entry.path().strip_prefix(folder).unwrap().into(), std::fs::read(entry.path()).ok())
    };
    walkdir::WalkDir::new(folder).min_depth(1).into_iter().map(Result::unwrap).map(entry).collect()
}

pub fn names_in(folder: &Path) -> Vec<PathBuf> {
    contents(folder).into_keys().collect()
}

/// Asserts that a command is refused for this reason, and changes no byte of the marks folder.
#[track_caller]
pub fn assert_refused(workspace: &Workspace, arguments: &str, reason: &str) {
    let before = contents(&workspace.path("marks"));
    workspace.judge(arguments).exits(2).says(reason);
    assert!(contents(&workspace.path("marks")) == before, "`{arguments}` changed the marks folder");
}

pub fn rename(workspace: &Workspace, from: &str, to: &str) {
    std::fs::rename(workspace.path(from), workspace.path(to)).unwrap();
}

/// A workspace whose root is a copy of this folder of `testdata/released`.
pub fn released(name: &str) -> Workspace {
    let (workspace, folder) = (Workspace::new(), crate::support::repository().join("testdata/released"));
    for (path, bytes) in contents(&folder.join(name)) {
        if let Some(bytes) = bytes {
            workspace.write(path.to_str().unwrap(), bytes);
        }
    }
    workspace
}
