//! `judge grade --watch` on a drop folder: what counts, and what it outlives.

use std::fs::File;
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use rustix::fs::{CWD, RenameFlags, renameat_with};

use crate::classroom::{HALF, RIGHT, WRONG, gradebook, rename, rows, with_problems};
use crate::support::{Workspace, eventually};

/// Ends the watcher when a test fails, too.
struct Watcher<'a> {
    workspace: &'a Workspace,
    process: Child,
}

impl<'a> Watcher<'a> {
    fn start(workspace: &'a Workspace) -> Self {
        std::fs::create_dir_all(workspace.path("drop")).unwrap();
        let mut command = workspace.command("grade drop --watch --out marks");
        command.stdout(Stdio::null()).stderr(File::create(workspace.path("said")).unwrap());
        Self { workspace, process: command.spawn().unwrap() }
    }

    fn wait_until_it_says(&self, text: &str) {
        eventually(text, || self.workspace.read("said").contains(text));
    }

    fn wait_for_row(&self, row: &str) {
        eventually(row, || gradebook(self.workspace).lines().any(|line| line.starts_with(row)));
    }

    fn wait_for_log(&self, upload: &str, start: &str) {
        let log = self.workspace.path(&format!("drop/Logs/{upload}.log"));
        eventually(start, || std::fs::read_to_string(&log).is_ok_and(|text| text.starts_with(start)));
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
        // The harness shows this only if the test has failed.
        eprintln!("{}{}", self.workspace.read("said"), gradebook(self.workspace));
    }
}

#[test]
fn the_last_upload_to_arrive_counts_however_old_its_file_is() {
    let workspace = with_problems(&["a"]);
    let watcher = Watcher::start(workspace.write("drop/9[student-01][a].py", WRONG));
    watcher.wait_for_row("student-01,0,0");
    let old = File::options().write(true).open(workspace.write("old.py", RIGHT).path("old.py")).unwrap();
    old.set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
    drop(old);
    rename(&workspace, "old.py", "drop/1[student-01][a].py");
    watcher.wait_for_row("student-01,100,100");
    drop(watcher);
    // A folder without a ledger has only the received files to go by.
    for _ in 0..2 {
        workspace.judge("grade drop --out marks").exits(0);
        assert_eq!(rows(&workspace), ["student-01: 100 = 100"]);
        std::fs::remove_dir_all(workspace.path("marks")).unwrap();
    }
}

#[test]
fn a_failed_write_is_a_warning_and_is_made_up_for() {
    let workspace = with_problems(&["a"]);
    let watcher = Watcher::start(workspace.write("drop/1[student-01][a].py", RIGHT));
    watcher.wait_for_row("student-01,100,100");
    // A file in the place of the folder stops root too, whom permissions do not.
    let (folder, file) = (workspace.path("marks/feedback"), workspace.write("obstacle", "").path("obstacle"));
    let exchange = || renameat_with(CWD, &folder, CWD, &file, RenameFlags::EXCHANGE).unwrap();
    exchange();
    workspace.write("drop/2[student-02][a].py", HALF);
    watcher.wait_until_it_says("this will be tried again");
    watcher.wait_for_log("2[student-02][a].py", "student-02‣a: 50.00");
    exchange();
    watcher.wait_for_row("student-02,50,50");
    eventually("writing the page", || folder.join("student-02.html").exists());
}

#[test]
fn a_drop_folder_that_is_away_for_a_while_is_served_again() {
    let workspace = with_problems(&["a"]);
    let watcher = Watcher::start(workspace.write("drop/1[student-01][a].py", RIGHT));
    watcher.wait_for_row("student-01,100,100");
    rename(&workspace, "drop", "away");
    watcher.wait_until_it_says("this will be tried again");
    workspace.write("away/2[student-02][a].py", HALF);
    rename(&workspace, "away", "drop");
    watcher.wait_for_row("student-02,50,50");
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: 50 = 50"]);
}

#[test]
fn a_log_follows_its_mark_through_a_mended_problem_a_changed_test_and_an_appeal() {
    let (workspace, upload) = (with_problems(&["a"]), "1[student-01][a].py");
    workspace.write("problems/a/problem.toml", "time = =").write(&format!("drop/{upload}"), HALF);
    let watcher = Watcher::start(&workspace);
    watcher.wait_for_log(upload, "student-01‣a: Chưa chấm");
    workspace.write("problems/a/problem.toml", "");
    watcher.wait_for_log(upload, "student-01‣a: 50.00");
    workspace.write("problems/a/2.ans", "3\n");
    watcher.wait_for_log(upload, "student-01‣a: 100.00");
    workspace.judge("appeal marks student-01 a 70 --reason late").exits(0);
    watcher.wait_for_log(upload, "student-01‣a: 70.00");
    watcher.wait_for_row("student-01,70,70");
}

#[test]
fn an_upload_with_a_very_long_name_is_graded_and_stops_no_other() {
    let (workspace, long) = (with_problems(&["a"]), format!("student-{}", "0".repeat(235)));
    workspace.write(&format!("drop/1[{long}][a].py"), HALF);
    // The second watcher finds whatever the first has left behind.
    for student in ["student-01", "student-02"] {
        let (watcher, upload) = (Watcher::start(&workspace), format!("2[{student}][a].py"));
        watcher.wait_until_it_says("the upload is graded where it lies");
        workspace.write(&format!("drop/{upload}"), RIGHT);
        watcher.wait_for_log(&upload, &format!("{student}‣a: 100.00"));
        watcher.wait_for_row(&format!("{student},100,100"));
        watcher.wait_for_row(&format!("{long},50,50"));
    }
}
