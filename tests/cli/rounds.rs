//! A term in one folder: rounds, their weights, and which of a student's uploads counts.

use calamine::Reader;

use crate::classroom::{HALF, RIGHT, WRONG, assert_refused, gradebook, history, rows, with_problems};
use crate::support::Workspace;

/// `student-02` misses the second week, which counts twice.
fn two_weeks() -> Workspace {
    let workspace = with_problems(&["a", "b"]);
    workspace.write("week1/student-01/a.py", HALF).write("week1/student-02/a.py", RIGHT);
    workspace.write("week2/student-01/b.py", RIGHT);
    workspace.judge("grade week1 --out marks --round week1 --scale 10").exits(0);
    assert!(!workspace.path("marks/gradebook-rounds.csv").exists());
    workspace.judge("grade week2 --out marks --round week2 --weight 2").exits(0);
    workspace
}

#[test]
fn the_terms_total_weighs_each_round_and_a_missed_one_counts_zero() {
    let workspace = two_weeks();
    assert_eq!(rows(&workspace), ["student-01: 50 100 = 250", "student-02: 100 0 = 100"]);
    assert_eq!(
        workspace.read("marks/gradebook-rounds.csv"),
        "\u{feff}Student,week1,week2 ×2,Total,Out of 10\nstudent-01,50,100,250,8.33\nstudent-02,100,0,100,3.33\n"
    );
    let mut workbook: calamine::Xlsx<_> =
        calamine::open_workbook(workspace.path("marks/gradebook.xlsx")).unwrap();
    assert_eq!(workbook.worksheet_range_at(2).unwrap().unwrap()[1][3], calamine::Data::Float(250.0));
    workspace.judge("marks marks").exits(0).says("week2 ×2").says("8.33");
}

#[test]
fn without_a_name_the_latest_round_goes_on_with_its_weight() {
    let workspace = two_weeks();
    workspace.write("week2/student-02/b.py", HALF).judge("grade week2 --out marks").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 50 100 = 250", "student-02: 100 50 = 200"]);
}

#[test]
fn an_earlier_round_takes_late_work_and_a_new_weight_without_becoming_the_latest() {
    let workspace = two_weeks();
    workspace.write("week1/student-01/a.py", RIGHT);
    workspace.judge("grade week1 --out marks --round week1 --weight 0,5").exits(0).says("from 50 to 100");
    assert_eq!(rows(&workspace), ["student-01: 100 100 = 250", "student-02: 100 0 = 50"]);
    workspace.judge("grade week2 --out marks --weight 3").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 100 = 350", "student-02: 100 0 = 50"]);
}

#[test]
fn a_file_that_stays_in_a_students_folder_keeps_its_round() {
    let workspace = with_problems(&["a", "b"]);
    workspace.write("class/student-01/a.py", HALF).judge("grade class --out marks --round week1").exits(0);
    workspace.write("class/student-01/b.py", RIGHT).judge("grade class --out marks --round week2").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 50 100 = 150"]);
    let submissions = history(&workspace).into_iter().filter(|entry| entry["kind"] == "submission");
    assert_eq!(submissions.map(|entry| entry["round"].clone()).collect::<Vec<_>>(), ["week1", "week2"]);
}

#[test]
fn the_contests_list_of_problems_is_for_the_current_round_only() {
    let workspace = with_problems(&["a", "b"]);
    workspace.write("class/student-01/a.py", HALF).write("class/student-01/b.py", RIGHT);
    for (round, problem) in [("week1", "a"), ("week2", "b")] {
        workspace.write(
            "judge.toml",
            format!("[contest]\nproblems = ['{problem}']\npoints = {{ {problem} = 10 }}"),
        );
        workspace.judge(&format!("grade class --out marks --round {round}")).exits(0);
    }
    assert_eq!(rows(&workspace), ["student-01: 5 10 = 15"]);
    workspace.judge("grade class --out marks --round week1").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 5 10 = 15"]);
}

#[test]
fn a_problem_that_is_set_in_two_rounds_has_a_mark_and_an_appeal_in_each() {
    let workspace = with_problems(&["a"]);
    workspace.write("exam/student-01/a.py", WRONG).judge("grade exam --out marks --round exam").exits(0);
    workspace.write("resit/student-01/a.py", HALF).judge("grade resit --out marks --round resit").exits(0);
    assert!(gradebook(&workspace).starts_with("Student,a (exam),a (resit),Total\nstudent-01,0,50,50\n"));
    workspace.judge("appeal marks student-01 a 60 --reason typo").exits(0);
    workspace.judge("appeal marks student-01 a 10 --reason typo --round exam").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 10 60 = 70"]);
    assert_refused(
        &workspace,
        "appeal marks student-01 a 1 --reason x --round other",
        "the rounds are: exam, resit",
    );
    assert_refused(&workspace, "marks marks drop problem a", "name one with --round");
    workspace.judge("marks marks drop problem a --round exam").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 60 = 60"]);
}

#[test]
fn a_dropped_round_leaves_the_total_and_takes_no_work_until_it_is_brought_back() {
    let workspace = two_weeks();
    workspace.judge("marks marks drop round week1").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: 0 = 0"]);
    assert!(!workspace.path("marks/gradebook-rounds.csv").exists());
    assert_refused(&workspace, "grade week1 --out marks --round week1", "has been dropped");
    workspace.judge("marks marks undo").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 50 100 = 250", "student-02: 100 0 = 100"]);
}

#[test]
fn the_last_upload_counts_unless_the_contest_asks_for_the_best_or_the_best_of_each_group() {
    let workspace = with_problems(&["a"]);
    workspace.write(
        "problems/a/problem.toml",
        "groups = [{ name = 'x', points = 30, tests = ['1'] }, { name = 'y', points = 70, tests = ['2'] }]",
    );
    for source in ["print(8)", HALF, WRONG] {
        workspace.write("class/student-01/a.py", source).judge("grade class --out marks").exits(0);
    }
    assert_eq!(rows(&workspace), ["student-01: 0 = 0"]);
    for (count, mark, shown) in
        [("best", 70, "print(8)"), ("best-groups", 100, "print(8)"), ("last", 0, "print(0)")]
    {
        workspace.write("judge.toml", format!("[contest]\ncount = '{count}'"));
        workspace.judge("grade class --out marks").exits(0);
        assert_eq!(rows(&workspace), [format!("student-01: {mark} = {mark}")], "{count}");
        assert!(workspace.read("marks/feedback/student-01.html").contains(shown), "{count}");
    }
    workspace.write("judge.toml", "[contest]\ncount = 'first'");
    assert_refused(&workspace, "grade class --out marks", "best-groups");
}

#[test]
fn under_best_a_changed_test_regrades_uploads_that_have_since_been_replaced() {
    let workspace = with_problems(&["a"]);
    workspace.write("judge.toml", "[contest]\ncount = 'best'");
    for source in [HALF, RIGHT] {
        workspace.write("class/student-01/a.py", source).judge("grade class --out marks").exits(0);
    }
    workspace.write("problems/a/2.ans", "3\n").judge("grade class --out marks").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 = 100"]);
    assert!(workspace.read("marks/feedback/student-01.html").contains("print(3)"));
}

#[test]
fn a_file_that_changes_back_is_a_new_submission_and_an_unchanged_one_is_not() {
    let workspace = with_problems(&["a"]);
    for source in [HALF, HALF, RIGHT, HALF] {
        workspace.write("class/student-01/a.py", source).judge("grade class --out marks").exits(0);
    }
    assert_eq!(rows(&workspace), ["student-01: 50 = 50"]);
    assert_eq!(history(&workspace).iter().filter(|entry| entry["kind"] == "submission").count(), 3);
}

#[test]
fn a_late_fix_stays_in_its_round_although_the_next_one_lists_the_problem_too() {
    let workspace = with_problems(&["a", "b"]);
    workspace.write("class/student-01/a.py", RIGHT).write("class/student-02/a.py", HALF);
    workspace.write("judge.toml", "[contest]\nproblems = [\"a\"]\n");
    workspace.judge("grade class --out marks --round week1").exits(0);
    workspace.write("judge.toml", "[contest]\nproblems = [\"a\", \"b\"]\n");
    workspace.write("class/student-01/b.py", RIGHT).judge("grade class --out marks --round week2").exits(0);
    workspace.write("class/student-02/a.py", RIGHT).judge("grade class --out marks").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 100 = 200", "student-02: 100 0 = 100"]);
}

#[test]
fn work_that_is_dropped_from_the_wrong_round_can_be_graded_into_the_right_one() {
    let workspace = two_weeks();
    workspace.write("week1/student-01/a.py", RIGHT).judge("grade week1 --out marks --round week2").exits(0);
    workspace.judge("marks marks drop problem a --round week2").exits(0);
    workspace.judge("grade week1 --out marks --round week1").exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 100 = 300", "student-02: 100 0 = 100"]);
}
