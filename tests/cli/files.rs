//! Named files and standard streams.

use crate::support::{SUM_PY, Workspace, c};

const FILES: &str = "input = 'SUM.INP'\noutput = 'SUM.OUT'\n";

fn with_files(input: &str, output: &str) -> String {
    c(&format!(
        r#"freopen("{input}", "r", stdin); freopen("{output}", "w", stdout);
           int a = 0, b = 0; scanf("%d %d", &a, &b); printf("%d\n", a + b);"#
    ))
}

#[test]
fn file_names_are_blind_to_case() {
    let workspace = Workspace::with_sum(FILES).everywhere();
    workspace.expect("sum.c", with_files("./sum.inp", "Sum.Out"), "AC", "");
    let two_spellings = "import os\nassert os.path.exists('Sum.inp')\nopen('sum.out', 'w').write('3')\nopen('SUM.out', 'a').write('\\n')";
    workspace.expect("sum.py", two_spellings, "AC", "");
}

#[test]
fn output_in_the_wrong_place_is_explained() {
    let workspace = Workspace::with_sum(FILES).everywhere();
    workspace.expect("sum.py", "print(3)", "NO_OUTPUT", "printed to the screen instead of writing SUM.OUT");
    workspace.expect(
        "sum.c",
        with_files("SUM.INP", "BAI1.OUT"),
        "NO_OUTPUT",
        "wrote BAI1.OUT instead of SUM.OUT",
    );
    workspace.expect(
        "sum.c",
        with_files(r"D:\\sum.inp", "SUM.OUT"),
        "WA",
        r"opened D:\sum.inp instead of SUM.INP",
    );
    Workspace::with_sum("").everywhere().expect(
        "sum.c",
        with_files("a.inp", "a.out"),
        "WA",
        "a.inp instead of using standard input",
    );
}

#[test]
fn a_file_that_pascal_never_closes_is_explained() {
    let program = "var f: text; begin assign(f, 'sum.inp'); reset(f); assign(f, 'sum.out'); rewrite(f); write(f, 3) end.";
    Workspace::with_sum(FILES).expect(
        "sum.pas",
        program,
        "WA",
        "left SUM.OUT empty, as happens when a file is not closed",
    );
}

#[test]
fn an_empty_answer_still_needs_its_file() {
    let workspace = Workspace::with_sum(FILES).everywhere();
    workspace.write("problems/sum/1.ans", "");
    workspace.expect("sum.py", "", "NO_OUTPUT", "did not write SUM.OUT");
    workspace.expect("sum.py", "open('sum.out', 'w')", "AC", "");
}

#[test]
fn either_takes_streams_or_files_and_the_file_counts_first() {
    let workspace = Workspace::with_sum(&format!("{FILES}io = 'Either'")).everywhere();
    workspace.expect("sum.py", SUM_PY, "AC", "");
    workspace.expect("sum.c", with_files("sum.inp", "sum.out"), "AC", "");
    workspace.expect("sum.py", "print(3)\nopen('sum.out', 'w').write('4')", "WA", "");
}

#[test]
fn online_judge_is_defined_only_for_the_standard_streams() {
    let program = c("#ifndef ONLINE_JUDGE\nfreopen(\"sum.out\", \"w\", stdout);\n#endif\nputs(\"3\");");
    Workspace::with_sum("").everywhere().expect("sum.c", &program, "AC", "");
    Workspace::with_sum(FILES).everywhere().expect("sum.c", &program, "AC", "");
}

#[test]
fn an_input_reaches_the_program_clean_however_it_was_saved() {
    let line = "7 ".repeat(20_000);
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let program =
        "import sys\nprint(3 if sys.stdin.buffer.read() == b'1\\n' + b'7 ' * 20000 + b'\\n' else 0)";
    for saved in [format!("\u{feff}1\r\n{line}\r\n").into_bytes(), utf16(&format!("\u{feff}1\r\n{line}"))] {
        let workspace = Workspace::with_sum("").everywhere();
        workspace.write("problems/sum/1.in", saved).write("problems/sum/1.ans", utf16("\u{feff}3\r\n"));
        workspace.expect("sum.py", program, "AC", "");
    }
}

#[test]
fn an_output_that_is_not_a_plain_file_is_rejected() {
    let workspace = Workspace::with_sum(FILES).everywhere();
    let answer = workspace.path("problems/sum/1.ans").display().to_string();
    for making in [
        format!("symlink(\"{answer}\", \"SUM.OUT\");"),
        format!("link(\"{answer}\", \"SUM.OUT\");"),
        "mkfifo(\"SUM.OUT\", 0600);".into(),
    ] {
        workspace.expect("sum.c", c(&making), "NO_OUTPUT", "did not write SUM.OUT");
    }
    workspace.expect("sum.c", c("mkdir(\"SUM.OUT\", 0);"), "NO_OUTPUT", "a folder instead of a file");
    workspace.expect("sum.c", c("write(creat(\"SUM.OUT\", 0), \"3\", 1);"), "AC", "");
}

#[test]
fn outputs_are_judged_as_bytes_and_shown_as_text() {
    let workspace = Workspace::with_sum("checker = 'floats'").everywhere();
    let printing = |bytes: &str| format!("import sys\nsys.stdout.buffer.write(b'{bytes}')");
    workspace.write("problems/sum/1.ans", "\u{feff}0 \r\n");
    workspace.expect("sum.py", printing(r"\xef\xbb\xbf-0.0 \r\n\r\n"), "AC", "");
    for wrong in ["nan", "0x0", "0e"] {
        workspace.expect("sum.py", printing(wrong), "WA", wrong);
    }
    workspace.expect("sum.py", printing(r"0\x00\xff\x1b[2J<b>"), "WA", r"0\x00\xff\x1b[2J<b>");
}

#[test]
fn party_lines_come_in_any_order_but_each_once() {
    let workspace = Workspace::with_sum("checker = 'unordered-lines'").everywhere();
    workspace.write("problems/sum/1.ans", "00\n01\n10\n");
    for (lines, verdict, reason) in [
        ("10,00,01", "AC", ""),
        ("00,01", "WA", "missing"),
        ("00,01,10,11", "WA", "extra"),
        ("00,01,01", "WA", "repeated"),
    ] {
        workspace.expect("sum.py", format!("print('{lines}'.replace(',', '\\n'))"), verdict, reason);
    }
}
