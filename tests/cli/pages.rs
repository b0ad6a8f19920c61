//! The class report and the feedback pages.

use std::process::Stdio;

use crate::support::{Ran, SUM_PY, Workspace, eventually};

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

/// The page without the source, which says all that the program can do.
fn without_source(page: &str) -> &str {
    page.split_once("<pre class=\"source\">").unwrap().0
}

#[test]
fn what_a_program_does_with_a_secret_input_changes_neither_its_page_nor_its_log() {
    let actions = [
        "import sys; sys.exit(a)",
        "import os; os.kill(os.getpid(), a)",
        "import sys; sys.exit(str(a))",
        "print(len(bytes(a << 22).replace(b'\\0', b'x')), sum(range(a * 100000)))",
        "open({0: '0.out', 6: '6.out', 11: '11.out'}[a], 'w')",
    ];
    let seen_with = |secret: u32| {
        let workspace = Workspace::with_sum("samples = ['1']\ntime = '5s'\n");
        let name = format!("problems/sum/secret-{secret}");
        workspace.write(&format!("{name}.in"), format!("{secret} 0\n")).write(&format!("{name}.ans"), "no\n");
        for (number, action) in (1..).zip(actions) {
            workspace.write(&format!("drop/0[student-0{number}][sum].py"), format!("{ON_SECRET}{action}\n"));
        }
        let mut command = workspace.command("grade drop --watch --out out");
        let mut watcher = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let last_test = |number: usize| {
            let read = |name: String| std::fs::read_to_string(workspace.path(&name)).ok();
            let page = read(format!("out/feedback/student-0{number}.html"))?;
            let log = read(format!("drop/Logs/0[student-0{number}][sum].py.log"))?;
            let row = page.split_once("<tr><td>2<td")?.1.split_once("</table>")?.0;
            assert_lacks(without_source(&page), &["secret-", "SIG", "6.out", "11.out"]);
            Some(format!("{row}{}", log.split_once("Test2")?.1))
        };
        let seen = || (1..=actions.len()).map(last_test).collect::<Option<Vec<_>>>();
        let waited = std::panic::catch_unwind(|| eventually("every page and log", || seen().is_some()));
        watcher.kill().and_then(|()| watcher.wait()).unwrap();
        waited.unwrap();
        seen().unwrap()
    };
    assert_eq!(seen_with(6), seen_with(11));
}

#[test]
fn a_failed_sample_is_shown_whole_and_no_secret_output_is() {
    let workspace = with_secret_test();
    let long = |last: &str| format!("{}{last}\n", "1 ".repeat(3000));
    workspace.write("problems/sum/1.in", long("input-end")).write("problems/sum/1.ans", long("answer-end"));
    workspace.write("class/student-01/sum.py", "print(input().upper())\n");
    grade(&workspace, "");
    let page = workspace.read("out/feedback/student-01.html");
    assert_has(&page, &["Failed sample: 1", &long("input-end"), &long("answer-end"), &long("INPUT-END")]);
    assert_lacks(&page, &SECRETS);
    assert_has(&workspace.read("out/report/student-1.html"), &["data-output=\"7654321 100\n\""]);
    assert_lacks(&workspace.read("out/results.json"), &["7654321 100"]);
}

#[test]
fn an_output_that_is_too_long_or_blank_is_not_called_empty() {
    let workspace = Workspace::with_sum("samples = ['1']\ntime = '5s'\n");
    workspace.write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    workspace.write("class/student-01/sum.py", "while True: print('x' * 999999)\n");
    workspace.write("class/student-02/sum.py", "print('  ')\n");
    workspace.write("class/student-03/sum.py", "print(6 * 7 * 1001, flush=True)\nexit(1)\n");
    grade(&workspace, "--explain");
    for (student, words) in [(1, "wrote more than it may"), (2, "only spaces and line ends"), (3, "42042")] {
        let page = workspace.read(&format!("out/feedback/student-0{student}.html"));
        assert_has(&page, &[words]);
        assert_lacks(&page, &["<small>nothing"]);
    }
}

#[test]
fn a_group_says_which_rule_cost_its_points() {
    let groups = "[[groups]]\nname = 'small'\npoints = 40\ntests = ['1']\n\
        [[groups]]\nname = 'large'\npoints = 60\ndepends = ['small']\n";
    let workspace = Workspace::with_sum(groups);
    for name in ["small-1", "large-1"] {
        workspace
            .write(&format!("problems/sum/{name}.in"), "2 2\n")
            .write(&format!("problems/sum/{name}.ans"), "4\n");
    }
    workspace.write("class/student-01/sum.py", "print(3)\n");
    grade(&workspace, "");
    let words = ["0 / 40 – all or nothing, and 1 of 2 tests passed", "0 / 60 – depends on the group `small`"];
    for page in ["out/feedback/student-01.html", "out/report/student-1.html"] {
        assert_has(&workspace.read(page), &words);
    }
    workspace.judge("run class/student-01/sum.py").says("all or nothing");
}

#[test]
fn failure_rates_go_to_the_nearest_and_ties_are_all_named() {
    let workspace = with_secret_test();
    for number in 1..=11 {
        workspace.write(
            &format!("class/student-{number:02}/sum.py"),
            if number == 1 { "print(0)" } else { SUM_PY },
        );
    }
    grade(&workspace, "");
    assert_has(
        &workspace.read("out/report.html"),
        &["1/11\">9</td>", "most failed tests: 1 (1/11), 2 (1/11)"],
    );
}

#[test]
fn a_vietnamese_page_words_titles_and_testlibs_reasons_in_vietnamese() {
    let settings = "samples = ['1']\ntitle = { en = 'Addition', vi = 'Phép cộng' }\n\
        checker = { program = 'check.py', protocol = 'testlib' }\n";
    let workspace = Workspace::with_sum(settings);
    let checker = "import sys\nfound = open(sys.argv[2]).read().strip()\n\
        sys.exit(0 if found == '3' else f\"wrong answer 1st numbers differ - expected: '3', found: '{found}'\")\n";
    workspace.write("problems/sum/check.py", checker).write("class/student-01/sum.py", "print(4)\n");
    workspace.write("problems/sum/solutions/accepted/sum.py", SUM_PY);
    grade(&workspace, "--explain");
    assert_has(&workspace.read("out/feedback/student-01.html"), &["Addition", "1st numbers differ"]);
    workspace.judge("report out --lang vi").exits(0);
    for page in ["out/feedback/student-01.html", "out/report/student-1.html"] {
        assert_has(&workspace.read(page), &["Phép cộng", "từ thứ 1: cần"]);
        assert_lacks(&workspace.read(page), &["Addition", "wrong answer", "numbers differ"]);
    }
}
