//! Polygon's points, groups and programs.

use super::ECHO;
use crate::support::Workspace;

/// The output is the status to exit with, and then what to say. A `|` starts a new line.
const CHECKER: &str = "import sys\nstatus, said = open(sys.argv[2]).read().split(' ', 1)
sys.stderr.write(said.replace('|', '\\n'))\nexit(int(status))";
const XML: &str = r#"<problem><judging input-file=""><testset name="tests">
  <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
  <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
  <tests>TESTS</tests><groups></groups></testset></judging>
  <files><executables><executable><source path="gen.py"/></executable></executables></files>
  <assets><checker><source path="check.py"/></checker></assets></problem>"#;
const MAIN: (&str, &str) = (
    "</assets>",
    r#"<solutions><solution tag="main"><source path="main.py"/></solution></solutions></assets>"#,
);

/// Each test has its attributes and its input, which is its answer too. `changes` edit the XML.
fn package(tests: &[(&str, &str)], changes: &[(&str, &str)]) -> Workspace {
    let (workspace, mut listed) = (Workspace::new(), String::new());
    for ((attributes, input), number) in tests.iter().zip(1..) {
        listed += &format!("<test {attributes}/>");
        if !input.is_empty() {
            workspace.write(&format!("problems/p/tests/{number}"), format!("{input}\n"));
            workspace.write(&format!("problems/p/tests/{number}.a"), input);
        }
    }
    let xml = changes.iter().fold(XML.replace("TESTS", &listed), |xml, (old, new)| xml.replace(old, new));
    workspace.write("problems/p/problem.xml", xml).write("problems/p/check.py", CHECKER);
    workspace
}

#[test]
fn points_may_be_percentages() {
    let tests = [("points='50'", "7 points 40"), ("points='50'", "7 points 10")];
    let percent = [("<judging", "<judging treat-points-from-checker-as-percent='true'")];
    assert_eq!(package(&tests, &percent).expect("p.py", ECHO, "PARTIAL", "")["score"], 25.0);
    assert_eq!(package(&tests, &[]).expect("p.py", ECHO, "PARTIAL", "")["score"], 50.0);
}

#[test]
fn no_points_fail_a_test_that_has_none() {
    for said in ["7 points 0", "0 partially correct (0)"] {
        assert_eq!(package(&[("", said)], &[]).expect("p.py", ECHO, "WA", "")["score"], 0.0);
    }
}

#[test]
fn partial_credit_caps_the_groups_that_depend_on_it() {
    let group = |name, needs| {
        format!(
            "<group name='{name}' points-policy='complete-group'><dependencies><dependency group='{needs}'/></dependencies></group>"
        )
    };
    let groups = format!("<groups>{}{}{}", group("a", "none"), group("b", "a"), group("c", "b"));
    for (first, verdict, score) in [("7 points 5", "PARTIAL", 15.0), ("1 wrong answer", "WA", 0.0)] {
        let tests = [
            ("group='a' points='10'", first),
            ("group='b' points='10'", "0 ok"),
            ("group='c' points='10'", "0 ok"),
        ];
        assert_eq!(
            package(&tests, &[("<groups>", &groups)]).expect("p.py", ECHO, verdict, "")["score"],
            score
        );
    }
}

#[test]
fn what_a_checker_prints_before_its_verdict_does_not_count() {
    let long = format!("7 {}|points 1", "x".repeat(100_000));
    let said = ["7 points 9|points 1 fine", "7 debugpoints 1", "1 debug|partially correct (1)", &long];
    let workspace = package(&said.map(|said| ("points='10'", said)), &[]);
    assert_eq!(workspace.expect("p.py", ECHO, "PARTIAL", "")["score"], 4.0);
    package(&[("", "1 debug|Traceback (most recent call last)")], &[]).expect(
        "p.py",
        ECHO,
        "ERROR",
        "Traceback",
    );
}

#[test]
fn a_checker_in_a_newer_standard_is_built_and_told_its_group() {
    let checker = "#include <cstring>\ntemplate<class T> concept Any = true;
        int main(int count, char **words) { return count < 6 || strcmp(words[4], \"--group\") || *words[5] != 'a'; }";
    let workspace = package(&[("group='a'", "1")], &[("check.py", "check.cpp")]);
    workspace.write("problems/p/check.cpp", checker).expect("p.py", ECHO, "AC", "");
}

#[test]
fn quotes_keep_a_generators_argument_whole() {
    let workspace = package(&[(r#"cmd="gen.py &quot;a b&quot; # '' c""#, "")], &[MAIN]);
    workspace
        .write("problems/p/gen.py", "import sys\nprint('0', sys.argv[1:])")
        .write("problems/p/main.py", ECHO);
    workspace.expect("p.py", "assert input() == \"0 ['a b', '#', '', 'c']\"\nprint('0 ok')", "AC", "");
}

#[test]
fn a_missing_answer_is_what_the_interactor_writes_with_the_main_solution() {
    let interactor = ("<assets>", "<assets><interactor><source path='talk.py'/></interactor>");
    let workspace = package(&[("", "")], &[MAIN, interactor]);
    workspace.write("problems/p/tests/1", "5\n").write("problems/p/main.py", ECHO);
    workspace.write(
        "problems/p/check.py",
        "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
    );
    for scale in [2, 3] {
        let talk = format!(
            "import sys\nprint(5, flush=True)\nprint({scale} * int(input()), file=open(sys.argv[2], 'w'))"
        );
        workspace.write("problems/p/talk.py", talk).expect("p.py", ECHO, "AC", "");
    }
    workspace.expect("p.py", "print(int(input()) + 1)", "WA", "");
}

#[test]
fn what_would_not_be_obeyed_is_refused_by_name() {
    for (old, new, name) in [
        ("</assets>", "<scorer/></assets>", "<scorer>"),
        ("</assets>", "</assets><tags><tag value='run-twice'/></tags>", "run-twice"),
        ("<judging", "<judging bonus='2'", "bonus"),
        ("<test ", "<test points='ten'", "ten"),
        ("<groups>", "<groups><group name='a' points-policy='best'/>", "best"),
    ] {
        package(&[("", "0 ok")], &[(old, new)]).judge("verify").exits(2).says(name);
    }
}
