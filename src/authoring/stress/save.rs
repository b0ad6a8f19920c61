//! Adds a counterexample to a problem's own tests.

use std::path::{Path, PathBuf};

use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::message::{Message, msg};
use crate::base::paths::{child, name_of};
use crate::base::units::tidy;
use crate::grading::{Checker, PreparedProblem, Runner, Task, Test};
use crate::problem::{Format, Group, Origin, Problem};

/// Saves `test` in `group`, or in the first group whose bounds it meets. Returns its path and that group.
pub fn save_test<'a>(
    runner: &Runner,
    problem: &'a Problem,
    test: &Test,
    group: Option<&str>,
) -> Result<(PathBuf, &'a Group), ProblemError> {
    check_changeable(problem)?;
    for (index, plan) in problem.tests.iter().enumerate() {
        if let (Origin::File(path), Some(group)) = (&plan.input, problem.groups_of(index).next())
            && runner.store.clean_file(path)?.digest() == test.input.digest()
        {
            return Ok((path.clone(), group));
        }
    }
    let task = Task::read(problem, &runner.toolchains.languages)?;
    let checker = Checker::new(runner, &task)?;
    let maker = TestMaker::new(runner, problem, &task, &checker)?;
    let (named, group) = place_test(&maker, test, group, "stress", &[])?;
    Ok((write_test(problem, &named)?, &problem.groups[group]))
}

fn check_changeable(problem: &Problem) -> Result<(), ProblemError> {
    if problem.format == Format::Package
        || problem.tests.iter().any(|own| !own.more_inputs.is_empty() || !own.more_answers.is_empty())
    {
        return Err(ProblemError::finding(msg!("package-not-changed")));
    }
    Ok(())
}

/// `test` under the name that it would be saved by, after the `earlier` new ones, and the index of its group. In judge's
/// own format the name holds `stem`. Nothing is written.
pub fn place_test(
    maker: &TestMaker,
    test: &Test,
    group: Option<&str>,
    stem: &str,
    earlier: &[Test],
) -> Result<(Test, usize), ProblemError> {
    let problem = maker.problem;
    check_changeable(problem)?;
    let is_free = |name: &String| {
        let mut taken =
            problem.tests.iter().map(|own| &*own.name).chain(earlier.iter().map(|own| &*own.name));
        taken.all(|taken| !taken.eq_ignore_ascii_case(name))
    };
    let named = |name: &str| Test { name: name.into(), ..test.clone() };
    if problem.format == Format::Themis {
        // Declared groups list their tests by name, and a test that none of them lists would break the task.
        let [own @ Group { name: None, .. }] = &problem.groups[..] else {
            return Err(ProblemError::finding(msg!("task-has-groups", folder = problem.folder)));
        };
        maker.validate([own].into_iter(), &test.input, &Message::default)?;
        let name = themis_names(problem).find(is_free).expect("the numbers never end");
        return Ok((named(&name), 0));
    }
    let mut groups: Vec<_> = problem.groups.iter().enumerate().collect();
    groups.retain(|(_, own)| group.is_none_or(|name| own.name.as_deref() == Some(name)));
    // A test in a group without points, such as that of the samples, may cost a wrong program nothing.
    groups.sort_by_key(|(_, own)| own.points == 0.0);
    for (index, own) in groups {
        let prefix = own.name.as_ref().map(|name| format!("{name}-")).unwrap_or_default();
        let name = (1..).map(|number| format!("{prefix}{stem}-{number}")).find(is_free).unwrap_or_default();
        // Other groups may claim that name by a pattern, and then their bounds hold too.
        let claiming = problem.groups.iter().filter(|group| group.claims(&name));
        match maker.validate(claiming, &test.input, &Message::default) {
            Err(ProblemError::Findings(_)) => continue,
            checked => checked?,
        };
        return Ok((named(&name), index));
    }
    Err(ProblemError::finding(msg!("fits-no-group", folder = problem.folder)))
}

/// Writes a test that [`place_test`] has named, and returns the path of its input.
pub fn write_test(problem: &Problem, test: &Test) -> Result<PathBuf> {
    let saved = test.without_added_newlines()?;
    if problem.format == Format::Themis {
        return write_themis_test(problem, &saved);
    }
    let folder = problem.folder.join("tests");
    files::create_dir_all(&folder)?;
    // A reference writes answers for inputs that end in a newline, and may be right only without it.
    let needs_answer = problem.reference.is_none() || !test.added_newlines.is_empty();
    let answer = needs_answer.then_some(("ans", &saved.answer));
    for (extension, contents) in answer.into_iter().chain([("in", &saved.input)]) {
        contents.copy_to(&files::create_new(folder.join(format!("{}.{extension}", test.name)))?)?;
    }
    Ok(folder.join(format!("{}.in", test.name)))
}

/// The problem as it is scored once the tests that [`place_test`] has named are saved. They come last.
pub fn with_tests(problem: &Problem, prepared: &PreparedProblem, added: &[Test]) -> PreparedProblem {
    let (mut tests, mut groups) = (prepared.tests.clone(), prepared.groups.clone());
    for test in added {
        groups
            .iter_mut()
            .filter(|group| group.claims(&test.name))
            .for_each(|group| group.tests.push(tests.len()));
        tests.push(test.clone());
    }
    if let Some(points) = problem.new_test_points {
        // Generated tests bring no points of their own, and take a share of every other test's.
        let generated = problem.tests.iter().filter(|plan| !matches!(plan.input, Origin::File(_))).count();
        let weight = points * (tests.len() - generated) as f64 / tests.len() as f64;
        let (before, count) = (groups[0].points, added.len() as f64);
        groups[0].points = tidy(before + points * count);
        let (old, new) = tests.split_at_mut(prepared.tests.len());
        new.iter_mut().for_each(|test| test.weight = weight);
        if before > 0.0 {
            old.iter_mut().for_each(|test| test.weight *= (groups[0].points - weight * count) / before);
        }
    }
    PreparedProblem::new(prepared.title.clone(), prepared.task.clone(), tests, groups)
}

/// The name, the input and the answer of a Themis task's last test folder.
fn last_themis_test(problem: &Problem) -> (&str, &Path, &Path) {
    let mut given = problem.tests.iter().filter_map(|own| match (&own.input, &own.answer) {
        (Origin::File(input), Some(answer)) => Some((own.name.as_str(), input.as_path(), answer.as_path())),
        _ => None,
    });
    given.next_back().expect("a Themis task has a test")
}

/// The unused names that follow that of the last test.
fn themis_names(problem: &Problem) -> impl Iterator<Item = String> {
    let (last, ..) = last_themis_test(problem);
    let stem = last.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (width, number) = (last.len() - stem.len(), last[stem.len()..].parse::<u32>().map_or(1, u64::from));
    let names = (number + 1..).map(move |number| format!("{stem}{number:0width$}"));
    names.filter(|name| child(&problem.folder, name).is_none())
}

/// Adds a folder that is laid out as the task's last test is, which is how Themis itself finds tests.
fn write_themis_test(problem: &Problem, test: &Test) -> Result<PathBuf> {
    let (_, input, answer) = last_themis_test(problem);
    // A folder with only one of its files would break the task, so it is filled under a hidden name.
    let (hidden, folder) = (problem.folder.join(format!(".{}", test.name)), problem.folder.join(&*test.name));
    files::create_dir_all(&hidden)?;
    for (like, contents) in [(input, &test.input), (answer, &test.answer)] {
        contents.copy_to(&files::create(hidden.join(name_of(like)))?)?;
    }
    files::rename(&hidden, &folder)?;
    Ok(folder.join(name_of(input)))
}
