//! Programs that are right on the compiler that the student used.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Ran, Workspace, c, column};

/// Grades the programs as one class, and asserts the verdict of each.
#[track_caller]
fn expect_all(workspace: &Workspace, extension: &str, programs: &[(&str, &str)]) {
    for (number, (_, program)) in programs.iter().enumerate() {
        workspace.write(&format!("class/student-{:02}/sum.{extension}", number + 1), program);
    }
    let marks = workspace.json("grade class", 0);
    let verdicts: Vec<_> = programs.iter().map(|(verdict, _)| *verdict).collect();
    assert_eq!(column(&marks["students"], "/results/0/verdict"), verdicts.join(" "), "{marks:#}");
}

/// Makes a shell script the C compiler. It ends by calling GCC.
fn wrap_gcc(workspace: &Workspace, script: &str, settings: &str) {
    let tool = workspace.path("tools/bin/cc");
    workspace.write("tools/bin/cc", format!("#!/bin/sh\n{script}\nexec gcc \"$@\"\n"));
    std::fs::set_permissions(&tool, std::fs::Permissions::from_mode(0o755)).unwrap();
    workspace.write("judge.toml", format!("[languages.c]\ntool = {tool:?}\n{settings}"));
}

#[test]
fn sized_types_are_supplied_only_to_a_source_that_lacks_them() {
    let program = |start: &str, kind: &str| {
        format!(
            "#include <cstdio>\n{start}\nint main() {{ {kind} a = 3LL << 40; printf(\"%d\", int(a >> 40)); }}"
        )
    };
    let programs = [
        program("", "__int64_t"),
        program("", "unsigned __int64"),
        program("#ifndef _WIN32\ntypedef long long __int64;\n#endif", "__int64"),
        program("using __int64 = long long;", "__int64"),
        program("#define __int64 long long", "__int64"),
        program("typedef __int64 my__int64; using big = __int64; __int32 b;", "my__int64"),
    ];
    expect_all(&Workspace::with_sum(""), "cpp", &programs.each_ref().map(|program| ("AC", program.as_str())));
}

#[test]
fn only_formats_are_rewritten() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/sum/1.in", "5000000000\n").write(
        "problems/sum/1.ans",
        "5000000000 05000000000 5000000000 5000000000 I64d %I64d __int64 %I64d %I64d %I64d <Windows.h>\n",
    );
    let program = r#"#include <Bits\stdc++.h>
        #define LL "I64d"
        const char *format = "%I64d ";
        int main() {
            long long I64d, lld = 1'0; // it's "
            scanf("%I64d", &I64d);
            printf(format, I64d); printf("%011I64u %" LL " %" "I64d I64d %%I64d __int64 ", I64d, I64d, I64d);
            printf("%s ", "%I64d"); puts("%I64d"); std::cout << "%I64d" << " <Windows.h>";
        }"#;
    workspace.expect("sum.cpp", program, "AC", "");
}

#[test]
fn names_that_only_linux_takes_are_free() {
    let program = |header: &str, globals: &str, body: &str| {
        format!("#include <{header}>\nusing namespace std;\n{globals}\nint main() {{ {body} }}")
    };
    let all = |globals, body| program("bits/stdc++.h", globals, body);
    let programs = [
        (
            "AC",
            all(
                "int index[5], random = 1, y1(2); vector<int> link;",
                "time(0); cout << random + y1 + index[0];",
            ),
        ),
        ("AC", all("struct link { int index; }; link a{3}; int data;", "cout << a.index + data;")),
        (
            "AC",
            all(
                "typedef long long ulong; enum { pipe = 2 }; int random() { return 1; }",
                "cout << pipe + random();",
            ),
        ),
        ("AC", all("const double M_PI = 3;", "int unix = 0; cout << M_PI + unix;")),
        ("AC", all("char read[9]; int write = 1;", "cin.read(read, 1); cout.write(\"3\", write);")),
        ("AC", all("int link = 3; struct T { int link() { return ::link; } } t;", "cout << t.link();")),
        ("AC", program("iostream", "int time;", "cin >> time; cout << time + sizeof \"time\" - 3;")),
        (
            "AC",
            program(
                "iostream",
                "int read, write;",
                "ios::sync_with_stdio(0); cin >> read >> write; cout << read + write;",
            ),
        ),
        // The standard takes these, so they fail on Windows too.
        ("CE", program("ctime", "int time;", "")),
        ("CE", program("cstdio", "int printf;", "")),
        ("CE", program("algorithm", "int count, index;", "count = 1;")),
    ];
    let programs = programs.each_ref().map(|(verdict, program)| (*verdict, program.as_str()));
    expect_all(&Workspace::with_sum(""), "cpp", &programs);
    let in_c = "#include <stdio.h>\n#include <string.h>\nint index = 3, free[9];\nint main() { printf(\"%d\", index); }";
    Workspace::with_sum("").everywhere().expect("sum.c", in_c, "AC", "");
}

#[test]
fn old_c_compiles_where_its_warnings_have_become_errors() {
    let workspace = Workspace::with_sum("");
    // GCC 14 behaves so.
    wrap_gcc(&workspace, "case \"$*\" in *-fpermissive*) ;; *) set -- -Werror=implicit \"$@\";; esac", "");
    workspace.expect("sum.c", "#include <stdio.h>\nmain() { printf(\"%d\", abs(-3)); }", "AC", "");
}

#[test]
fn assert_comes_with_the_whole_library_and_not_without() {
    let workspace = Workspace::with_sum("");
    // The header of GCC 16 leaves `assert` out.
    let body = "int main() { assert(1); std::cout << 3; }";
    workspace.write("problems/sum/bits/stdc++.h", "#include <iostream>\n");
    let lean = format!("#include \"bits/stdc++.h\"\n{body}");
    workspace.expect("problems/sum/lean.cpp", lean, "AC", "");
    workspace.expect("sum.cpp", format!("#include <iostream>\n{body}"), "CE", "assert");
}

#[test]
fn a_compiler_that_stalls_or_breaks_down_is_an_error_that_is_not_remembered() {
    for (trouble, reason) in [
        ("sleep 60", "the compiler stalled"),
        ("kill -TERM $$", "the compiler broke down"),
        ("echo 'as: No space left on device' >&2 && exit 1", "the compiler broke down"),
    ] {
        let workspace = Workspace::with_sum("");
        let sign = workspace.path("tools/bin/troubled");
        wrap_gcc(
            &workspace,
            &format!("[ -e {sign:?} ] && grep -qs argv main.c && {trouble}"),
            "compile_time = '2s'",
        );
        workspace.write("tools/bin/troubled", "").expect("sum.c", c("puts(\"3\");"), "ERROR", reason);
        std::fs::remove_file(sign).unwrap();
        workspace.expect("sum.c", c("puts(\"3\");"), "AC", "");
    }
    Workspace::with_sum("").expect("sum.c", "#error No space left on device", "CE", "");
}

#[test]
fn a_large_array_may_have_a_first_value() {
    let program = "#include <cstdio>\nlong long f[4500][4500] = {1};\n\
                   int main() { int a; scanf(\"%d\", &a); f[a][a] = 2; printf(\"%lld\", f[a - 1][0] + f[1][a]); }";
    Workspace::with_sum("").with_own_cache().expect("sum.cpp", program, "AC", "");
}

#[test]
fn python_finds_the_libraries_of_a_virtual_environment_and_of_the_user() {
    let install = |workspace: &Workspace, python: &str, folder: &str| {
        let mut ask = workspace.program(python);
        let folder = Ran::of(ask.args(["-c", &format!("import site; print(site.{folder})")])).exits(0).stdout;
        workspace.write(&format!("{}/three.py", folder.trim()), "value = 3");
        for mode in ["namespaces", "landlock"] {
            workspace.write("sum.py", "import three\nprint(three.value)");
            workspace.judge(&format!("run sum.py --fresh --sandbox {mode}")).exits(0);
        }
    };
    let mut workspace = Workspace::with_sum("").with_own_cache();
    Ran::of(workspace.program("python3").args(["-m", "venv", "--without-pip", ".venv"])).exits(0);
    let bin = workspace.path(".venv/bin").display().to_string();
    workspace.environment.push(("PATH".into(), format!("{bin}:{}", std::env::var("PATH").unwrap())));
    install(&workspace, &format!("{bin}/python3"), "getsitepackages()[0]");

    let mut workspace = Workspace::with_sum("").with_own_cache();
    workspace.environment.push(("PYTHONUSERBASE".into(), workspace.path(".local").display().to_string()));
    install(&workspace, "python3", "getusersitepackages()");
}

#[test]
fn pascals_errors_have_a_reason_in_both_languages() {
    let workspace = Workspace::with_sum("");
    for (units, statement, english, vietnamese) in [
        ("", "writeln(3 div (a - 1))", "division by zero", "chia cho 0"),
        ("uses sysutils;", "writeln(3 div (a - 1))", "division by zero", "chia cho 0"),
        ("uses math;", "assign(input, 'x'); reset(input)", "file not found", "không tìm thấy tệp"),
    ] {
        workspace.expect(
            "sum.pas",
            format!("{units} var a: longint; begin read(a); {statement} end."),
            "RE",
            english,
        );
        workspace.judge("run sum.pas --lang vi").says(vietnamese);
    }
}
