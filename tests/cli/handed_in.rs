//! The forms in which a class's work arrives.

use crate::support::{Ran, SUM_PY, Workspace, column, zip};

const WRONG: &str = "print(0)";

/// Each student's name and total, from the files as a folder and again as a zip that wraps one.
fn graded(files: &[(&str, &str)], expected: &str) -> Ran {
    let workspace = Workspace::with_sum("");
    let wrapped: Vec<_> = files.iter().map(|(name, contents)| (format!("class/{name}"), *contents)).collect();
    for (name, contents) in &wrapped {
        workspace.write(name, contents);
    }
    workspace.write("class.zip", zip(&wrapped));
    let [_, ran] = ["class.zip", "class"].map(|class| {
        let ran = workspace.judge(&format!("grade {class} --json")).exits(0);
        let students = ran.json()["students"].as_array().unwrap().clone();
        let rows: Vec<_> = students
            .iter()
            .map(|student| {
                format!("{}={}", student["name"].as_str().unwrap(), student["total"].as_f64().unwrap())
            })
            .collect();
        assert_eq!(rows.join(", "), expected, "{ran:#?}");
        ran
    });
    ran
}

#[test]
fn project_folders_and_repositories_are_searched_and_litter_is_not() {
    let ran = graded(
        &[
            ("a/Sum/main.py", SUM_PY),
            ("a/Sum/bin/Debug/sum.py", WRONG),
            ("a/Sum/Sum.cbp", ""),
            ("a/desktop.ini", ""),
            ("b/src/main.py", SUM_PY),
            ("b/.git/sum.py", WRONG),
            ("b/._sum.py", "\0"),
            ("Bin/Bài tập/SUM .PY", SUM_PY),
            ("Bin/sum.exe", "MZ"),
            ("__MACOSX/a/sum.py", ""),
            ("Thumbs.db", ""),
        ],
        "Bin=100, a=100, b=100",
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn moodle_downloads_name_the_student_and_keep_namesakes_apart() {
    let files = [
        ("Học sinh 1_11_assignsubmission_file_/sum.py", SUM_PY),
        ("Học sinh 1_11_assignsubmission_onlinetext_/onlinetext.html", ""),
        ("Học sinh 2_12_assignsubmission_file/bai1.py", SUM_PY),
        ("Học sinh 2_13_assignsubmission_file_sum.py", WRONG),
    ];
    graded(&files, "Học sinh 1=100, Học sinh 2 (12)=100, Học sinh 2 (13)=0")
        .says("several students are called Học sinh 2");
}

#[test]
fn of_canvas_uploads_the_latest_counts() {
    let files = [
        ("studenta_7_900_sum.py", WRONG),
        ("studenta_LATE_7_1000_sum-1.py", SUM_PY),
        ("studentb_8_950_Sum.py", WRONG),
    ];
    graded(&files, "studenta=100, studentb=0")
        .says("1000_sum-1.py is graded, and class/studenta_7_900_sum.py is not");
}

#[test]
fn a_flat_folder_serves_for_one_problem() {
    graded(
        &[("Student 1.py", SUM_PY), ("Student 2.PY", WRONG), ("notes.txt", "")],
        "Student 1=100, Student 2=0",
    );
}

#[test]
fn both_unicode_forms_match_and_two_folders_that_look_alike_stay_two() {
    let (composed, decomposed) = ("Lớp/sum.py", "Lo\u{31b}\u{301}p/sum.py");
    graded(&[(decomposed, SUM_PY), ("b/sum.py", WRONG)], "Lớp=100, b=0");
    graded(&[(composed, SUM_PY), (decomposed, SUM_PY)], "Lớp (folder)=100, Lớp (folder) 2=100");
    let workspace = Workspace::new();
    workspace
        .write("problems/tổng/1.in", "1 2")
        .write("problems/tổng/1.ans", "3")
        .write("class/a/TO\u{302}\u{309}NG.py", SUM_PY);
    assert_eq!(column(&workspace.json("grade class", 0)["students"], "/total"), "100");
}

#[test]
fn a_zero_for_a_misnamed_file_says_so() {
    let files = [("a/Bai1_SUM.py", SUM_PY), ("b/sum.py.txt", SUM_PY), ("c/work.docx", "")];
    let class = graded(&files, "a=0, b=0, c=0").json();
    for (student, reason) in
        ["meant for `sum`", "not a source in a known language", "work.docx"].into_iter().enumerate()
    {
        assert!(
            class["students"][student]["results"][0]["message"].as_str().unwrap().contains(reason),
            "{class:#}"
        );
    }
    // The last warning is that nobody has handed in a source.
    assert_eq!(class["warnings"].as_array().unwrap().len(), 4);
}

#[test]
fn archives_write_nothing_and_one_that_is_damaged_or_huge_is_no_zero() {
    let workspace = Workspace::with_sum("");
    let padding = " ".repeat(8 << 20);
    let huge: Vec<_> = (0..10).map(|number| (format!("{number}.py"), padding.as_str())).collect();
    workspace
        .write("class/a.zip", zip(&[("../../../sum.py", SUM_PY)]))
        .write("class/b/work.ZIP", zip(&[("x\\Sum.py", SUM_PY)]));
    workspace.write("class/c.zip", "not a zip").write("class/d.zip", zip(&huge));
    let mut linking = zip::ZipWriter::new(std::fs::File::create(workspace.path("class/e.zip")).unwrap());
    linking.add_symlink("sum.py", "../b/sum.py", zip::write::SimpleFileOptions::default()).unwrap();
    linking.finish().unwrap();
    let ran = workspace.judge("grade class --json").exits(2);
    assert_eq!(column(&ran.json()["students"], "/total"), "100 100 null null 0");
    ran.says("cannot read the archive class/c.zip")
        .says("class/d.zip unpacks to more than 64 MiB")
        .says("e.zip/sum.py is a link");
    assert_eq!(std::fs::read_dir(workspace.path("")).unwrap().count(), 2);
}

#[test]
fn one_student_or_one_problem_is_graded_again_and_the_other_marks_stay() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/same/1.in", "1 2").write("problems/same/1.ans", "3");
    let hand_in = |source: &str| {
        ["a/sum", "a/same", "b/sum", "b/same"]
            .map(|name| workspace.write(&format!("class/{name}.py"), source))
    };
    let totals = |options: &str| {
        workspace.judge(&format!("grade class --out out {options}")).exits(0);
        column(
            &serde_json::from_str::<serde_json::Value>(&workspace.read("out/results.json")).unwrap()["class"]
                ["students"],
            "/total",
        )
    };
    hand_in(WRONG);
    assert_eq!(totals(""), "0 0");
    hand_in(SUM_PY);
    assert_eq!(totals("--student b"), "0 200");
    assert_eq!(totals("-p sum"), "100 200");
    workspace
        .write("out/results.json", "{ \"version\": 2 }")
        .judge("grade class --out out")
        .exits(2)
        .says("a newer judge");
}
