//! Adds a counterexample to a problem's own tests.

use std::path::PathBuf;

use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::base::paths::{child, name_of};
use crate::grading::{Checker, Runner, Task, Test};
use crate::problem::{Format, Group, Origin, Problem};

/// Saves `test` in `group`, or in the first group whose bounds it meets. Returns its path and that group.
pub fn save_test<'a>(
    runner: &Runner,
    problem: &'a Problem,
    test: &Test,
    group: Option<&str>,
) -> Result<(PathBuf, &'a Group), ProblemError> {
    if problem.format == Format::Package
        || problem.tests.iter().any(|own| !own.more_inputs.is_empty() || !own.more_answers.is_empty())
    {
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
    let saved = test.without_added_newlines()?;
    if problem.format == Format::Themis {
        // Declared groups list their tests by name, and a test that none of them lists would break the task.
        let [own @ Group { name: None, .. }] = &problem.groups[..] else {
            return Err(ProblemError::finding(msg!("task-has-groups", folder = problem.folder)));
        };
        maker.validate([own].into_iter(), &test.input, &Message::default)?;
        return Ok((save_themis_test(problem, &saved)?, own));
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
        for (extension, contents) in answer.into_iter().chain([("in", &saved.input)]) {
            contents.copy_to(&files::create_new(folder.join(format!("{name}.{extension}")))?)?;
        }
        return Ok((folder.join(format!("{name}.in")), own));
    }
    Err(ProblemError::finding(msg!("fits-no-group", folder = problem.folder)))
}

/// Adds a folder that is named and laid out as the task's last test is, which is how Themis itself finds tests.
fn save_themis_test(problem: &Problem, test: &Test) -> Result<PathBuf> {
    let mut given = problem.tests.iter().filter_map(|own| match (&own.input, &own.answer) {
        (Origin::File(input), Some(answer)) => Some((&own.name, input, answer)),
        _ => None,
    });
    let (last, input, answer) = given.next_back().expect("a Themis task has a test");
    let stem = last.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (width, number) = (last.len() - stem.len(), last[stem.len()..].parse::<u32>().map_or(1, u64::from));
    let mut names = (number + 1..).map(|number| format!("{stem}{number:0width$}"));
    let name = names.find(|name| child(&problem.folder, name).is_none()).expect("the numbers never end");

    // A folder with only one of its files would break the task, so it is filled under a hidden name.
    let (hidden, folder) = (problem.folder.join(format!(".{name}")), problem.folder.join(&name));
    files::create_dir_all(&hidden)?;
    for (like, contents) in [(input, &test.input), (answer, &test.answer)] {
        contents.copy_to(&files::create(hidden.join(name_of(like)))?)?;
    }
    files::rename(&hidden, &folder)?;
    Ok(folder.join(name_of(input)))
}
