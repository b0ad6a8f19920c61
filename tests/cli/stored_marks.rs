//! Grading again into one folder: no mark is lost, and none goes to the wrong student.

use crate::classroom::{
    HALF, RIGHT, WRONG, assert_refused, gradebook, names_in, released, rename, rows, with_problems,
};
use crate::support::{Workspace, column};

const GRADE: &str = "grade class --out marks";

#[test]
fn a_second_weeks_work_is_added_to_the_first() {
    let workspace = with_problems(&["a", "b"]);
    workspace.write("week1/student-01/a.py", RIGHT).write("week1/student-02/a.py", HALF);
    workspace.write("week2/student-01/b.py", HALF).write("week2/student-03/b.py", RIGHT);
    workspace.judge("grade week1 --out marks").exits(0);
    // The ledger has the sources, so the first week's folder is no longer needed.
    std::fs::remove_dir_all(workspace.path("week1")).unwrap();
    workspace.judge("grade week2 --out marks").exits(0).says("student-02 has no work among these");
    assert_eq!(
        rows(&workspace),
        ["student-01: 100 50 = 150", "student-02: 50 0 = 50", "student-03: 0 100 = 100"]
    );
    let page = workspace.read("marks/feedback/student-01.html");
    assert!(page.contains("print(sum(") && page.contains("print(3)"), "{page}");
}

#[test]
fn a_missing_compiler_replaces_no_mark_and_leaves_new_work_to_be_graded_later() {
    let workspace = with_problems(&["a"]);
    workspace.write("class/student-01/a.py", RIGHT).write("class/student-02/a.py", HALF);
    workspace.judge(GRADE).exits(0);
    workspace.write("judge.toml", "[languages.python]\ntool = 'absent'");
    workspace.judge(GRADE).exits(2).says("absent");
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: 50 = 50"]);

    workspace.write("class/student-02/a.py", RIGHT).judge(GRADE).exits(2).says("the earlier mark was 50");
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: null = null"]);
    assert!(gradebook(&workspace).contains("the earlier mark was 50"));
    workspace.write("judge.toml", "").judge(GRADE).exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: 100 = 100"]);
}

#[test]
fn a_broken_problem_keeps_its_marks_and_its_worth() {
    let workspace = with_problems(&["a", "b"]);
    let settings = "groups = [{ name = 'all', points = 10, tests = ['*'] }]\n";
    workspace.write("problems/a/problem.toml", settings).write("problems/b/problem.toml", settings);
    for file in ["student-01/a.py", "student-01/b.py", "student-02/b.py"] {
        workspace.write(&format!("class/{file}"), RIGHT);
    }
    workspace.judge(&format!("{GRADE} --scale 10")).exits(0);
    let before = gradebook(&workspace);
    assert!(before.ends_with("student-01,10,10,20,10\nstudent-02,Not handed in,10,10,5\n"), "{before}");
    workspace.write("problems/a/problem.toml", "time = =").judge(GRADE).exits(2).says("problem.toml");
    assert_eq!(gradebook(&workspace), before);
}

#[test]
fn a_mark_on_an_older_version_of_its_problem_stays_a_number_and_says_so() {
    let workspace = with_problems(&["a"]);
    workspace.write("class/student-01/a.py", HALF).write("class/student-02/a.py", HALF);
    workspace.judge(GRADE).exits(0);
    workspace.write("problems/a/2.in", "2 1\n").write("problems/a/2.ans", "3\n");
    workspace.judge(&format!("{GRADE} --student student-01")).exits(0).says("from 50 to 100");
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: 50 = 50"]);
    let book = gradebook(&workspace);
    assert!(book.contains("from 50 to 100") && book.contains("student-02,50,50,a: out of date"), "{book}");
    workspace.judge(GRADE).exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: 100 = 100"]);
    assert!(!gradebook(&workspace).contains("out of date"));
}

/// The folders that Moodle gives two students of one name.
const NAMESAKES: [&str; 2] = ["student-01_7_assignsubmission_file_", "student-01_8_assignsubmission_file_"];

#[test]
fn namesakes_who_are_graded_in_two_runs_get_a_row_and_a_page_each() {
    let workspace = with_problems(&["a", "b"]);
    workspace.write(&format!("week1/{}/a.py", NAMESAKES[0]), RIGHT);
    workspace.write(&format!("week2/{}/b.py", NAMESAKES[1]), HALF);
    workspace.judge("grade week1 -p a --out marks").exits(0);
    workspace.judge("grade week2 -p b --out marks").exits(0).says("gets the new row `student-01 (8)`");
    assert_eq!(rows(&workspace), ["student-01: 100 0 = 100", "student-01 (8): 0 50 = 50"]);
    let sources_on = |name: &str| {
        let page = workspace.read(&format!("marks/feedback/{name}.html"));
        [page.contains("print(sum("), page.contains("print(3)")]
    };
    assert_eq!([sources_on("student-01"), sources_on("student-01 (8)")], [[true, false], [false, true]]);
}

#[test]
fn an_appeal_stays_with_its_student_when_a_namesake_hands_in_late() {
    let workspace = with_problems(&["a"]);
    // The latecomer's folder sorts first.
    workspace.write(&format!("class/{}/a.py", NAMESAKES[1]), HALF).judge(GRADE).exits(0);
    workspace.judge("appeal marks student-01 a 80 --reason typo").exits(0);
    workspace.write(&format!("class/{}/a.py", NAMESAKES[0]), RIGHT).judge(GRADE).exits(0);
    assert_eq!(rows(&workspace), ["student-01: 80 = 80", "student-01 (7): 100 = 100"]);
}

fn with_class_list() -> Workspace {
    let workspace = with_problems(&["a"]);
    workspace.write("class/student-01/a.py", HALF).write("class/student-02/a.py", RIGHT);
    workspace.write("list.csv", "SBD,Name\nstudent-01,Học sinh Một\nstudent-02,Học sinh Hai\n");
    workspace.judge(&format!("{GRADE} --class-list list.csv")).exits(0);
    workspace.judge("appeal marks student-01 a 90 --reason typo").exits(0);
    workspace
}

#[test]
fn another_class_with_the_same_numbers_is_refused_and_changes_nothing() {
    let workspace = with_class_list();
    workspace.write("other/student-01/a.py", WRONG);
    workspace.write("other.csv", "SBD,Name\nstudent-01,Học sinh Ba\nstudent-02,Học sinh Bốn\n");
    for command in ["grade other --out marks --scale 20", "report marks"] {
        assert_refused(&workspace, &format!("{command} --class-list other.csv"), "--confirm-names");
    }
}

#[test]
fn a_corrected_name_on_the_class_list_is_taken_once_it_is_confirmed() {
    let workspace = with_class_list();
    workspace.write("list.csv", "SBD,Name\nstudent-01,Học sinh Mười\nstudent-02,Học sinh Hai\n");
    let grade = format!("{GRADE} --class-list list.csv");
    assert_refused(&workspace, &grade, "gives the number student-01 to Học sinh Mười");
    workspace.judge(&format!("{grade} --confirm-names")).exits(0);
    workspace.judge(&grade).exits(0);
    assert!(gradebook(&workspace).contains("student-01,Học sinh Mười,90,90,"));
}

#[test]
fn a_moodle_id_that_comes_with_another_name_is_refused_until_it_is_confirmed() {
    let workspace = with_problems(&["a"]);
    workspace.write("class/student-01_7_assignsubmission_file_/a.py", RIGHT).judge(GRADE).exits(0);
    workspace.write("other/student-02_7_assignsubmission_file_/a.py", HALF);
    assert_refused(&workspace, "grade other --out marks", "--confirm-names");
    workspace.judge("grade other --out marks --confirm-names").exits(0);
    assert_eq!(rows(&workspace), ["student-02: 50 = 50"]);
}

#[test]
fn new_points_put_every_mark_and_appeal_on_the_new_scale() {
    let workspace = with_problems(&["a"]);
    for (student, source) in [(1, RIGHT), (2, HALF), (3, WRONG)] {
        workspace.write(&format!("class/student-0{student}/a.py"), source);
    }
    workspace.judge(&format!("{GRADE} --scale 10")).exits(0);
    workspace.judge("appeal marks student-03 a 75 --reason typo").exits(0);
    workspace.write("judge.toml", "[contest]\npoints = { a = 6 }");
    for options in ["--student student-01", ""] {
        workspace.judge(&format!("{GRADE} {options}")).exits(0);
        assert_eq!(
            gradebook(&workspace),
            "Student,a,Total,Out of 10,Notes\nstudent-01,6,6,10,\nstudent-02,3,3,5,\n\
             student-03,4.5,4.5,7.5,a: changed on appeal from 0 to 4.5 (typo)\n"
        );
    }
}

fn with_two_problems_handed_in() -> Workspace {
    let workspace = with_problems(&["a", "b"]);
    for student in ["student-01", "student-02"] {
        workspace
            .write(&format!("class/{student}/a.py"), RIGHT)
            .write(&format!("class/{student}/b.py"), HALF);
    }
    workspace
}

#[test]
fn grading_a_part_keeps_the_rest_and_gives_no_zero_for_work_that_it_passed_over() {
    let workspace = with_two_problems_handed_in();
    workspace.judge(&format!("{GRADE} -p a")).exits(0);
    workspace.judge(&format!("{GRADE} -p b -s student-01")).exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 50 = 150", "student-02: 100 null = null"]);
    workspace.judge(&format!("{GRADE} --problems problems/b")).exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 50 = 150", "student-02: 100 50 = 150"]);
}

#[test]
fn a_renamed_problem_stays_in_the_total_with_a_warning_until_it_is_dropped() {
    let workspace = with_two_problems_handed_in();
    workspace.judge(GRADE).exits(0);
    rename(&workspace, "problems/b", "problems/c");
    for student in ["student-01", "student-02"] {
        rename(&workspace, &format!("class/{student}/b.py"), &format!("class/{student}/c.py"));
    }
    workspace.judge(GRADE).exits(0).says("judge marks marks drop problem b");
    assert_eq!(rows(&workspace)[0], "student-01: 100 50 50 = 200");
    workspace.judge("marks marks drop problem b").exits(0);
    assert!(!workspace.judge(GRADE).exits(0).stderr.contains("warning"));
    assert_eq!(gradebook(&workspace), "Student,a,c,Total\nstudent-01,100,50,150\nstudent-02,100,50,150\n");
}

#[test]
fn a_problem_leaves_the_total_while_the_contest_does_not_list_it() {
    let workspace = with_two_problems_handed_in();
    workspace.judge(GRADE).exits(0);
    workspace.judge("appeal marks student-02 b 70 --reason typo").exits(0);
    workspace
        .write("judge.toml", "[contest]\nproblems = ['a']")
        .judge(GRADE)
        .exits(0)
        .says("no longer lists b");
    assert_eq!(rows(&workspace), ["student-01: 100 = 100", "student-02: 100 = 100"]);
    workspace.write("judge.toml", "[contest]\nproblems = ['a', 'b']").judge(GRADE).exits(0);
    assert_eq!(rows(&workspace), ["student-01: 100 50 = 150", "student-02: 100 70 = 170"]);
}

#[test]
fn a_renamed_student_is_pointed_out_and_merging_leaves_one_row_with_the_appeal() {
    let workspace = with_class_list();
    workspace.write("class/student-3/a.py", WRONG).judge(GRADE).exits(0);
    workspace.judge("appeal marks student-3 a 30 --reason typo").exits(0);
    rename(&workspace, "class/student-3", "class/student-04");
    workspace.judge(GRADE).exits(0).says(r#"judge marks marks merge "student-3" "student-04""#);
    workspace.judge("marks marks merge student-3 student-04").exits(0);
    assert!(!workspace.judge(GRADE).exits(0).stderr.contains("student-3"));
    assert_eq!(rows(&workspace), ["student-01: 90 = 90", "student-02: 100 = 100", "student-04: 30 = 30"]);
    assert_eq!(names_in(&workspace.path("marks/feedback")).len(), 3);
}

#[test]
fn a_counterexample_stays_for_as_long_as_its_source_is_unchanged() {
    let workspace = released("0.2.0");
    std::fs::remove_dir_all(workspace.path("marks")).unwrap();
    workspace.judge(&format!("{GRADE} --explain")).exits(0);
    let inputs = || {
        let marks = workspace.json("marks marks", 0);
        [1, 2].map(|row| marks["students"][row]["results"][0]["counterexample"]["input"].clone())
    };
    assert_eq!(inputs(), ["37 1\n", "1 1\n"]);

    workspace.judge(&format!("{GRADE} --fresh")).exits(0);
    assert_eq!(inputs(), ["37 1\n", "1 1\n"]);
    workspace.write("problems/sum/3.in", "5 6\n").write("problems/sum/3.ans", "11\n");
    workspace.write("class/student-03/sum.py", HALF);
    assert_eq!(column(&workspace.json(GRADE, 0)["students"], "/results/0/verdict"), "AC WA WA");
    assert_eq!(inputs(), ["37 1\n".into(), serde_json::Value::Null]);
    assert!(workspace.read("marks/feedback/student-02.html").contains("37 1"));
}
