//! What earlier releases stored opens whole. The files in `testdata/released` are never written again.

use serde_json::Value;

use crate::support::Workspace;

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
    let before = stored();
    judge("gen").says("as locked");
    judge("report marks");
    assert_eq!(stored(), before);
    assert!(read("marks/gradebook.csv").contains("student-02,50,50,5,sum: changed on appeal from 40 to 50"));
}
