//! Checker protocols, output-only problems and problems that ask for a function.

use crate::support::{SUM_PY, Workspace, c, column};

fn checked_by(protocol: &str, checker: &str) -> Workspace {
    let workspace =
        Workspace::with_sum(&format!("checker = {{ program = 'check.py', protocol = '{protocol}' }}"));
    workspace
        .write("problems/sum/1.ans", "answer\n")
        .write("problems/sum/check.py", format!("import sys\n{checker}"));
    workspace
}

/// The score of a right program under a checker in this protocol.
fn score_under(protocol: &str, checker: &str, verdict: &str) -> serde_json::Value {
    checked_by(protocol, checker).expect("sum.py", SUM_PY, verdict, "")["score"].clone()
}

#[test]
fn a_testlib_checker_gets_the_output_before_the_answer() {
    assert_eq!(score_under("testlib", "sys.exit(open(sys.argv[2]).read() != '3\\n')", "AC"), 100.0);
    assert_eq!(score_under("testlib", "sys.exit(2)", "WA"), 0.0);
    assert_eq!(score_under("testlib", "sys.stderr.write('points 0.25 so-so'); sys.exit(7)", "PARTIAL"), 25.0);
    assert_eq!(
        score_under("testlib", "sys.stderr.write('partially correct (3) x'); sys.exit(3)", "PARTIAL"),
        3.0
    );
}

#[test]
fn a_cms_checker_gets_the_answer_before_the_output() {
    assert_eq!(score_under("cms", "print(0.5 * (open(sys.argv[3]).read() == '3\\n'))", "PARTIAL"), 50.0);
}

#[test]
fn a_kattis_checker_gives_its_share_in_a_file() {
    let writes =
        |name: &str, share: &str| format!("open(sys.argv[3] + '{name}', 'w').write('{share}'); exit(42)");
    assert_eq!(score_under("kattis", "exit(42)", "AC"), 100.0);
    assert_eq!(score_under("kattis", "exit(43)", "WA"), 0.0);
    assert_eq!(score_under("kattis", &writes("score_multiplier.txt", "0.25"), "PARTIAL"), 25.0);
    assert_eq!(score_under("kattis", &writes("score_multiplier.txt", "0"), "WA"), 0.0);
    checked_by("kattis", &writes("score.txt", "1")).expect(
        "sum.py",
        SUM_PY,
        "ERROR",
        "goes into score_multiplier.txt",
    );
}

#[test]
fn a_checker_that_breaks_its_protocol_gives_no_mark() {
    for (protocol, checker) in [("testlib", "sys.exit(3)"), ("testlib", "1 / 0"), ("cms", "print(7)")] {
        assert!(score_under(protocol, checker, "ERROR").is_null());
    }
}

#[test]
fn outputs_are_checked_as_they_were_handed_in() {
    let workspace = Workspace::with_sum("output_only = true");
    workspace.write("problems/sum/2.in", "2 2\n").write("problems/sum/2.ans", "4\n");
    workspace.write("class/student-01/sum/1.out", "\u{feff}3\r\n").write("class/student-01/sum/2.out", "4");
    workspace.write("class/student-02/sum/1.out", "5").write("class/student-02/sum/2.out", "4");
    workspace.write("class/student-03/sum/1.out", "3");
    let class = workspace.json("grade class", 0);
    assert_eq!(column(&class["students"], "/results/0/verdict"), "AC WA NO_OUTPUT");
    assert_eq!(column(&class["students"], "/results/0/score"), "100 50 50");
}

#[test]
fn a_function_is_linked_with_the_setters_code() {
    let workspace = Workspace::with_sum("");
    let caller = c(r#"int add(int, int), a, b; scanf("%d%d", &a, &b); printf("%d\n", add(a, b));"#);
    workspace.write("problems/sum/include/c/grader.c", caller);
    workspace.write(
        "problems/sum/include/python/main.py",
        "from sum import add\nprint(add(*map(int, input().split())))",
    );
    workspace.expect("sum.c", "int add(int a, int b) { return a + b; }", "AC", "");
    workspace.expect("sum.c", "int add(int a, int b) { return a - b; }", "WA", "");
    workspace.expect("sum.c", "int other(void) { return 0; }", "CE", "");
    workspace.expect("sum.py", "def add(a, b):\n    return a + b\n", "AC", "");
}
