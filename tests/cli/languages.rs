//! Each default language: its memory, its stack and its crashes.

use crate::support::{Workspace, c, column};

fn roomy() -> Workspace {
    Workspace::with_sum("time = '10s'").everywhere()
}

#[test]
fn doctor_tries_every_language_and_says_how_to_install_a_missing_one() {
    let workspace = Workspace::new();
    for mode in ["namespaces", "landlock"] {
        let checkup = workspace.json(&format!("doctor --sandbox {mode}"), 0);
        assert_eq!(column(&checkup["languages"], "/works"), ["true"; 9].join(" "), "{checkup:#}");
        assert_eq!(checkup["sandbox"], mode);
    }
    workspace
        .write("judge.toml", "[languages.go]\ntool = 'absent'")
        .judge("doctor")
        .exits(0)
        .says("missing  sudo apt install golang-go");
}

#[test]
fn pascal() {
    let workspace = roomy();
    let deep = "function down(n: longint): longint; var pad: array[0..249] of longint;
                begin pad[n mod 250] := 0; if n = 0 then down := 3 else down := down(n - 1) + pad[n mod 250] end;";
    workspace.expect(
        "SUM.PAS",
        format!("{deep} var a, b: longint; begin readln(a, b); writeln(down(100000)); readln; readln end."),
        "AC",
        "",
    );
    workspace.expect(
        "sum.pas",
        "var a: longint; begin read(a); writeln(3 div (a - 1)) end.",
        "RE",
        "run-time error 200, division by zero",
    );
    workspace.expect("sum.pas", "begin writeln(x) end.", "CE", "Identifier not found");
}

#[test]
fn java() {
    let workspace = roomy();
    let program = |body: &str| {
        format!(
            "package lop; public class Bai1 {{ static int down(int n) {{ return n == 0 ? 3 : down(n - 1) + 0; }} static byte[] kept;\n\
                                         public static void main(String[] a) {{ {body} }} }}"
        )
    };
    let garbage = "int[] big = new int[35_000_000]; for (int i = 0; i < 600; i++) kept = new byte[1 << 20];";
    workspace.expect(
        "sum.java",
        program(&format!("{garbage} System.out.println(down(200_000) + big[5]);")),
        "AC",
        "",
    );
    let plain = Workspace::with_sum("time = '10s'");
    plain.expect("sum.java", program("kept = new byte[400 << 20];"), "MLE", "");
    plain.expect("sum.java", program("kept[0] = 1;"), "RE", "NullPointerException");
}

#[test]
fn go() {
    let program = |body: &str| {
        format!(
            "package main\nimport \"fmt\"\nvar kept []byte\nfunc down(n int) int {{ if n == 0 {{ return 3 }}; return down(n-1) + 0 }}\nfunc main() {{ {body} }}"
        )
    };
    roomy().expect(
        "sum.go",
        program("for i := 0; i < 600; i++ { kept = make([]byte, 1<<20) }; fmt.Println(down(1000000))"),
        "AC",
        "",
    );
    Workspace::with_sum("").expect("sum.go", program("fmt.Println(kept[1])"), "RE", "index out of range");
}

#[test]
fn javascript() {
    let workspace = roomy();
    let reading = "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);";
    workspace.expect(
        "sum.js",
        format!("{reading} const down = n => n ? down(n - 1) + 0 : a + b; console.log(down(500000));"),
        "AC",
        "",
    );
    workspace.expect("sum.js", "\nnull.x", "RE", "main.js:2: TypeError");
}

#[test]
fn pypy_runs_py_files_when_the_workspace_says_so() {
    let workspace = roomy();
    workspace.write("judge.toml", "[languages.pypy]\nextensions = ['py']");
    let program = "import sys\nsys.setrecursionlimit(10**6)\ndown = lambda n: down(n - 1) if n else 3\nprint(down(50000) * ('PyPy' in sys.version))";
    assert!(
        workspace.expect("sum.py", program, "AC", "")["environment"]["compiler"]
            .as_str()
            .unwrap()
            .starts_with("PyPy")
    );
}

#[test]
fn a_limit_too_small_for_the_runtime_is_mle() {
    let workspace = Workspace::with_sum("memory = '8MiB'\ntime = '10s'").everywhere();
    workspace.expect("sum.js", "console.log(3)", "MLE", "");
    workspace.expect("sum.pypy", "print(3)", "MLE", "");
    workspace.expect(
        "sum.java",
        "class A { public static void main(String[] a) { System.out.println(3); } }",
        "MLE",
        "",
    );
}

#[test]
fn a_time_factor_scales_the_limit_and_results_record_what_they_were_earned_with() {
    let (workspace, program) =
        (Workspace::with_sum("time = '100ms'"), c("while (clock() < 200000); puts(\"3\");"));
    workspace.expect("sum.c", &program, "TLE", "100 ms");
    let environment = &workspace
        .write("judge.toml", "[languages.c]\ntime_factor = 4")
        .expect("sum.c", &program, "AC", "")["environment"];
    for (fact, part) in [("machine", "Linux"), ("compiler", "gcc"), ("command", "-O2")] {
        assert!(environment[fact].as_str().unwrap().contains(part), "{environment}");
    }
}

#[test]
fn doctor_says_how_a_room_can_reach_wsl() {
    let mut workspace = Workspace::new();
    let path = format!("{}:/usr/bin:/bin", workspace.path("bin").display());
    workspace.environment.extend([("WSL_DISTRO_NAME".into(), "Debian".into()), ("PATH".into(), path)]);
    for (mode, is_advised) in [("nat", true), ("mirrored", false)] {
        workspace.write("bin/wslinfo", format!("#!/bin/sh\necho {mode}\n"));
        let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(workspace.path("bin/wslinfo"), runnable).unwrap();
        assert_eq!(workspace.judge("doctor").stderr.contains("networkingMode=mirrored"), is_advised);
    }
}
