//! `judge grade --out`: the gradebook, the class list and appeals; and `judge statement`.

use calamine::{Data, Reader};

use crate::support::{SUM_PY, Workspace};

/// One student of each kind: right, zero, not compiling, missing, not graded.
fn graded(options: &str) -> Workspace {
    let workspace = Workspace::with_sum("");
    workspace.write("judge.toml", "[languages.go]\ntool = 'absent'");
    for (file, source) in [
        ("001/sum.py", SUM_PY),
        ("002/sum.py", "print(0)"),
        ("003/sum.py", "("),
        ("004/sum.inp", ""),
        ("=1+1/sum.go", ""),
    ] {
        workspace.write(&format!("class/{file}"), source);
    }
    workspace.judge(&format!("grade class --out out {options}")).exits(2);
    workspace
}

fn csv(workspace: &Workspace) -> String {
    workspace.read("out/gradebook.csv").strip_prefix('\u{feff}').unwrap().into()
}

#[test]
fn the_workbook_has_themiss_sheets_with_numbers_as_numbers_and_each_kind_of_zero_distinct() {
    let workspace = graded("--lang vi --scale 10");
    let mut workbook: calamine::Xlsx<_> =
        calamine::open_workbook(workspace.path("out/gradebook.xlsx")).unwrap();
    let [marks, tests] =
        ["Tổng hợp điểm", "Chi tiết chấm"].map(|name| workbook.worksheet_range(name).unwrap());
    let (text, number) = (|text: &str| Data::String(text.into()), Data::Float);
    assert_eq!(
        marks.rows().collect::<Vec<_>>(),
        [
            ["Mã thí sinh", "sum", "Tổng điểm", "Thang 10"].map(text),
            [text("001"), number(100.0), number(100.0), number(10.0)],
            [text("002"), number(0.0), number(0.0), number(0.0)],
            [text("003"), text("Dịch lỗi"), number(0.0), number(0.0)],
            [text("004"), text("Không có bài"), number(0.0), number(0.0)],
            ["=1+1", "Chưa chấm", "Chưa chấm", "Chưa chấm"].map(text),
        ]
    );
    assert_eq!(tests[0], ["Mã thí sinh", "Bài thi", "Test", "Điểm", "Ghi chú"].map(text));
    assert_eq!(tests[2][3..], [number(0.0), text("Kết quả sai: dòng 1: cần \"3\" nhưng gặp \"0\"")]);
    assert!(csv(&workspace).ends_with("\n'=1+1,Chưa chấm,Chưa chấm,Chưa chấm\n"));
}

#[test]
fn an_edited_file_is_never_overwritten() {
    let workspace = graded("");
    workspace.write("out/gradebook.csv", "my notes").write("class/002/sum.py", SUM_PY);
    for _ in 0..2 {
        workspace
            .judge("grade class --out out")
            .says("out/gradebook.csv has been edited, so it is kept; the current one is out/gradebook.2.csv");
    }
    assert_eq!(workspace.read("out/gradebook.csv"), "my notes");
    assert!(
        workspace.read("out/gradebook.2.csv").contains("002,100,100")
            && !workspace.path("out/gradebook.3.csv").exists()
    );
}

#[test]
fn a_class_list_names_students_and_shows_who_is_absent() {
    let workspace = graded("");
    let rows = [
        ["DANH SÁCH LỚP", "", "", ""],
        ["STT", "Số báo danh", "Họ và tên", ""],
        ["1", "2", "Học sinh", "Hai"],
        ["2", "9", "Học sinh", "Chín"],
        ["", "", "", "Giáo viên"],
    ];
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    workbook.save(workspace.path("list.xlsx")).unwrap();
    let joined = |delimiter| rows.map(|row| row.join(delimiter)).join("\r\n");
    workspace.write("semicolons.csv", joined(";")).write(
        "unicode.txt",
        format!("\u{feff}{}", joined("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    for list in ["list.xlsx", "semicolons.csv", "unicode.txt"] {
        workspace
            .judge(&format!("report out --class-list {list}"))
            .exits(0)
            .says("001 matches nobody on the class list");
        assert!(
            csv(&workspace).starts_with(
                "Student,Name,sum,Total,Notes\n002,Học sinh Hai,0,0,\n9,Học sinh Chín,,Absent,\n001,,100"
            ),
            "{}",
            csv(&workspace)
        );
    }
    workspace
        .write("bare.csv", "1,a")
        .judge("report out --class-list bare.csv")
        .exits(2)
        .says("add a row of headings");
    workspace
        .write("twice.csv", "SBD\n1\n1")
        .judge("report out --class-list twice.csv")
        .exits(2)
        .says("rows 2 and 3");
}

#[test]
fn an_appeal_is_shown_with_its_reason_and_survives_grading_again() {
    let workspace = graded("");
    workspace.judge("appeal out 003 sum 200 --reason typo").exits(2).says("between 0 and 100");
    workspace.judge("appeal out 003 SUM 80 --reason typo").exits(0);
    workspace.judge("grade class --out out --fresh");
    assert!(csv(&workspace).contains("003,80,80,sum: changed on appeal from 0 to 80 (typo)"));
    workspace
        .write("class/003/sum.py", SUM_PY)
        .judge("grade class --out out")
        .says("has changed since its appeal");
    workspace.judge("appeal out 003 sum --withdraw --reason mended").exits(0);
    assert!(csv(&workspace).contains("003,100,100\n") && workspace.read("out/results.json").contains("typo"));
}

#[test]
fn a_statement_has_mathematics_limits_and_samples_but_no_secret_test() {
    let workspace = Workspace::with_sum("time = '2s'");
    workspace
        .write("problems/sum/sample.in", "40 2")
        .write("problems/sum/sample.ans", "<42>")
        .write("problems/sum/1.ans", "secret");
    workspace
        .write("problems/sum/statement.vi.md", "# Tổng\n\nTính $a^2$ <script>x</script> [a](javascript:x)");
    workspace.judge("statement").exits(0).says("statements/sum.vi.html");
    let page = workspace.read("statements/sum.vi.html");
    assert!(["<msup>", "Giới hạn thời gian", "2 s", "40 2"].iter().all(|part| page.contains(part)), "{page}");
    assert!(["secret", "<script", "<42>", "javascript:"].iter().all(|part| !page.contains(part)), "{page}");
    workspace
        .write("problems/sum/statement.en.md", "\n$\\nonsense$")
        .judge("statement")
        .exits(2)
        .says("statement.en.md:2:1");
}

#[test]
fn grading_again_says_when_an_unchanged_source_gets_another_mark() {
    let workspace = Workspace::with_sum("input = 'SUM.INP'\noutput = 'SUM.OUT'");
    workspace
        .write("class/student-01/sum.py", "print(3)")
        .judge("grade class --out marks --io either")
        .exits(0);
    workspace.judge("grade class --out marks").exits(0).says("student-01 on sum, from 100 to 0");
    workspace.write("class/student-01/sum.py", "print(3, file=open('SUM.OUT', 'w'))");
    assert!(!workspace.judge("grade class --out marks").exits(0).stderr.contains("another mark"));
}

#[test]
fn an_appeal_takes_a_decimal_comma_and_says_who_is_absent() {
    let workspace = Workspace::with_sum("");
    workspace
        .write("class/student-01/sum.py", "print(4)")
        .write("list.csv", "SBD,Lớp\nstudent-01,A\nstudent-02,A");
    workspace.judge("grade class --out marks --class-list list.csv").exits(0).says("list.csv gives no names");
    workspace.judge("appeal marks student-01 sum 5,5 --reason x").exits(0).says("has 5.5 on sum");
    workspace.judge("appeal marks student-02 sum 1 --reason x").exits(2).says("student-02 is absent");
}
