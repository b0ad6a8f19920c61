//! What is reused, and what is redone.

use crate::support::{SUM_PY, Workspace, column};

#[test]
fn exactly_the_affected_results_are_redone() {
    let workspace = Workspace::with_sum("").with_own_cache();
    workspace.write("problems/sum/2.in", "2 2").write("problems/sum/2.ans", "4").write("sum.py", SUM_PY);
    let reused = |flags: &str| {
        column(&workspace.judge(&format!("run sum.py --json {flags}")).json()["tests"], "/reused")
    };
    assert_eq!(reused(""), "false false");
    assert_eq!(reused(""), "true true");
    assert_eq!(reused("--fresh"), "false false");
    for (file, contents, expected) in [
        ("problems/sum/2.in", "3 1", "true false"),
        ("problems/sum/1.ans", "5", "false true"),
        ("problems/sum/problem.toml", "title = 'Sum'", "true true"),
        ("problems/sum/problem.toml", "time = '2s'", "false false"),
        ("problems/sum/problem.toml", "checker = 'lines'", "false false"),
        ("judge.toml", "[languages.c]\nonline_judge = []", "true true"),
        ("judge.toml", "[languages.python]\nrun = ['{tool}', '-O', '{source}']", "false false"),
        ("sum.py", "print(4)", "false false"),
    ] {
        workspace.write(file, contents);
        assert_eq!(reused(""), expected, "after writing {contents} to {file}");
    }
}

#[test]
fn a_setters_included_file_is_tracked() {
    let workspace = Workspace::with_sum("");
    let program =
        "#include <stdio.h>\n#include \"../../../shared/value.h\"\nint main() { printf(\"%d\", VALUE); }";
    workspace.write("problems/shared/value.h", "#define VALUE 3");
    workspace.expect("problems/sum/solutions/wrong_answer/a.c", program, "AC", "");
    workspace.write("problems/shared/value.h", "#define VALUE 4");
    workspace.expect("problems/sum/solutions/wrong_answer/a.c", program, "WA", "");
}

#[test]
fn the_precompiled_header_changes_no_verdict() {
    let workspace = Workspace::with_sum("").with_own_cache();
    let include = "#include <bits/stdc++.h>\n";
    let programs = [
        format!("{include}int main() {{ std::cout << 3; }}"),
        format!(
            "// Sum\n{include}{include}#define int long long\nsigned main() {{ std::cout << sizeof(int) - 5; }}"
        ),
        format!("{include}int main() {{ assert(false); std::cout << 3; }}"),
        format!("{include}int main() {{ cout << 3; }}"),
        format!(
            "#define _GLIBCXX_ASSERTIONS\n{include}int main() {{ std::vector<int> a(1); a[1]; std::cout << 3; }}"
        ),
        // The parts that the header is usually built without.
        format!("{include}int main() {{ std::cout << std::filesystem::path(\"3\").string(); }}"),
        format!("{include}using namespace std; int promise = 3; int main() {{ cout << promise; }}"),
        format!("{include}using namespace std; int pro\\\nmise = 3; int main() {{ cout << pro\\\nmise; }}"),
        format!("{include}#define P pro##mise\nusing namespace std; int P = 3; int main() {{ cout << P; }}"),
    ];
    for (number, program) in programs.iter().enumerate() {
        workspace.write(&format!("class/{number}/sum.cpp"), program);
    }
    assert_eq!(
        column(&workspace.json("grade class", 0)["students"], "/results/0/verdict"),
        "AC AC RE CE RE AC CE CE CE"
    );
    assert_eq!(std::fs::read_dir(workspace.path("cache/headers")).unwrap().count(), 2);
}
