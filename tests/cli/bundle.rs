//! The bundled problems and the example class.

use crate::support::{Workspace, column, outside_data};

fn bundle() -> Workspace {
    let workspace = Workspace::new();
    workspace.copy("judge.toml").copy("problems").copy("testdata/class");
    for problem in std::fs::read_dir(crate::support::repository().join("testdata/cases")).unwrap() {
        workspace.copy(&format!("testdata/cases/{}/tests.lock", problem.unwrap().file_name().display()));
    }
    workspace
}

#[test]
fn the_example_class_earns_its_marks() {
    let class = bundle().json("grade testdata/class", 0);
    let party = "AC AC AC AC WA NO_OUTPUT TLE RE CE MLE OLE MISSING";
    assert_eq!(column(&class["students"], "/results/0/verdict"), party);
    assert_eq!(column(&class["students"], "/results/0/score"), "100 100 100 100 27 0 70 88 0 70 97 0");
    assert!(column(&class["students"][4]["results"][0]["tests"], "/verdict").ends_with("SKIPPED"));
}

#[test]
fn every_problem_verifies_and_matches_its_lock_file() {
    let workspace = bundle();
    workspace.judge("gen --check").exits(0);
    workspace.judge("verify").exits(0);
}

#[test]
fn the_reference_and_the_brute_force_agree_on_the_usaco_inputs() {
    let Some(inputs) = outside_data("party-usaco.txt") else { return };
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
