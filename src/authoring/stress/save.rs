//! Adds a counterexample to a problem's own tests.

use std::path::PathBuf;

use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::grading::{Checker, Runner, Task, Test};
use crate::problem::{Group, Origin, Problem};

/// Saves `test` in `group`, or in the first group whose bounds it meets. Returns its path and that group.
pub fn save_test<'a>(
    runner: &Runner,
    problem: &'a Problem,
    test: &Test,
    group: Option<&str>,
) -> Result<(PathBuf, &'a Group), ProblemError> {
    if problem.is_package {
        return Err(ProblemError::finding(msg!("package-not-changed")));
    }
    let task = Task::read(problem, &runner.toolchains.languages)?;
    let checker = Checker::new(runner, &task, 1)?;
    let maker = TestMaker::new(runner, problem, &task, &checker, 1)?;
    for (index, plan) in problem.tests.iter().enumerate() {
        if let (Origin::File(path), Some(group)) = (&plan.input, problem.groups_of(index).next())
            && runner.store.clean_file(path)?.digest() == test.input.digest()
        {
            return Ok((path.clone(), group));
        }
    }
    for own in problem.groups.iter().filter(|own| group.is_none_or(|name| own.name.as_deref() == Some(name)))
    {
        let prefix = own.name.as_ref().map(|name| format!("{name}-")).unwrap_or_default();
        let mut names = (1..).map(|number| format!("{prefix}stress-{number}"));
        let name = names
            .find(|name| problem.tests.iter().all(|test| !test.name.eq_ignore_ascii_case(name)))
            .unwrap_or_default();
        // Other groups may claim that name by a pattern, and then their bounds hold too.
        match maker.validate(
            problem.groups.iter().filter(|group| group.claims(&name)),
            &test.input,
            &Message::default,
        ) {
            Err(ProblemError::Findings(_)) => continue,
            checked => checked?,
        };
        let folder = problem.folder.join("tests");
        files::create_dir_all(&folder)?;
        let answer = problem.reference.is_none().then_some(("ans", &test.answer));
        for (extension, contents) in answer.into_iter().chain([("in", &test.input)]) {
            contents.copy_to(&files::create_new(folder.join(format!("{name}.{extension}")))?)?;
        }
        return Ok((folder.join(format!("{name}.in")), own));
    }
    Err(ProblemError::finding(msg!("fits-no-group", folder = problem.folder)))
}
