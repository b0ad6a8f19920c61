//! Work in other archives and under other names, and class lists with traps.

use crate::support::{Ran, SUM_PY, Workspace, column, zip};

const WRONG: &str = "print(0)";

/// Each student's name and total.
fn totals(ran: &Ran) -> String {
    let students = &ran.json()["students"];
    format!("{} = {}", column(students, "/name"), column(students, "/total"))
}

/// Packs the folder `work` into an archive of the kind that its name says.
fn pack(workspace: &Workspace, archive: &str) {
    workspace.write(archive, "");
    Ran::of(workspace.program("bsdtar").args(["-acf", archive, "-C", "work", "."])).exits(0);
}

/// A RAR 4 archive that stores one file. No free program writes RAR.
fn rar(name: &str, contents: &str) -> Vec<u8> {
    let checksum = |bytes: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        crc.sum().to_le_bytes()
    };
    let block = |kind: u8, flags: u16, fields: &[u8]| {
        let header =
            [&[kind], &flags.to_le_bytes()[..], &(fields.len() as u16 + 7).to_le_bytes(), fields].concat();
        [&checksum(&header)[..2], &header].concat()
    };
    let (size, crc) = ((contents.len() as u32).to_le_bytes(), checksum(contents.as_bytes()));
    let (unix, time, stored, mode) = ([3], [0, 0, 0x21, 0x50], [20, 0x30], 0o100644u32.to_le_bytes());
    let length = (name.len() as u16).to_le_bytes();
    let file = [&size[..], &size, &unix, &crc, &time, &stored, &length, &mode, name.as_bytes()].concat();
    let (start, file, end) = (block(0x73, 0, &[0; 6]), block(0x74, 0x8000, &file), block(0x7b, 0x4000, &[]));
    [b"Rar!\x1a\x07\0", &start[..], &file, contents.as_bytes(), &end].concat()
}

#[test]
fn archives_of_every_kind_are_read_whatever_they_are_called() {
    let workspace = Workspace::with_sum("");
    workspace.write("work/tuan 1/sum.py", SUM_PY);
    for archive in ["1.7z", "2.tar", "3.tgz", "4.tar.xz", "5.tar.bz2", "6/work.tar.gz"] {
        pack(&workspace, &format!("class/student-0{archive}"));
    }
    workspace
        .write("class/student-07.RAR", rar("Bài tập/sum.py", SUM_PY))
        .write("class/student-08.zip", rar("sum.py", SUM_PY));
    let expected = "student-01 student-02 student-03 student-04 student-05 student-06 student-07 student-08 = \
        100 100 100 100 100 100 100 100";
    for mut command in workspace.in_every_sandbox("grade class --json") {
        assert_eq!(totals(&Ran::of(&mut command).exits(0)), expected);
    }
    Ran::of(workspace.program("bsdtar").args(["-acf", "class.7z", "class"])).exits(0);
    assert_eq!(totals(&workspace.judge("grade class.7z --json").exits(0)), expected);
}

#[test]
fn an_archive_that_is_cut_short_is_no_zero() {
    let workspace = Workspace::with_sum("");
    workspace.write("work/sum.py", format!("{}\n{SUM_PY}", "#".repeat(3000)));
    for (student, kind) in (1..).zip(["7z", "tar", "tgz", "tar.xz"]) {
        let name = format!("class/student-0{student}.{kind}");
        pack(&workspace, &name);
        let whole = std::fs::read(workspace.path(&name)).unwrap();
        workspace.write(&name, &whole[..if kind == "tar" { 3000 } else { 100 }]);
    }
    let first_file = rar("notes.txt", "text");
    workspace
        .write("class/student-09.rar", &first_file[..first_file.len() - 7])
        .write("class/student-05.rar", &rar("sum.py", SUM_PY)[..70])
        .write("class/student-06.rar", &rar("sum.py", SUM_PY)[..20])
        .write("class/student-07/work.rar", "")
        .write("class/student-08.cab", "MSCF");
    let ran = workspace.judge("grade class --json --out marks").exits(2);
    assert_eq!(column(&ran.json()["students"], "/total"), ["null"; 9].join(" "));
    assert!(workspace.read("marks/gradebook.csv").contains("student-07/work.rar"));
}

#[test]
fn a_missing_unpacker_is_named_and_takes_no_mark_away() {
    let workspace = Workspace::with_sum("");
    workspace.write("class/student-01.rar", rar("sum.py", SUM_PY));
    let without =
        || Ran::of(workspace.command("grade class --json --out marks").env("PATH", "/nowhere")).exits(2);
    assert_eq!(totals(&without().says("libarchive-tools")), "student-01 = null");
    workspace.judge("grade class --out marks").exits(0);
    assert_eq!(totals(&without()), "student-01 = 100");
}

#[test]
fn a_file_that_is_not_graded_is_named_in_the_gradebook_and_on_the_page() {
    let workspace = Workspace::with_sum("");
    let unused = ["Bai1.py", "sum.py.txt", "work.docx", "old/sum.py", "second.py"];
    for (student, name) in (1..).zip(unused) {
        workspace.write(&format!("class/student-0{student}/{name}"), WRONG);
    }
    workspace.write("class/student-04/sum.py", SUM_PY).write("class/student-05/sum.py", SUM_PY);
    workspace.judge("grade class --out marks").exits(0);
    for (student, name) in (1..).zip(unused) {
        assert!(workspace.read("marks/gradebook.csv").contains(name), "{name}");
        assert!(workspace.read(&format!("marks/feedback/student-0{student}.html")).contains(name), "{name}");
    }
    std::fs::remove_file(workspace.path("class/student-05/second.py")).unwrap();
    workspace.judge("grade class --out marks").exits(0);
    assert!(!workspace.read("marks/gradebook.csv").contains("second.py"));
}

#[test]
fn a_misnamed_source_counts_for_the_one_problem_whose_input_it_opens() {
    let workspace = Workspace::new();
    for task in ["TONG", "HIEU"] {
        workspace.write(&format!("problems/{task}/Test01/{task}.INP"), "1 2");
        workspace.write(&format!("problems/{task}/Test01/{task}.OUT"), "3");
    }
    let right = "open('TONG.INP'); open('TONG.OUT', 'w').write('3')";
    let in_parts = "#include <stdio.h>\n#define TASK \"tong\"\n/* fopen(\"HIEU.INP\") */\n\
        int main() { fopen(TASK \".inp\", \"r\"); fputs(\"3\", fopen(TASK \".out\", \"w\")); }";
    workspace
        .write("class/student-01/Bai1.py", right)
        .write("class/student-02/Bai1.c", in_parts)
        .write("class/student-03/Bai1.py", format!("# {right}"))
        .write("class/student-04/Bai1.py", format!("{right}\nif 0: open('HIEU.INP')"))
        .write("class/student-05/Bai1.py", right)
        .write("class/student-05/TONG.py", WRONG);
    for options in ["", "-p TONG"] {
        let class = workspace.json(&format!("grade class --out marks {options}"), 0);
        assert_eq!(column(&class["students"], "/total"), "1 1 0 0 0");
    }
    assert!(
        workspace
            .read("marks/gradebook.csv")
            .contains("Bai1.c is named after no problem, but counts for `TONG`")
    );
}

#[test]
fn work_in_an_odd_place_is_graded_or_named() {
    let files = ["logs/sum.py", ".student-02/sum.py", "student-03/Debug/sum.py", "student-04/sum/try.py"];
    let workspace = Workspace::with_sum("");
    let mut files = files.map(|name| (format!("class/Contestants/{name}"), SUM_PY)).to_vec();
    files.push(("class/student-05/sum.py".into(), SUM_PY));
    for (name, source) in &files {
        workspace.write(name, source);
    }
    workspace.write("class.zip", zip(&files));
    for class in ["class", "class.zip"] {
        let ran = workspace.judge(&format!("grade {class} --json")).exits(0);
        assert_eq!(totals(&ran), "logs student-03 student-04 = 100 100 100");
        ran.says(".student-02 is hidden").says("student-05 lies outside Contestants");
    }
}

#[test]
fn every_form_of_a_canvas_name_is_understood() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/other/1.in", "1 2").write("problems/other/1.ans", "4");
    workspace
        .write("class/LATE_anon_Qr7cD_906_sum.py", SUM_PY)
        .write("class/anon_Xy3aB_905_sum.py", SUM_PY)
        .write("class/student_01_11_900_sum.py", WRONG)
        .write("class/student_01_11_901_sum-3f2b8c1e-6a7d-4c55-9d1e-0b7a2c9e4f10.py", SUM_PY)
        .write("class/student_b_LATE_12_903_sum (1)-2.py", SUM_PY)
        .write("class/studentc_13_907_sum-1.zip", zip(&[("main.py", SUM_PY)]))
        .write("class/studentd_14_text.html", SUM_PY);
    assert_eq!(
        totals(&workspace.judge("grade class --json").exits(0).says("studentd_14_text.html")),
        "anon_Qr7cD anon_Xy3aB student_01 student_b studentc studentd = 100 100 100 100 100 0"
    );
}

#[test]
fn no_row_of_a_class_list_is_lost() {
    let workspace = Workspace::with_sum("");
    workspace.write("class/Hùng/sum.py", SUM_PY).write("class/Chi/sum.py", SUM_PY);
    let with_list =
        |list: &str| workspace.write("list.csv", list).judge("grade class --out marks --class-list list.csv");
    with_list("SBD,Name,,Address\n01,Hưng,10A,\"1 Main Street,\nHuế\"\nguest,\n,Chi,10A\n,Giáo viên\n,Lan\n")
        .exits(0)
        .says("Chi has no number")
        .says("Hùng matches nobody");
    let book = workspace.read("marks/gradebook.csv");
    let rows: Vec<_> = book.lines().skip(1).collect();
    assert_eq!(rows, ["01,Hưng,,Absent,", "guest,,,Absent,", "Chi,Chi,100,100,", "Hùng,,100,100,"]);
    for rest in ["02,Chi\n", "02,\"Chi\"\n03,An\n", "02,Chi\"\n"] {
        with_list(&format!("SBD,Name\n01,\"Hưng\n{rest}")).exits(2).says("in row 2 is not closed");
    }
}
