//! The class report and the feedback pages.

use std::process::Command;

use crate::support::{Ran, SUM_PY, Workspace};

/// The input of the secret test, and its answer.
const SECRETS: [&str; 2] = ["7654321", "7654421"];
/// Follows `a, b = ...` in a program that passes the sample.
const ON_SECRET: &str = "a, b = map(int, input().split())\nif a == 1:\n    print(3)\nelse:\n    ";

fn with_secret_test() -> Workspace {
    let workspace = Workspace::with_sum("samples = ['1']\n");
    workspace.write("problems/sum/2.in", "7654321 100\n").write("problems/sum/2.ans", "7654421\n");
    workspace
}

fn grade(workspace: &Workspace, options: &str) {
    workspace.judge(&format!("grade class --out out {options}")).exits(0);
}

#[track_caller]
fn assert_has(page: &str, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(page.contains(text), "no `{text}` in\n{page}"));
}

#[track_caller]
fn assert_lacks(page: &str, texts: &[&str]) {
    texts.iter().for_each(|text| assert!(!page.contains(text), "`{text}` in\n{page}"));
}

/// Grades a program that does `action` on the secret test. The teacher's page shows that the channel is real.
#[track_caller]
fn assert_only_the_teacher_learns(workspace: &Workspace, action: &str, secret: &str) {
    workspace.write("class/an/sum.py", format!("{ON_SECRET}{action}\n"));
    grade(workspace, "");
    for lang in ["en", "vi"] {
        workspace.judge(&format!("report out --lang {lang}")).exits(0);
        assert_has(&workspace.read("out/report/student-1.html"), &[secret]);
        assert_lacks(&workspace.read("out/feedback/an.html"), &SECRETS);
    }
}

#[test]
fn a_secret_test_does_not_leak_through_error_output() {
    assert_only_the_teacher_learns(&with_secret_test(), "raise ValueError(a)", SECRETS[0]);
}

#[test]
fn a_secret_test_does_not_leak_through_a_diff() {
    assert_only_the_teacher_learns(&with_secret_test(), "print(a)", SECRETS[1]);
}

#[test]
fn a_secret_test_does_not_leak_through_a_checkers_message() {
    let workspace = with_secret_test();
    let checker = "import sys\nanswer = open(sys.argv[2]).read()\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('wanted ' + answer)\n\
        sys.exit(42 if sys.stdin.read() == answer else 43)\n";
    workspace.write("problems/sum/checker.py", checker);
    assert_only_the_teacher_learns(&workspace, "print(0)", SECRETS[1]);
}

#[test]
fn a_secret_test_does_not_leak_through_the_name_of_an_opened_file() {
    let workspace = with_secret_test();
    workspace.write("problems/sum/problem.toml", "samples = ['1']\noutput = 'SUM.OUT'\n");
    assert_only_the_teacher_learns(&workspace, "open(str(a), 'w')", SECRETS[0]);
}

#[test]
fn a_test_that_the_problem_no_longer_has_stays_secret() {
    let workspace = with_secret_test();
    workspace.write("class/an/sum.py", format!("{ON_SECRET}print(a)\n"));
    grade(&workspace, "");
    let mut results: serde_json::Value = serde_json::from_str(&workspace.read("out/results.json")).unwrap();
    results["class"]["problems"][0]["tests"][1] = serde_json::json!({ "name": "new", "sample": true });
    workspace.write("out/results.json", results.to_string()).judge("report out").exits(0);
    assert_lacks(&workspace.read("out/feedback/an.html"), &SECRETS);
}

#[test]
fn feedback_explains_a_sample_and_an_appeal_and_names_nobody_else() {
    let workspace = with_secret_test();
    workspace.write("class/an/sum.py", "print(41 + 1)\n").write("class/binh/sum.py", SUM_PY);
    grade(&workspace, "--lang vi");
    workspace.judge("appeal out an sum 30 --reason misprint").exits(0);
    let page = workspace.read("out/feedback/an.html");
    assert_has(&page, &["Kết quả sai", "print(41 + 1)", "<td>42</td>", "từ 0 thành 30 (misprint)"]);
    assert_lacks(&page, &["binh", "class/an", "sum(map", "<script", "report.html"]);
}

#[test]
fn hostile_names_and_outputs_stay_text() {
    let workspace = Workspace::with_sum("samples = ['1']\ntitle = '</script><img src=t>'\n");
    let source = "print('</pre><img src=o>\\x1b') # \u{202e}\n";
    workspace.write("class/<img src=n><!--\u{202e}/sum.py", source);
    grade(&workspace, "");
    let appeal = ["<img src=n><!--\u{202e}", "sum", "1", "--reason", "</script><img src=r>"];
    Ran::of(workspace.command("appeal out").args(appeal)).exits(0);
    let feedback = std::fs::read_dir(workspace.path("out/feedback")).unwrap().next().unwrap().unwrap().path();
    for name in ["out/report.html", "out/report/student-1.html", feedback.to_str().unwrap()] {
        let page = workspace.read(name);
        assert_has(&page, &["img src=n", "img src=r", "img src=t", "u{202e}"]);
        assert_lacks(&page, &["<img", "<!--", "\u{202e}", "\x1b"]);
    }
}

#[test]
fn the_reports_script_builds_the_scoreboard_and_the_heat_map() {
    let Ok(chromium) = which::which("chromium") else {
        assert!(std::env::var_os("CI").is_none(), "CI needs chromium on PATH");
        return eprintln!("skipped: chromium is not on PATH");
    };
    let workspace = with_secret_test();
    workspace.write("class/an/sum.py", SUM_PY).write("class/binh/sum.py", "print(3)\n");
    workspace.write("class/chi/sum.c", "not C").write("class/dung/notes.txt", "");
    workspace.write("list.csv", "id,name\nan,<img src=x>\nbinh,Bình\nchi,Chi\ndung,Dũng\nem,Em\n");
    grade(&workspace, "--class-list list.csv --scale 10");

    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --dump-dom";
    let mut browser = Command::new(chromium);
    browser.args(flags.split_whitespace());
    browser.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    browser.arg(format!("--user-data-dir={}", workspace.path("profile").display()));
    browser.arg(format!("file://{}", workspace.path("out/report.html").display()));
    let page = Ran::of(&mut browser).exits(0).stdout;
    let cells = [
        "<td class=\"name\">&lt;img src=x&gt;</td>",
        "<a href=\"report/student-2.html#p1\">50</a>",
        "\">5</td>",
        "#p1\">Does not compile</a>",
        "#p1\">Not handed in</a>",
        "\">Absent</td>",
        "title=\"2: Wrong answer\">W</td>",
    ];
    assert_has(&page, &cells);
}
