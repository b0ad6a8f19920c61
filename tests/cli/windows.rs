//! Programs written on Windows get the mark that they earn there.

use crate::support::Workspace;

#[test]
fn c_and_cpp_habits_cost_nothing() {
    let workspace = Workspace::with_sum("").everywhere();
    workspace.write("problems/sum/1.in", "5000000000 1").write("problems/sum/1.ans", "5000000001");
    let body = "#include <stdio.h>\r\n#include <conio.h>\r\n#include <Windows.h>\r\n\
                int main() { __int64 a, b; scanf(\"%I64d%I64d\", &a, &b); printf(\"%I64d\", a + b); Sleep(9000); getch(); }\r\n\x1a";
    workspace.expect("sum.c", body, "AC", "");
    workspace.expect("sum.cpp", format!("\u{feff}{body}"), "AC", "");
    let older = "#include <cstdio>\n#include <iterator>\nusing namespace std;\nchar data[99], digit[9];\n\
                 int main() { gets(data); data[9] = 0; printf(\"%s%s\", strrev(strrev(data)), itoa(1, digit, 2)); }";
    workspace.expect("sum.cpp", older, "AC", "");
}

#[test]
fn pascals_console_unit_does_not_disturb_the_output() {
    let program = "uses Crt; var a, b: integer; begin clrscr; textcolor(red); readln(a, b); write(a + b); delay(9000); readkey end.";
    Workspace::with_sum("").everywhere().expect("sum.pas", program, "AC", "");
}

#[test]
fn a_comment_in_a_legacy_code_page_is_harmless() {
    Workspace::with_sum("").expect("sum.py", b"# T\xednh t\xf4\xd2ng\nprint(3)", "AC", "");
}

#[test]
fn what_cannot_work_here_is_flagged_to_the_teacher() {
    let workspace = Workspace::with_sum("");
    workspace.write("class/a/sum.cpp", "#include <windows.h>\nint main() { return GetTickCount() * 0; }");
    workspace
        .write("class/b/sum.cpp", "#include <cstdio>\nint solve() { puts(\"4\"); }\nint main() { solve(); }");
    workspace.write("class/c/sum.py", "import msvcrt").write("class/d/sum.cpp", "int main() { x }");
    for _ in ["compiling", "cached"] {
        let ran = workspace.judge("grade class --json").exits(0);
        assert_eq!(ran.json()["warnings"].as_array().unwrap().len(), 3, "{ran:#?}");
        ran.says("class/a/sum.cpp fails here but may work on Windows")
            .says("no return statement")
            .says("`msvcrt`");
    }
}
