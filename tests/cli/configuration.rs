//! Finding problems, and mistakes in their settings.

use crate::support::{SUM_PY, Workspace, column};

#[test]
fn a_folder_of_pairs_is_a_problem_and_is_left_untouched() {
    let workspace = Workspace::new();
    workspace
        .write("add/10.in", "1 1")
        .write("add/10.OUT", "2")
        .write("add/tests/9.in", "2 2")
        .write("add/tests/9.ans", "4");
    let result = workspace.write("any.py", SUM_PY).json("run any.py --problems add", 0);
    assert_eq!((&result["problem"], &result["score"]), (&"add".into(), &100.0.into()));
    assert_eq!(column(&result["tests"], "/name"), "9 10");
    assert_eq!(std::fs::read_dir(workspace.path("")).unwrap().count(), 2);
}

#[test]
fn the_workspace_is_found_from_below_and_gives_the_default_limits() {
    let workspace = Workspace::new();
    workspace.write("judge.toml", "\u{feff}[paths]\r\nproblems = 'set'\r\n[limits]\r\ntime = '2.5s'\r\n");
    workspace.write("set/easy/add/1.in", "1 1").write("set/easy/add/1.ans", "2");
    let listed = workspace.json("list -C set/easy", 0);
    assert_eq!(column(&listed["problems"], "/time_ms"), "2500");
}

#[test]
fn each_mistake_is_shown_with_its_line_and_a_remedy() {
    let group = "[[groups]]\nname = 'a'\npoints = 1\n";
    for (settings, line, message) in [
        ("title = 'x'\nmemroy = '1MiB'", 2, "unknown key `memroy`; did you mean `memory`?"),
        ("title = 'x'\rtime\u{a0}= '1s'", 2, "the character U+00A0"),
        ("time = 1000", 1, "a number and its unit in quotes"),
        ("\nmemory = 'lots'", 2, "write it like \"256MiB\""),
        ("io = 'file'", 1, "did you mean `files`?"),
        ("io = 'files'", 1, "name the files with `input` and `output`"),
        ("input = '../x'", 1, "use a plain name"),
        ("checker = 'unorderd-lines'", 1, "did you mean `unordered-lines`?"),
        ("[checker]\ntolerence = 0.1", 2, "did you mean `tolerance`?"),
        ("reference = 'nope.py'", 1, "there is no file `nope.py`"),
        ("title = 'x\n", 1, "expected"),
        (&format!("{group}tests = ['3']"), 4, "no test is called `3`"),
        (&format!("{group}tests = ['1']"), 2, "no group claims the test `2`"),
        (&format!("{group}tests = ['*']\ndepends = ['a']"), 5, "no group above this one is called `a`"),
    ] {
        let workspace = Workspace::with_sum(settings);
        workspace.write("problems/sum/2.in", "").write("problems/sum/2.ans", "");
        workspace.judge("list").exits(2).says(&format!("problems/sum/problem.toml:{line}:")).says(message);
    }
    let workspace = Workspace::with_sum("");
    workspace
        .write("judge.toml", "[languages.cpp]\ncompil = []")
        .judge("list")
        .exits(2)
        .says("judge.toml:2:")
        .says("`compile`?");
}

#[test]
fn a_test_without_an_answer_is_an_error_and_a_doubtful_answer_a_warning() {
    let workspace = Workspace::with_sum("");
    workspace.write("sum.py", SUM_PY).write("problems/sum/2.in", "1 ".repeat(1000));
    workspace.judge("run sum.py").exits(2).says("the test `2` of problems/sum has no answer");
    workspace
        .write("problems/sum/2.ans", "")
        .judge("run sum.py")
        .exits(1)
        .says("2.ans is empty, though its input is large");
}

#[test]
fn a_language_is_added_as_data() {
    let workspace = Workspace::with_sum("");
    workspace.write(
        "judge.toml",
        "[languages.shell]\nextensions = ['sh']\ntool = 'bash'\nrun = ['{tool}', '{source}']",
    );
    workspace.expect("sum.sh", "read a b; echo $((a + b))", "AC", "");
}

#[test]
fn an_answer_without_an_input_is_a_warning() {
    let workspace = Workspace::with_sum("");
    workspace.write("problems/sum/test.out", "1").write("problems/sum/test.ans", "2").write("sum.py", SUM_PY);
    workspace.judge("run sum.py").exits(0).says("test.out is an answer without an input");
}

#[test]
fn a_memory_limit_that_no_program_can_meet_is_the_problems_fault() {
    Workspace::with_sum("memory = '1MiB'").judge("list").exits(2).says("which no program can meet");
    let workspace = Workspace::with_sum("");
    workspace.write("judge.toml", "[limits]\nmemory = '1MiB'").judge("list").exits(2).says("at least 6 MiB");
}

#[test]
fn a_sample_is_written_by_hand_or_named_and_needs_no_group() {
    let workspace = Workspace::new();
    let settings =
        "groups = [{ name = 'sampled', points = 10 }]\ngenerate = [{ name = 'sampled', count = 2 }]";
    workspace
        .write("problems/sum/problem.toml", settings)
        .write("problems/sum/input.spec", "line a in 100..999, b in 100..999\n")
        .write("problems/sum/solutions/accepted/sum.py", SUM_PY)
        .write("problems/sum/statement.en.md", "Add two numbers.")
        .write("problems/sum/tests/sample-1.in", "111 111\n")
        .write("sum.py", "total = sum(map(int, input().split()))\nprint(0 if total == 222 else total)");
    let result = workspace.json("run sum.py", 1);
    assert_eq!((column(&result["tests"], "/verdict"), &result["score"]), ("WA AC AC".into(), &10.0.into()));
    let blocks = || {
        workspace.judge("statement sum").exits(0);
        workspace.read("statements/sum.en.html").matches("<pre").count()
    };
    assert_eq!(blocks(), 2);
    workspace.write("problems/sum/problem.toml", format!("samples = ['sample*']\n{settings}"));
    assert_eq!(blocks(), 6);
}
