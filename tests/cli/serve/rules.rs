//! Whose turn it is, which submission counts, and what other commands may do meanwhile.

use serde_json::{Value, json};

use super::contest::{Contest, slow, workspace};
use super::served::RUNNING;
use crate::classroom::{HALF, RIGHT, WRONG, gradebook, history};
use crate::support::{column, eventually};

fn with_marks(settings: &str, students: usize) -> Contest {
    Contest::new(&format!("{RUNNING}feedback = 'marks'\n{settings}"), students)
}

#[track_caller]
fn gradebook_gets(contest: &Contest, rows: &[&str]) {
    eventually(&rows.join(" "), || rows.iter().all(|row| gradebook(&contest.workspace).contains(row)));
}

#[test]
fn a_student_who_submits_without_end_holds_up_nobody() {
    let contest = with_marks("", 2);
    (0..8).for_each(|number| drop(contest.students[0].submit("a.py", &slow(WRONG, number)).is(201)));
    contest.students[1].graded("a.py", RIGHT);
    contest.wait_until_idle();
    let (before, _) = contest.results_around("student-02");
    assert!(before <= 2, "{before} results came first");
}

#[test]
fn a_program_that_loops_is_overtaken() {
    let workspace = workspace(&format!("{RUNNING}feedback = 'marks'")).with_own_cache();
    for test in 3..=6 {
        workspace.write(&format!("problems/a/{test}.in"), format!("0 {test}\n"));
        workspace.write(&format!("problems/a/{test}.ans"), test.to_string());
    }
    workspace.write("problems/a/problem.toml", "time = '600ms'");
    let contest = Contest::of(workspace, 2);
    let looping = contest.students[0].submit("a.c", "int main() { for (;;); }").is(201).json();
    contest.students[1].graded("a.py", RIGHT);
    assert_eq!(contest.students[0].result(&looping["id"])["verdict"], "TLE");
    assert_eq!(contest.results_around("student-02"), (0, 1));
}

#[test]
fn submissions_are_limited_for_each_student_and_problem() {
    let workspace = workspace(&format!("{RUNNING}submissions = 2"));
    workspace.write("problems/b/1.in", "1 2\n").write("problems/b/1.ans", "3\n");
    let contest = Contest::of(workspace, 2);
    let student = &contest.students[0];
    student.submit("a.py", " ").is(400);
    let mut statuses: Vec<_> = std::thread::scope(|scope| {
        let uploads = [(); 5].map(|()| scope.spawn(|| student.submit("a.py", RIGHT).status));
        uploads.map(|upload| upload.join().unwrap()).into()
    });
    statuses.sort();
    assert_eq!(statuses, [201, 201, 429, 429, 429]);
    student.submit("A.py", RIGHT).is(429).says("all 2 submissions");
    student.submit("b.py", RIGHT).is(201);
    contest.students[1].submit("a.py", RIGHT).is(201);
}

#[test]
fn the_interval_holds_back_a_second_upload_but_not_the_same_again() {
    let contest = Contest::new(&RUNNING.replace("'0s'", "'1h'"), 2);
    let body = json!({ "problem": "a", "file": "a.py", "source": RIGHT, "key": "k" });
    let send =
        |student: usize| contest.students[student].post("/api/submissions", body.clone()).is(201).json();
    let receipt = send(0);
    contest.students[0].submit("a.py", HALF).is(429).says("Wait");
    assert_eq!(send(0), receipt);
    assert_ne!(send(1)["id"], receipt["id"]);
}

#[test]
fn a_corrected_test_regrades_everything_behind_new_uploads_and_lists_the_changes() {
    let contest = Contest::of(workspace(&format!("{RUNNING}feedback = 'marks'")).with_own_cache(), 3);
    (0..7).for_each(|number| drop(contest.students[0].submit("a.py", &slow(HALF, number)).is(201)));
    contest.students[1].graded("a.py", RIGHT);
    contest.wait_until_idle();
    gradebook_gets(&contest, &["student-01,50", "student-02,100"]);

    contest.workspace.write("problems/a/2.in", "2 1\n").write("problems/a/2.ans", "3\n");
    contest.teacher.post("/api/teacher/regrade", json!({})).is(200);
    eventually("the regrade", || contest.overview()["changes"] != json!([]));
    contest.students[2].graded("a.py", WRONG);
    contest.wait_until_idle();
    let (before, _) = contest.results_around("student-03");
    assert!(before <= 2, "{before} results came first");

    let changes = &contest.overview()["changes"];
    for (field, each) in [("/student", "student-01"), ("/from", "50"), ("/to", "100")] {
        assert_eq!(column(changes, field), [each; 7].join(" "));
    }
    assert_eq!(column(changes, "/counts"), "true false false false false false false");
    gradebook_gets(&contest, &["student-01,100", "student-02,100", "student-03,0"]);
}

#[test]
fn a_correction_that_is_taken_back_during_its_regrade_changes_no_mark() {
    let workspace = workspace(&format!("{RUNNING}feedback = 'marks'")).with_own_cache();
    workspace.write("problems/a/problem.toml", "time = '5s'");
    let contest = Contest::of(workspace, 1);
    let program = "import time\na, b = map(int, input().split())\ntime.sleep(4 * (a == 9))\nprint(a + b)";
    contest.students[0].graded("a.py", program);
    contest.workspace.write("problems/a/2.in", "9 9\n");
    eventually("the regrade", || contest.overview()["regrading"] != 0);
    contest.workspace.write("problems/a/2.in", "4 4\n");
    contest.wait_until_idle();
    eventually("the first mark", || column(&contest.board(), "/total") == "100");
}

#[test]
fn the_last_or_the_best_submission_counts() {
    for (rule, total, counts) in [("last", "50", "true false false"), ("best", "100", "false true false")] {
        let contest = with_marks(&format!("count = '{rule}'"), 1);
        let student = &contest.students[0];
        [WRONG, RIGHT, HALF].iter().for_each(|program| drop(student.graded("a.py", program)));
        assert_eq!(column(&student.get("/api/submissions").json()["submissions"], "/counts"), counts);
        assert_eq!(column(&contest.board(), "/total"), total);
        gradebook_gets(&contest, &[&format!("student-01,{total}")]);
    }
}

#[test]
fn icpc_adds_a_penalty_for_each_rejected_program_before_the_first_right_one() {
    let contest = with_marks("count = 'icpc'", 3);
    let minute = |result: Value| {
        let moment = |text: &str| text.parse::<jiff::Timestamp>().unwrap().as_second();
        (moment(result["received"].as_str().unwrap()) - moment("2020-01-01T00:00:00Z")) / 60
    };
    let [first, second, third] = &contest.students[..] else { unreachable!() };
    first.graded("a.py", HALF);
    assert_eq!(first.graded("a.c", "no program")["verdict"], "CE");
    first.graded("a.py", WRONG);
    let penalties = [minute(first.graded("a.py", RIGHT)) + 40, minute(second.graded("a.py", RIGHT))];
    first.graded("a.py", WRONG);
    third.graded("a.py", HALF);
    let board = contest.board();
    assert_eq!(column(&board, "/id"), "student-02 student-01 student-03");
    assert_eq!(column(&board, "/total"), "1 1 0");
    assert_eq!(column(&board, "/penalty"), format!("{} {} 0", penalties[1], penalties[0]));
}

#[test]
fn practice_gives_a_counterexample() {
    let workspace = workspace(&format!("{RUNNING}feedback = 'practice'"));
    workspace.write("problems/a/input.spec", "line a in 1..1000, b in 1..1000\n");
    workspace.write("problems/a/solutions/accepted/a.py", RIGHT);
    let contest = Contest::of(workspace, 1);
    assert_eq!(contest.notices(), "[]");
    // Its smallest failing input is no secret test, which would be withheld.
    let program = "a, b = map(int, input().split())\nprint(min(a, 3) + b)";
    let first = contest.students[0].graded("a.py", program);
    let id = &first["id"];
    let result = || contest.students[0].result(id);
    eventually("a counterexample", || result()["counterexample"].is_object());
    assert_eq!(
        (&result()["counterexample"]["input"], &result()["score"]),
        (&json!("4 1\n"), &first["score"])
    );
}

#[test]
fn grade_and_appeal_work_meanwhile() {
    let contest = with_marks("", 3);
    let (workspace, student) = (&contest.workspace, &contest.students[0]);
    student.submit("a.py", &slow(HALF, 0)).is(201);
    workspace.write("class/student-02/a.py", RIGHT).judge("grade class --out marks").exits(0);
    eventually("both marks", || column(&contest.board(), "/total") == "100 50 0");
    workspace.judge("appeal marks student-01 a 70 --reason typo").exits(0);
    eventually("the appeal", || column(&contest.board(), "/total") == "100 70 0");

    // An upload joins the row that `grade` made, and the old file does not displace it.
    contest.students[1].graded("a.py", WRONG);
    student.graded("a.py", WRONG);
    workspace.judge("grade class --out marks").exits(0);
    contest.students[2].graded("a.py", HALF);
    assert_eq!(column(&contest.board(), "/total"), "70 50 0");
    gradebook_gets(&contest, &["student-01,70", "student-02,0", "student-03,50"]);
    assert_eq!(gradebook(workspace).matches("student-02").count(), 1);
}

#[test]
fn no_undo_loses_a_receipt() {
    let mut contest = with_marks("", 2);
    let first = contest.students[0].graded("a.py", HALF)["id"].take();
    gradebook_gets(&contest, &["student-01,50"]);
    contest.workspace.write("class/student-02/a.py", WRONG).judge("grade class --out marks").exits(0);
    let second = contest.students[1].graded("a.py", RIGHT)["id"].take();
    gradebook_gets(&contest, &["student-02,100"]);
    contest.workspace.write("problems/a/2.in", "2 1\n").write("problems/a/2.ans", "3\n");
    gradebook_gets(&contest, &["student-01,100"]);
    contest.workspace.judge("appeal marks student-01 a 70 --reason typo").exits(0);
    contest.workspace.judge("marks marks history").exits(0).says("student-01");

    for number in (1..=history(&contest.workspace).len()).rev() {
        let ran = contest.workspace.judge(&format!("marks marks undo {number}"));
        assert!([0, 2].contains(&ran.status), "{ran:?}");
    }
    for _ in 0..2 {
        for (student, id) in contest.students.iter().zip([&first, &second]) {
            eventually("the mark", || student.result(id)["score"] == 100.0);
        }
        eventually("the totals", || column(&contest.board(), "/total") == "100 100");
        contest.restart();
    }
}

#[test]
fn a_new_full_score_reaches_the_gradebook() {
    let contest = with_marks("", 1);
    contest.students[0].graded("a.py", HALF);
    gradebook_gets(&contest, &["student-01,50"]);
    contest.workspace.write("judge.toml", format!("{RUNNING}points = {{ a = 10 }}"));
    gradebook_gets(&contest, &["student-01,5,"]);
}
