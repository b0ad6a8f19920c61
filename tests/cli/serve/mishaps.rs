//! No receipt is lost, and no mark is wrong, when the server, its disk, a problem or a compiler fails.

use std::fs::File;
use std::sync::mpsc::channel;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use serde_json::{Value, json};

use super::contest::{Contest, SERVE, slow, workspace};
use super::served::{Client, RUNNING, Reply};
use crate::classroom::{HALF, RIGHT, gradebook, history};
use crate::support::{c, column, eventually};

fn upload(student: &Client, key: usize) -> Option<Reply> {
    let body = json!({ "problem": "a", "file": "a.py", "source": RIGHT, "key": key.to_string() });
    student.request("POST", "/api/submissions", "", body.to_string().as_bytes())
}

fn submissions(student: &Client) -> Value {
    student.get("/api/submissions").is(200).json()["submissions"].take()
}

#[test]
fn every_receipt_outlives_a_kill_in_the_midst_of_uploads() {
    const EACH: usize = 20;
    let mut contest = Contest::new(&format!("{RUNNING}feedback = 'marks'\nsubmissions = {EACH}"), 3);
    let (sender, arriving) = channel();
    for (index, student) in contest.students.iter().cloned().enumerate() {
        let sender = sender.clone();
        std::thread::spawn(move || {
            for (key, reply) in (0..EACH).map_while(|key| Some((key, upload(&student, key)?))) {
                sender.send((index, key, reply)).unwrap();
            }
        });
    }
    drop(sender);
    let mut receipts: Vec<_> = arriving.iter().take(EACH).collect();
    contest.server.process.kill().unwrap();
    receipts.extend(arriving);
    contest.restart();

    for (index, key, reply) in receipts {
        let (student, receipt) = (&contest.students[index], reply.is(201).json());
        assert_eq!(student.result(&receipt["id"])["score"], 100.0);
        assert_eq!(upload(student, key).unwrap().is(201).json(), receipt);
    }
    // Whoever got no answer sends the same again, and nothing is stored twice.
    for student in &contest.students {
        (0..EACH).for_each(|key| drop(upload(student, key).unwrap().is(201)));
        contest.wait_until_idle();
        assert_eq!(column(&submissions(student), "/score"), ["100"; EACH].join(" "));
    }
}

/// A contest whose server gets an error, not a signal, when it may not write. Its log is on the same disk.
fn with_small_disk() -> Contest {
    let workspace = workspace(&format!("{RUNNING}feedback = 'marks'")).with_own_cache();
    let mut command = workspace.program("bash");
    command.args(["-c", &format!("trap '' XFSZ; exec \"$0\" {SERVE}"), env!("CARGO_BIN_EXE_judge")]);
    command.stderr(File::create(workspace.path("log")).unwrap());
    Contest::served_by(command, workspace, 2)
}

fn fill_disk(contest: &Contest, is_full: bool) {
    let usual = getrlimit(Resource::Fsize);
    let limit = if is_full { Rlimit { current: Some(0), ..usual } } else { usual };
    prlimit(Some(Pid::from_child(&contest.server.process)), Resource::Fsize, limit).unwrap();
}

#[test]
fn a_full_disk_gives_no_receipt_and_loses_none() {
    let mut contest = with_small_disk();
    let (early, late) = (&contest.students[0], &contest.students[1]);
    early.submit("a.py", &slow(RIGHT, 0)).is(201);
    early.submit("a.c", &c(r#"int a, b; scanf("%d%d", &a, &b); printf("%d\n", a + b);"#)).is(201);
    fill_disk(&contest, true);
    upload(late, 0).unwrap().is(503).says("Try again");
    contest.press("pause").is(503);
    assert_eq!(submissions(late), json!([]));
    assert!(contest.notices().contains("Nothing can be stored"), "{}", contest.notices());
    contest.wait_until_idle();

    fill_disk(&contest, false);
    assert_eq!(late.result(&upload(late, 0).unwrap().is(201).json()["id"])["score"], 100.0);
    eventually("grading", || column(&submissions(early), "/state") == "done done");
    eventually("the end of the notices", || contest.notices() == "[]");
    contest.restart();
    assert_eq!(column(&submissions(&contest.teacher), "/score"), "100 100 100");
    assert_eq!(history(&contest.workspace).iter().filter(|own| own["kind"] == "submission").count(), 3);
}

#[test]
fn a_problem_that_is_corrected_while_the_marks_cannot_be_stored_is_in_force_afterwards() {
    let contest = with_small_disk();
    contest.students[0].graded("a.py", HALF);
    fill_disk(&contest, true);
    contest.workspace.write("problems/a/2.in", "2 1\n").write("problems/a/2.ans", "3\n");
    eventually("a notice", || contest.notices() != "[]");
    fill_disk(&contest, false);
    eventually("the new mark", || gradebook(&contest.workspace).contains("student-01,100"));
    eventually("the end of the notices", || contest.notices() == "[]");
}

/// Hands in a right program that has to wait, and asserts that the teacher is told why.
#[track_caller]
fn delayed(contest: &Contest, file: &str, source: &str, reason: &str) -> Value {
    let student = &contest.students[0];
    let id = student.submit(file, source).is(201).json()["id"].take();
    eventually("the delay", || submissions(student)[0]["delayed"] == true);
    assert_eq!(column(&submissions(student), "/score"), "null");
    let page = student.get(&format!("/submissions/{id}")).is(200).says("Not graded yet");
    assert!(!page.body.contains(reason) && contest.notices().contains(reason), "{}", contest.notices());
    id
}

#[test]
fn a_broken_problem_takes_uploads_and_grades_them_once_it_is_mended() {
    let workspace = workspace(&format!("{RUNNING}feedback = 'marks'"));
    workspace.write("problems/a/problem.toml", "time = 'soonish'");
    let contest = Contest::of(workspace, 1);
    let id = delayed(&contest, "a.py", RIGHT, "soonish");
    contest.workspace.write("problems/a/problem.toml", "time = '2s'");
    assert_eq!(contest.students[0].result(&id)["score"], 100.0);
    assert_eq!(contest.notices(), "[]");

    // A mark that has been given stays while the problem is broken.
    contest.workspace.write("problems/a/problem.toml", "time = 'soonish'");
    eventually("a notice", || contest.notices().contains("soonish"));
    assert_eq!(column(&contest.board(), "/total"), "100");
}

#[test]
fn an_upload_waits_for_its_compiler_to_be_installed() {
    let workspace = workspace("");
    let tool = workspace.path("tools/bin/late-shell");
    let language = format!("extensions = ['sh']\ntool = {tool:?}\nrun = ['{{tool}}', '{{source}}']");
    workspace.write("judge.toml", format!("{RUNNING}feedback = 'marks'\n[languages.shell]\n{language}"));
    let contest = Contest::of(workspace, 1);
    let student = &contest.students[0];
    let id = delayed(&contest, "a.sh", "read a b; echo $((a + b))", "late-shell");

    std::fs::create_dir_all(tool.parent().unwrap()).unwrap();
    std::fs::copy("/bin/bash", tool.with_extension("part")).unwrap();
    std::fs::rename(tool.with_extension("part"), tool).unwrap();
    assert_eq!(student.result(&id)["score"], 100.0);
    assert_eq!(contest.notices(), "[]");
}
