//! The bundled problems and the example class.

use crate::support::{Workspace, column, outside_data};

fn bundle() -> Workspace {
    let workspace = Workspace::new();
    workspace.judge("init").exits(0);
    workspace
}

#[test]
fn the_example_class_earns_its_marks() {
    let class = bundle().json("grade testdata/class", 0);
    let party = "AC AC AC AC WA NO_OUTPUT TLE RE CE MLE OLE MISSING";
    assert_eq!(column(&class["students"], "/results/0/verdict"), party);
    assert_eq!(column(&class["students"], "/results/0/score"), "100 100 100 100 27 0 70 88 0 70 97 0");
    assert_eq!(
        column(&class["students"], "/results/1/verdict"),
        "AC AC AC AC PARTIAL AC WA MISSING MISSING AC AC MISSING"
    );
    assert_eq!(column(&class["students"], "/results/2/score"), "100 30 100 60 30 0 0 0 0 0 0 0");
    assert!(column(&class["students"][4]["results"][0]["tests"], "/verdict").ends_with("SKIPPED"));
}

#[test]
fn every_problem_verifies_and_matches_its_lock_file() {
    let workspace = bundle();
    workspace.judge("gen --check").exits(0);
    workspace.judge("verify").exits(0);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_reference_and_the_brute_force_agree_on_the_usaco_inputs() {
    let inputs = std::fs::read_to_string(outside_data("party-usaco.txt")).unwrap();
    let workspace = Workspace::new();
    workspace.copy("problems/party/solutions/accepted").write(
        "problems/party/problem.toml",
        "input = 'PARTY.IN'\noutput = 'PARTY.OUT'\nchecker = 'unordered-lines'\nreference = 'solutions/accepted/party.rs'",
    );
    for (number, input) in inputs.lines().enumerate() {
        workspace.write(&format!("problems/party/{number}.in"), input.replace('|', "\n"));
    }
    let brute = workspace.json("run problems/party/solutions/accepted/brute.rs", 0);
    assert_eq!(column(&brute["tests"], "/verdict"), ["AC"; 8].join(" "));
}

#[test]
fn init_replaces_nothing() {
    let workspace = Workspace::new();
    workspace
        .write("course/judge.toml", "# mine")
        .judge("init course")
        .exits(2)
        .says("course/judge.toml exists and differs");
    assert_eq!(std::fs::read_dir(workspace.path("course")).unwrap().count(), 1);
}

#[test]
fn stress_runs_on_every_problem() {
    bundle().judge("verify --stress --cases 20 --seed 1").exits(0).says("agrees with the reference");
}
