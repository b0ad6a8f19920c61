//! `--explain`: the line, the values and the plain words.

use serde_json::Value;

use crate::support::{SUM_PY, Workspace, column};

/// The problem `sum` with the sample `1 2` and the secret test `40 2024`.
fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/sum/sample-1.in", "1 2\n").write("problems/sum/sample-1.ans", "3\n");
    workspace.write("problems/sum/2.in", "40 2024\n").write("problems/sum/2.ans", "2064\n");
    workspace
}

/// Each program comes with its kind, its line and a part of its message.
#[track_caller]
fn assert_diagnoses(workspace: &Workspace, extension: &str, programs: &[(String, &str, Option<u64>, &str)]) {
    for (index, (source, ..)) in programs.iter().enumerate() {
        workspace.write(&format!("class-{extension}/{index}/sum.{extension}"), source);
    }
    let graded = workspace.json(&format!("grade class-{extension} --explain"), 0);
    let mut wrong = Vec::new();
    for (student, (source, kind, line, words)) in graded["students"].as_array().unwrap().iter().zip(programs)
    {
        let found = &student["results"][0]["diagnosis"];
        let said = |key: &str| found[key].as_str().unwrap_or_default().to_owned();
        if said("kind") != *kind || found["line"].as_u64() != *line || !said("message").contains(words) {
            wrong.push(format!("{source}\n=> {} {} {}", found["kind"], found["line"], found["message"]));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn mistakes_in_c_get_their_line_and_values() {
    let program = |above: &str, line: &str| {
        format!(
            "#include <stdio.h>\n{above}\nint main() {{ int a, b; scanf(\"%d %d\", &a, &b);\n{line}\n}}\n"
        )
    };
    let print = |value: &str| format!("printf(\"%d\\n\", {value});");
    let recursion = "int f(int x) { volatile int y = f(x + 1); return y + 1; }";
    assert_diagnoses(
        &workspace(),
        "c",
        &[
            (
                program("int t[1005];", &print("t[a + 1004]")),
                "index-out-of-range",
                Some(4),
                "index 1005 is outside `t`, which has places 0 to 1004",
            ),
            (
                program("", &print("b * 2000000000")),
                "overflow",
                Some(4),
                "2 * 2000000000 does not fit in `int`; use `long long`",
            ),
            (program("", &print("b / (a - 1)")), "division-by-zero", Some(4), "division by zero"),
            (program(recursion, &print("f(a)")), "deep-recursion", Some(2), "too deep"),
            (
                program("", &format!("int s; while (b--) s += a; {}", print("s - 7"))),
                "uninitialised",
                Some(4),
                "`s` is used before",
            ),
            (
                program("int f(int x) { if (x > 9000) return x; }", &print("f(a) - 9")),
                "optimisation",
                None,
                "(-O0)",
            ),
            (program("", "sscanf(\"5\", \"%d\", a);"), "bad-pointer", Some(4), ""),
            (
                program("", &format!("printf(\"Nhap a, b: \");\n{}", print("a + b"))),
                "prompt",
                Some(4),
                "“Nhap a, b:”",
            ),
            (program("", "printf(\"%.2f\", 1.0 * a + b);"), "format", None, "`3.00` in place of `3`"),
            (program("", "printf(\"%d\", a + b)"), "missing-semicolon", Some(4), "a `;` is missing"),
            (program("", &print("a + c")), "unknown-name", Some(4), "`c` has not been declared"),
            (program("", "return a + b;"), "exit-status", Some(4), "ends with status 3"),
            (program("", &print("a - b")), "", None, ""),
        ],
    );
}

#[test]
fn mistakes_in_cpp_get_their_line_and_values() {
    let program = |above: &str, line: &str| {
        format!(
            "#include <bits/stdc++.h>\nusing namespace std; {above}\nint main() {{ int a, b; cin >> a >> b;\n{line}\n}}\n"
        )
    };
    assert_diagnoses(
        &workspace(),
        "cpp",
        &[
            (
                program("", "vector<int> v(2); cout << v[b];"),
                "index-out-of-range",
                Some(4),
                "index 2 is outside `v`, which has places 0 to 1",
            ),
            (
                program("", "string s = \"ab\"; cout << s[a + b] + 999;"),
                "index-out-of-range",
                Some(4),
                "outside `s`",
            ),
            (program("", "stack<int> s; cout << s.top() * 0;"), "empty-container", Some(4), "empty"),
            (
                program("int f(int x) { cout << x; }", "f(a + b);"),
                "missing-return",
                Some(2),
                "(-O0) it passes",
            ),
        ],
    );
}

#[test]
fn mistakes_in_other_languages_get_their_line() {
    let workspace = workspace();
    let pascal = |line: &str| {
        format!("var a, b: integer; t: array[1..2] of longint;\nbegin readln(a, b);\n{line}\nend.\n")
    };
    assert_diagnoses(
        &workspace,
        "pas",
        &[
            (pascal("t[a + b] := 0; writeln(0);"), "index-out-of-range", Some(3), "outside the bounds"),
            (pascal("a := b * 30000; writeln(a);"), "overflow", Some(3), "int64"),
            (pascal("writeln(a div (b - 2));"), "division-by-zero", Some(3), ""),
            (pascal("writeln(c);"), "unknown-name", Some(3), "`c`"),
        ],
    );
    assert_diagnoses(
        &workspace,
        "py",
        &[
            ("\nn = int(input())\n".into(), "bad-input", Some(2), "'1 2' is not the kind of number"),
            (
                "def f(t):\n  return t[2]\nf(input().split())\n".into(),
                "index-out-of-range",
                Some(2),
                "outside `t`",
            ),
            ("if 1\n  pass\n".into(), "syntax", Some(1), ""),
        ],
    );
    let java =
        |line: &str| format!("public class Sum {{ public static void main(String[] x) {{\n{line}\n}} }}\n");
    assert_diagnoses(
        &workspace,
        "java",
        &[
            (java("x[3] = \"\";"), "index-out-of-range", Some(2), "index 3 is used on `x`, which is empty"),
            (java("int y = 1"), "missing-semicolon", Some(2), ""),
        ],
    );
}

#[test]
fn slips_in_the_output_must_account_for_every_failure() {
    let workspace = Workspace::new();
    workspace.write("problems/sum/1.in", "2\n1 2\n3 4\n").write("problems/sum/1.ans", "3\n7\n");
    workspace.write("problems/sum/2.in", "3\n1 1\n5 5\n9 9\n").write("problems/sum/2.ans", "2\n10\n18\n");
    let sums = "s = [sum(map(int, input().split())) for _ in range(int(input()))]\n";
    assert_diagnoses(
        &workspace,
        "py",
        &[
            (format!("{sums}print(s[0])"), "first-case-only", None, "2 cases"),
            (format!("{sums}print(*s[::-1])"), "order", None, ""),
            (format!("{sums}print(s)"), "format", None, "signs"),
            (format!("{sums}print(7, 3)"), "", None, ""),
        ],
    );
}

#[test]
fn a_slow_program_is_told_how_its_time_grows() {
    let workspace = Workspace::new();
    workspace.write("problems/p/input.spec", "line n in 1..10^6\nline a[n] in 1..9\n");
    workspace.write(
        "problems/p/problem.toml",
        "time = '300ms'\ngenerate = [{ name = 'large', shape = 'largest' }]",
    );
    workspace.write("problems/p/solutions/accepted/p.py", "print(input())");
    // It waits for its CPU time, so that the machine's load does not change the curve.
    workspace.write("p.c", "#include <stdio.h>\n#include <time.h>\nint main() { long n; scanf(\"%ld\", &n); while (clock() < n * n / 10); printf(\"%ld\", n); }");
    let found = &workspace.json("run p.c --explain", 1)["diagnosis"];
    let message = found["message"].as_str().unwrap_or_default();
    assert!(
        message.contains("grows like n^2") && message.contains("n = 1000000, would take about"),
        "{found}"
    );
}

#[test]
fn a_student_sees_no_value_of_a_secret_test_and_the_teacher_sees_who_shares_a_mistake() {
    let workspace = workspace();
    let source = "#include <stdio.h>\nint t[9];\nint main() { int a, b; scanf(\"%d %d\", &a, &b);\nprintf(\"%d\", t[b] + a + b + (a > 1)); }";
    workspace
        .write("class/one/sum.c", source)
        .write("class/two/sum.c", source)
        .write("class/three/sum.py", SUM_PY);
    let plain = workspace.json("grade class", 0);
    workspace
        .judge("grade class --explain --out marks")
        .exits(0)
        .says("line 4: index 2024 is outside `t`")
        .says("> 4 | printf");
    // A later run without `--explain` keeps what was found.
    let kept = workspace.json("grade class --out marks", 0);
    assert_eq!(column(&plain["students"], "/total"), column(&kept["students"], "/total"));
    assert_eq!(kept["students"][0]["results"][0]["diagnosis"]["secret"], true);

    let page = workspace.read("marks/feedback/one.html");
    assert!(
        page.contains("line 4: an index is outside")
            && page.contains("class=\"marked\"")
            && !page.contains("2024")
    );
    let report = workspace.read("marks/report.html");
    assert!(report.contains("an index is outside its array, list or string<td class=\"n\">2"), "{report}");
    workspace
        .judge("run class/one/sum.c --explain --lang vi")
        .exits(1)
        .says("dòng 4: chỉ số 2024 nằm ngoài `t`");
}

#[test]
fn a_failing_input_that_was_found_under_a_lower_limit_passes_the_real_one() {
    let workspace = workspace();
    workspace.write("problems/sum/problem.toml", "memory = '100MiB'\ngenerate = []");
    workspace.write("problems/sum/input.spec", "line a in 0..100, b in 0..3000");
    workspace.write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    // Each program fails on the inputs whose first number is at least the one given here.
    let programs = [
        ("while (a > 6) puts(\"some text\");", "OLE", "64 MiB", 7),
        ("while (a > 6) memset(kept = malloc(1 << 20), 1, 1 << 20);", "MLE", "100 MiB", 7),
        (
            "while (a-- > 0) memset(kept = malloc(4 << 20), 1, 4 << 20); puts(\"3\"); return 0;",
            "MLE",
            "100 MiB",
            25,
        ),
    ];
    for (line, verdict, limit, least) in programs {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nchar *volatile kept;\n\
             int main() {{ int a, b; scanf(\"%d %d\", &a, &b); {line} printf(\"%d\", a + b); }}"
        );
        let found = &workspace.write("sum.c", source).json("run sum.c --explain", 1)["counterexample"];
        assert_eq!(found["verdict"], verdict, "{found:#}");
        assert!(found["message"].as_str().unwrap().contains(limit), "{found:#}");
        let first: u32 = found["input"].as_str().unwrap().split(' ').next().unwrap().parse().unwrap();
        assert!(first == least || first > least && found["minimal"] == false, "{found:#}");
    }
}

#[test]
fn stress_explains_its_counterexample() {
    let workspace = Workspace::new();
    workspace.write("problems/sum/input.spec", "line a in 0..9, b in 0..9\n");
    workspace.write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    workspace.write("sum.py", "a, b = map(int, input().split())\nprint(a + b * b // b)\n");
    let found = &workspace.json("stress sum.py --explain --seed 1", 1)["diagnosis"];
    assert_eq!((&found["kind"], &found["line"]), (&Value::from("division-by-zero"), &Value::from(2)));
}

#[test]
fn without_the_sanitizers_it_says_what_to_install() {
    let workspace = workspace();
    workspace.write("judge.toml", "[languages.c]\nchecking = [{ flags = ['-lno-such-library'] }]");
    workspace.write("sum.c", "int main() { return *(volatile int *)8; }");
    let ran = workspace.judge("run sum.c --explain --json").exits(1).says("apt install libasan");
    assert!(ran.json()["diagnosis"].is_null());
}
