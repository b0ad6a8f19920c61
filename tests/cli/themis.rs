//! Themis contests, untouched, and its drop folder.

use std::io::Write;
use std::process::Stdio;

use crate::support::{SUM_PY, Workspace, c, column, eventually, outside_data, zip};

const GRADE: &str = "grade Contestants --problems Tasks";
const WITH_FILES: &str =
    "open('tong.out', 'w').write('Sum %d' % sum(map(int, open('Tong.Inp').read().split())))";

fn packed(xml: &str) -> Vec<u8> {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packed.write_all(xml.as_bytes()).unwrap();
    packed.finish().unwrap()
}

pub fn settings(attributes: &str, tests: &str) -> Vec<u8> {
    packed(&format!("<ExamInformation Name=\"TONG\" {attributes}>{tests}</ExamInformation>"))
}

fn contest() -> Workspace {
    let workspace = Workspace::new();
    for (test, input, answer) in
        [("Test1", "1 2\r\n", "SUM 3\r\n"), ("test2", "2 2", "SUM 4 "), ("TEST10", "5 5", "SUM 10\r\n\r\n")]
    {
        workspace
            .write(&format!("Tasks/TONG/{test}/tong.inp"), input)
            .write(&format!("Tasks/TONG/{test}/TONG.Out"), answer);
    }
    workspace
        .write("Tasks/desktop.ini", "")
        .write("Contestants/SBD 01/Tong.PY", WITH_FILES)
        .write("Contestants/SBD 01/TONG.exe", "MZ");
    workspace
}

fn result(workspace: &Workspace) -> serde_json::Value {
    workspace.json(GRADE, 0)["students"][0]["results"][0].clone()
}

#[test]
fn without_settings_each_test_is_worth_one_mark_and_case_is_ignored() {
    let result = result(&contest());
    assert_eq!(
        (column(&result["tests"], "/name"), &result["score"]),
        ("Test1 test2 TEST10".into(), &3.0.into())
    );
}

#[test]
fn marks_and_limits_are_inherited_or_a_tests_own() {
    let workspace = contest();
    let tests = r#"<TestCase Name="test1" Mark="-1"/><TestCase Name="Test2" Mark="2,5" Timelimit="-1"/><TestCase Name="Test10" Mark="4" MemoryLimit="32"/>"#;
    workspace
        .write("Tasks/TONG/Settings.cfg", settings(r#"Mark="0.2" Timelimit="2" MemoryLimit="1024""#, tests));
    workspace.write("Contestants/SBD 01/Tong.PY", format!("ballast = b'x' * (64 << 20)\n{WITH_FILES}"));
    let result = result(&workspace);
    assert_eq!(
        (column(&result["tests"], "/verdict"), column(&result["tests"], "/score")),
        ("AC AC MLE".into(), "0.2 2.5 0".into())
    );
    assert_eq!((&result["score"], &result["max_score"]), (&2.7.into(), &6.7.into()));
}

#[test]
fn each_evaluator_forgives_what_it_does_in_themis() {
    let workspace = contest();
    workspace.write("Tasks/TONG/Test1/TONG.Out", "SUM 3\r\nok\r\n");
    let outputs = [r"SUM 3\nok\n", r"SUM  3 \nok", r"sum 3\nok\n", r"SUM\n3 ok\n"];
    for (student, output) in outputs.iter().enumerate() {
        workspace.write(
            &format!("Contestants/{student}/tong.py"),
            format!("open('TONG.OUT', 'w').write('{output}')"),
        );
    }
    for (evaluator, verdicts) in [
        ("C1LinesWordsIgnoreCase", "AC AC AC WA"),
        ("C2LinesWordsCase", "AC AC WA WA"),
        ("C3WordsIgnoreCase", "AC AC AC AC"),
        ("C4WordsCase", "AC AC WA AC"),
        ("C5Binary", "AC WA WA WA"),
    ] {
        workspace
            .write("Tasks/TONG/Settings.cfg", settings(&format!("EvaluatorName=\"{evaluator}.dll\""), ""));
        assert!(
            column(&workspace.json(GRADE, 0)["students"], "/results/0/tests/0/verdict").starts_with(verdicts),
            "{evaluator}"
        );
    }
    workspace.write("Tasks/TONG/Settings.cfg", settings("EvaluatorName=\"C6AMM2External.dll\"", ""));
    workspace.judge(GRADE).exits(2).says("C6AMM2External.dll is not supported");
    workspace
        .write("Tasks/TONG/Settings.cfg", "not zlib")
        .judge(GRADE)
        .exits(2)
        .says("Settings.cfg: cannot be read");
}

#[test]
fn the_stream_switches_are_independent_and_online_judge_is_not_defined() {
    let workspace = contest();
    workspace.write("Tasks/TONG/Settings.cfg", settings(r#"UseStdIn="true" UseStdOut="false""#, ""));
    let program = "#ifndef ONLINE_JUDGE\nfreopen(\"tong.out\", \"w\", stdout);\n#endif\nint a, b; scanf(\"%d %d\", &a, &b); printf(\"sum %d\", a + b);";
    workspace.write("Contestants/A/tong.c", c(program));
    assert_eq!(column(&workspace.json(GRADE, 0)["students"], "/total"), "3 0");
    assert_eq!(column(&workspace.json(&format!("{GRADE} --io either"), 0)["students"], "/total"), "3 3");
}

#[test]
fn several_files_are_all_given_and_all_checked() {
    let workspace = Workspace::new();
    for (name, contents) in [("a.inp", "1"), ("b.inp", "2"), ("a.out", "2"), ("b.out", "1")] {
        workspace.write(&format!("Tasks/TONG/Test1/{name}"), contents);
    }
    workspace.write(
        "Tasks/TONG/Settings.cfg",
        settings(r#"InputFile="A.INP|B.INP" OutputFile="A.OUT|B.OUT""#, ""),
    );
    for (student, second) in
        ["open('b.out', 'w').write(open('a.inp').read())", "open('b.out', 'w')", ""].iter().enumerate()
    {
        workspace.write(
            &format!("Contestants/{student}/tong.py"),
            format!("open('a.out', 'w').write(open('b.inp').read())\n{second}"),
        );
    }
    assert_eq!(column(&workspace.json(GRADE, 0)["students"], "/results/0/verdict"), "AC WA NO_OUTPUT");
}

#[test]
fn an_external_checker_is_built_from_its_source() {
    let workspace = contest();
    workspace
        .write("Tasks/TONG/Settings.cfg", settings(r#"EvaluatorName="C7External.dll" Mark="2""#, ""))
        .write("Tasks/TONG/CheckTONG.exe", "MZ");
    workspace.judge(GRADE).exits(2).says("put its one source there as CheckTONG.cpp or CheckTONG.pas");
    let checker = r"uses crt; var test, work, answer, got: string; f: text;
        begin readln(test); readln(work); assign(f, test + 'Tong.OUT'); reset(f); readln(f, answer); close(f);
        assign(f, work + '\tong.out'); reset(f); readln(f, got);
        if upcase(got) = answer then writeln('1.0') else begin writeln('Gan dung'); writeln('0,25') end end.";
    let result = result(workspace.write("Tasks/TONG/checktong.pas", checker));
    assert_eq!(
        (column(&result["tests"], "/score"), &result["message"]),
        ("2 0.5 2".into(), &"test test2: Gan dung".into())
    );
}

#[test]
fn a_contest_file_or_folder_holds_both_trees() {
    let workspace = Workspace::new();
    let files = [
        ("Tasks/TONG/T1/TONG.INP", "1 2"),
        ("Tasks/TONG/T1/TONG.OUT", "sum 3"),
        ("Contestants/a/TONG.py", WITH_FILES),
        ("Contestants/b/", ""),
    ];
    workspace.write("thi.contest", zip(&files));
    assert_eq!(column(&workspace.json("grade thi.contest", 0)["students"], "/total"), "1 0");
    assert_eq!(column(&contest().json("grade .", 0)["students"], "/total"), "3");
}

#[test]
fn a_contest_keeps_its_settings_in_tasks_config() {
    let workspace = Workspace::new();
    let config = packed(
        r#"<Tasks><Exam Name="Sum" InputFile="in.txt" OutputFile="out.txt" UseStdIn="true" UseStdOut="true" Mark="5">
        <TestCase Name="a" Mark="-1"/><TestCase Name="b" Mark="2"/></Exam><Exam Name="GONE"/></Tasks>"#,
    );
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in [
        ("Tasks.config", &config[..]),
        ("Tasks/SUM/a/in.txt", b"1 2"),
        ("Tasks/SUM/a/out.txt", b"3"),
        ("Tasks/SUM/b/in.txt", b"2 2"),
        ("Tasks/SUM/b/out.txt", b"4"),
        ("Contestants/student-01/SUM.py", SUM_PY.as_bytes()),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
        workspace.write(&format!("unpacked/{name}"), contents);
    }
    workspace.write("thi.contest", archive.finish().unwrap().into_inner());
    workspace.write("unpacked/Tasks/SUM/Settings.cfg", settings(r#"Mark="1""#, ""));
    for contest in ["thi.contest", "unpacked"] {
        assert_eq!(column(&workspace.json(&format!("grade {contest}"), 0)["students"], "/total"), "7");
    }
    workspace.judge("grade unpacked").says("the task `GONE`").says("Settings.cfg is not used");
    workspace
        .write("unpacked/Tasks.config", "junk")
        .judge("grade unpacked")
        .exits(2)
        .says("Tasks.config: cannot be read");
}

#[test]
fn files_go_by_the_folders_name_and_by_the_tests() {
    let workspace = Workspace::new();
    workspace.write("Tasks/Bai1/Test01/TONG.INP", "1 2").write("Tasks/Bai1/Test01/TONG.OUT", "3");
    let uses = [
        ("tong", "tong", 3),
        ("BAI1", "Bai1", 3),
        ("TONG", "bai1", 3),
        ("tong", "tong", 4),
        ("tong", "x", 3),
    ];
    for (student, (input, output, sum)) in (1..).zip(uses) {
        let program = format!("assert open('{input}.inp').read()\nopen('{output}.out', 'w').write('{sum}')");
        workspace.write(&format!("Contestants/student-0{student}/Bai1.py"), program);
    }
    let students = &workspace.json(GRADE, 0)["students"];
    assert_eq!(column(students, "/results/0/verdict"), "AC AC AC WA NO_OUTPUT");
    assert!(!students[3]["results"][0]["message"].as_str().unwrap().contains("INP"), "{students:#}");
}

#[test]
fn a_listed_test_that_was_removed_is_a_warning() {
    let workspace = contest();
    workspace.write("Tasks/TONG/Settings.cfg", settings("", r#"<TestCase Name="Test7" Mark="9"/>"#));
    workspace.judge(GRADE).exits(0).says("the test `Test7`, which has no folder");
    assert_eq!(result(&workspace)["max_score"], 3.0);
}

#[test]
fn settings_that_cannot_be_honoured_are_refused_by_name() {
    let workspace = contest();
    for (attributes, tests, wanted) in [
        (r#"Penalty="1""#, "", "`Penalty` is not supported"),
        ("", r#"<TestCase Name="Test1" EvaluatorName="C5Binary.dll"/>"#, "`EvaluatorName` is not supported"),
        ("", "<Subtask/>", "`Subtask` is not supported"),
        (r#"UseStdIn="maybe""#, "", "UseStdIn is `maybe`"),
        (r#"MemoryLimit="1""#, "", "memory limit of 1 MiB, which no program can meet"),
        ("", r#"<TestCase Name="Test1" MemoryLimit="2"/>"#, "`Test1` of Tasks/TONG has a memory limit"),
    ] {
        workspace.write("Tasks/TONG/Settings.cfg", settings(attributes, tests));
        workspace.judge("list --problems Tasks").exits(2).says(wanted);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_teachers_real_tasks_are_read_as_saved() {
    let tasks = outside_data("themis");
    let listed = Workspace::new().json(&format!("list --problems {}", tasks.display()), 0);
    assert_eq!(column(&listed["problems"], "/id"), "CWORD FIBONACCI HAPPY LYRICS WATERFILL");
    assert_eq!(
        listed["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| problem["tests"].as_u64().unwrap())
            .sum::<u64>(),
        46
    );
    assert_eq!(listed["problems"][1]["max_score"], 6.0);
}

/// Ends the watcher when a test fails, too.
struct Watcher(std::process::Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn watching_grades_what_arrives_and_answers_the_drop_folder() {
    let workspace = contest();
    let mut command = workspace.command(&format!("{GRADE} --watch --out out"));
    let _watcher = Watcher(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let totals = || {
        let results: serde_json::Value =
            serde_json::from_slice(&std::fs::read(workspace.path("out/results.json")).ok()?).unwrap();
        Some(column(&results["class"]["students"], "/total"))
    };
    eventually("the first grading", || totals().is_some_and(|totals| totals == "3"));

    let mut slow_upload = std::fs::File::create(workspace.path("Contestants/0[b][Tong].py")).unwrap();
    slow_upload.write_all(&WITH_FILES.as_bytes()[..20]).unwrap();
    workspace.write("Contestants/SBD 01/Tong.PY", SUM_PY);
    eventually("grading a changed file", || totals().unwrap() == "0");
    let log = workspace.path("Contestants/Logs/0[b][Tong].py.log");
    assert!(!log.exists());
    slow_upload.write_all(&WITH_FILES.as_bytes()[20..]).unwrap();
    drop(slow_upload);
    eventually("grading the upload", || {
        totals().unwrap() == "0 3" && !workspace.path("Contestants/0[b][Tong].py").exists()
    });
    let text = std::fs::read_to_string(&log).unwrap();
    assert!(
        text.starts_with(
            "b‣Tong: 3.00\r\nTong.py\r\nDịch thành công\r\n\r\nb‣Tong‣Test1: 1.00\r\nThời gian ≈ "
        ),
        "{text}"
    );

    workspace.write("Contestants/0[b][Tong].py", "import sys\nsys.exit(open('tong.inp').read())");
    eventually("the last upload counting", || totals().unwrap() == "0 0");
    let text = std::fs::read_to_string(&log).unwrap();
    assert!(text.contains("Chạy sinh lỗi") && !text.contains("5 5"), "{text}");
    assert_eq!(std::fs::read_dir(workspace.path("Contestants/Logs/Received")).unwrap().count(), 2);
}
