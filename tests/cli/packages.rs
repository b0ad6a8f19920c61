//! ICPC and Polygon packages.

use crate::support::{SUM_PY, Workspace, column, zip};

const RIGHT_IF_SMALL: &str = "print(min(9, sum(map(int, input().split()))))\n";

/// An ICPC package called `sum`, with a sample and the groups `1-small` and `2-large`.
pub fn icpc(metadata: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    let common = [
        ("problem.yaml", metadata),
        ("data/sample/1.in", "1 1\n"),
        ("data/sample/1.ans", "2\n"),
        ("data/secret/1-small/1.in", "1 2\n"),
        ("data/secret/1-small/1.ans", "3\n"),
        ("data/secret/2-large/1.in", "10 20\n"),
        ("data/secret/2-large/1.ans", "30\n"),
        ("submissions/accepted/right.py", SUM_PY),
    ];
    for (name, contents) in common.iter().chain(files) {
        workspace.write(&format!("problems/sum/{name}"), contents);
    }
    workspace
}

#[test]
fn a_pass_fail_package_gives_all_or_nothing_and_holds_submissions_to_their_folders() {
    let workspace = icpc("name: Sum\n", &[("submissions/wrong_answer/small.py", RIGHT_IF_SMALL)]);
    workspace.judge("verify problems/sum").exits(0);
    assert_eq!(workspace.expect("sum.py", RIGHT_IF_SMALL, "WA", "")["score"], 0.0);
    workspace
        .write("problems/sum/data/secret/2-large/2.in", "50 50")
        .write("problems/sum/data/secret/2-large/2.ans", "100");
    workspace.write("problems/sum/submissions/run_time_error/late.py", "assert input() != '50 50'");
    workspace.judge("verify").exits(0);
    workspace.write("problems/sum/submissions/run_time_error/right.py", SUM_PY);
    workspace.judge("verify").exits(1).says("run_time_error/right.py");
}

#[test]
fn legacy_groups_are_scored_by_their_grader_flags() {
    let workspace = icpc(
        "type: scoring\n",
        &[
            ("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n"),
            ("data/secret/testdata.yaml", "grader_flags: sum\n"),
            ("data/secret/1-small/testdata.yaml", "accept_score: 30\ngrader_flags: min\n"),
            ("data/secret/2-large/testdata.yaml", "accept_score: 70\ngrader_flags: min\n"),
        ],
    );
    assert_eq!(workspace.expect("sum.py", RIGHT_IF_SMALL, "WA", "")["score"], 30.0);
}

#[test]
fn newer_groups_have_their_own_scores_and_requirements() {
    let workspace = icpc(
        "problem_format_version: 2025-09\ntype: scoring\nlimits:\n  time_limit: 2\n",
        &[
            ("data/secret/1-small/test_group.yaml", "max_score: 40\n"),
            ("data/secret/2-large/test_group.yaml", "max_score: 60\nrequire_pass: secret/1-small\n"),
        ],
    );
    assert_eq!(workspace.expect("sum.py", RIGHT_IF_SMALL, "WA", "")["score"], 40.0);
    assert_eq!(workspace.expect("sum.py", "print(30)", "WA", "")["score"], 0.0);
}

#[test]
fn an_output_that_is_accepted_with_no_points_stops_nothing() {
    let scorer =
        "import sys\nopen(sys.argv[3] + 'score.txt', 'w').write(str(10 * (int(input()) > 9)))\nexit(42)";
    let workspace = icpc(
        "type: scoring\nvalidation: custom score\n",
        &[
            ("output_validators/scorer.py", scorer),
            ("data/testdata.yaml", "on_reject: break\nrange: 0 20\n"),
            ("data/secret/1-small/2.in", "9 9\n"),
            ("data/secret/1-small/2.ans", "18\n"),
        ],
    );
    let result = workspace.expect("sum.py", SUM_PY, "AC", "");
    assert_eq!(column(&result["tests"], "/score"), "0 0 10 10");
    assert_eq!(column(&result["tests"], "/credit"), "0 0 0.5 0.5");
}

#[test]
fn checker_flags_and_validators_are_obeyed() {
    icpc("validator_flags: float_tolerance 0.1\n", &[]).expect(
        "sum.py",
        SUM_PY.replace("print(", "print(0.01 + "),
        "AC",
        "",
    );
    let loose = [("data/test_group.yaml", "output_validator_args: [float_tolerance, '1e-6']")];
    icpc("problem_format_version: 2025-09\n", &loose).expect(
        "sum.py",
        SUM_PY.replace("print(", "print(0.0 + "),
        "AC",
        "",
    );
    let even = [("output_validators/even/even.py", "exit(42 + int(input()) % 2)")];
    icpc("validation: custom\n", &even).expect("sum.py", "print(8)", "AC", "");
    let small = [("input_validators/small.py", "exit(42 + (len(input()) > 3))")];
    icpc("name: Sum\n", &small).judge("verify").exits(1).says("2-large");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    icpc("problem_format_version: 2025-09\ntype: multi-pass\n", &[])
        .judge("verify")
        .exits(2)
        .says("multi-pass");
    let custom = icpc("type: scoring\n", &[("data/testdata.yaml", "grading: custom\n")]);
    custom.judge("verify").exits(2).says("a custom grader");
}

const POLYGON: &str = r#"<problem><judging input-file="" output-file=""><testset name="tests">
  <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests>
    <test group="small" points="25" sample="true"/>
    <test cmd="gen 4" group="large" points="75"/><test cmd="gen 40" group="large"/>
  </tests>
  <groups>
    <group name="small" points-policy="each-test"/>
    <group name="large" points="75" points-policy="complete-group">
      <dependencies><dependency group="small"/></dependencies>
    </group>
  </groups></testset></judging>
  <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
  <assets><checker><source path="files/check.py"/></checker><solutions>
    <solution tag="main"><source path="solutions/right.py"/></solution>
    <solution tag="wrong-answer"><source path="solutions/small.py"/></solution>
  </solutions></assets></problem>"#;

#[test]
fn a_zipped_polygon_package_is_generated_verified_and_graded() {
    let workspace = Workspace::new();
    let files = [
        ("problem.xml", POLYGON),
        ("tests/01", "1 2\r\n"),
        ("files/gen.py", "import sys\nprint(sys.argv[1], 1)"),
        (
            "files/check.py",
            "import sys\nsys.exit(open(sys.argv[2], 'rb').read() != open(sys.argv[3], 'rb').read())",
        ),
        ("solutions/right.py", SUM_PY),
        ("solutions/small.py", RIGHT_IF_SMALL),
    ];
    workspace.write("sum.zip", zip(&files)).judge("verify sum.zip").exits(0);
    workspace.write("class/student-01/sum.py", SUM_PY).write("class/student-02/sum.py", RIGHT_IF_SMALL);
    let class = workspace.json("grade class --problems sum.zip", 0);
    assert_eq!(column(&class["students"], "/results/0/score"), "100 25");
}
