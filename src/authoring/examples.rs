//! The inputs that a problem's validators must reject, and the outputs that its checker must accept or reject.

use std::path::{Path, PathBuf};

use super::error::ProblemError;
use super::maker::TestMaker;
use crate::base::message::{Message, msg};
use crate::base::paths::{has_extension, name_of, sorted_children};
use crate::grading::{Output, PreparedProblem, Test};
use crate::problem::Group;

/// Returns the findings.
pub fn check(maker: &TestMaker, prepared: &PreparedProblem) -> Result<Vec<Message>, ProblemError> {
    let (problem, mut findings) = (maker.problem, Vec::new());
    let files = |folder: &str, extensions: &[&str]| -> Vec<PathBuf> {
        sorted_children(&problem.folder.join(folder))
            .into_iter()
            .filter(|file| has_extension(file, extensions))
            .collect()
    };
    let widest = Group { spec: problem.spec.clone(), ..Group::default() };
    for path in files("invalid_input", &["in", "inp"]) {
        // One that is named after a group need break only that group's rules.
        let is_its_own = |group: &&Group| {
            group.name.as_ref().is_some_and(|name| name_of(&path).starts_with(&format!("{name}-")))
        };
        let group = problem.groups.iter().find(is_its_own).unwrap_or(&widest);
        if !maker.rejects(group, &maker.runner.store.clean_input(&path)?.0)? {
            findings.push(msg!("invalid-input-accepted", path));
        }
    }
    for (folder, is_valid) in [("valid_output", true), ("invalid_output", false)] {
        for path in files(folder, &["out"]) {
            let Some(test) = test_for(maker, prepared, &path)? else {
                findings.push(msg!("output-without-input", path));
                continue;
            };
            let output = maker.runner.store.clean_file(&path)?;
            match maker.checker.check(maker.runner, &test, Output::Blob(&output))?.cause {
                Some(cause) if is_valid => findings.push(msg!("valid-output-rejected", path, cause)),
                None if !is_valid => findings.push(msg!("invalid-output-accepted", path)),
                _ => {}
            }
        }
    }
    Ok(findings)
}

/// The input beside an output, with its own answer or the reference's. Otherwise the test that its name starts with.
fn test_for(
    maker: &TestMaker,
    prepared: &PreparedProblem,
    output: &Path,
) -> Result<Option<Test>, ProblemError> {
    let (store, [input, answer]) =
        (&maker.runner.store, ["in", "ans"].map(|extension| output.with_extension(extension)));
    if !input.exists() {
        let named =
            prepared.tests.iter().filter(|test| name_of(output).starts_with(&format!("{}.", test.name)));
        return Ok(named.max_by_key(|test| test.name.len()).cloned());
    }
    let input = store.clean_input(&input)?.0;
    let answer = if answer.exists() || maker.reference.is_none() {
        store.clean_file(&answer)?
    } else {
        maker.solve(&input)?
    };
    let checking = prepared.tests.last().map(|test| test.checking.clone()).unwrap_or_default();
    Ok(Some(Test { checking, ..Test::new(&name_of(output), input, answer) }))
}
