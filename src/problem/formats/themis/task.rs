//! Puts a Themis task together from its folders and its settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::settings::{Element, OWN_FILE, is_listed, with_settings};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::paths::{children, has_extension, is_called, name_of};
use crate::base::units::{Bytes, Millis};
use crate::compare::{Layout, Rule};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::formats::pairs;
use crate::problem::formats::shared::is_plain_name;
use crate::problem::model::{Format, Io, Problem};
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};
use crate::toolchain::Languages;

/// Each name of the input is another copy of it in every run.
const MOST_NAMES: usize = 4;

pub fn is_task(folder: &Path) -> bool {
    children(folder).any(|child| is_called(&child, OWN_FILE) || looks_like_test(folder, &child))
        || is_listed(folder)
}

/// Whether a task has a folder for some test.
pub fn has_tests(folder: &Path) -> bool {
    let lists_one =
        |task: Element, _| Ok(children(folder).any(|child| task.children().any(|test| test.is_for(&child))));
    children(folder).any(|child| looks_like_test(folder, &child))
        || with_settings(folder, lists_one).unwrap_or(false)
}

fn looks_like_test(task: &Path, inner: &Path) -> bool {
    let input = format!("{}.inp", name_of(task));
    let numbered = name_of(inner)
        .to_lowercase()
        .strip_prefix("test")
        .is_some_and(|rest| rest.trim().parse::<u32>().is_ok());
    !is_called(inner, "tests")
        && children(inner).any(|file| is_called(&file, &input) || numbered && has_extension(&file, &["inp"]))
}

/// With `has_checker`, a `problem.toml` replaces the task's evaluator, which then need not be one that runs here.
pub fn read(folder: &Path, cases: PathBuf, languages: &Languages, has_checker: bool) -> Result<Problem> {
    with_settings(folder, |task, warnings| read_task(folder, cases, languages, has_checker, task, warnings))
}

fn read_task(
    folder: &Path,
    cases: PathBuf,
    languages: &Languages,
    has_checker: bool,
    task: Element,
    mut warnings: Vec<Message>,
) -> Result<Problem> {
    let (id, mut entries) = (name_of(folder), children(folder).collect::<Vec<_>>());
    entries
        .sort_by(|a, b| alphanumeric_sort::compare_str(name_of(a).to_lowercase(), name_of(b).to_lowercase()));
    let (inputs, outputs) =
        (task.names("InputFile", format!("{id}.INP"))?, task.names("OutputFile", format!("{id}.OUT"))?);
    let (mark, time, memory) = task.figures()?;
    let listed: Vec<_> = task.children().collect();
    let (mut tests, mut input_files, mut answer_files) = (Vec::new(), Vec::new(), Vec::new());
    for test in entries.iter().filter(|entry| entry.is_dir()) {
        let own = listed.iter().find(|element| element.is_for(test));
        if own.is_none() && test.ends_with("solutions") {
            continue;
        }
        let files = pairs::files_in(test, 0)?;
        if own.is_none() && inputs.iter().chain(&outputs).all(|name| file_in(test, &files, name).is_err()) {
            warnings.push(msg!("themis-not-a-test", folder = test));
            continue;
        }
        let found = |names: &[String]| {
            names
                .iter()
                .map(|name| Ok((name.clone(), file_in(test, &files, name)?)))
                .collect::<Result<Vec<_>>>()
        };
        let (mut more_inputs, mut more_answers) = (found(&inputs)?, found(&outputs)?);
        let (input, answer) = (more_inputs.remove(0).1, more_answers.remove(0).1);
        input_files.push(name_of(&input));
        answer_files.push(name_of(&answer));
        let (weight, time, memory) = own.map(|own| own.figures()).transpose()?.unwrap_or_default();
        tests.push(TestPlan {
            answer: Some(answer),
            weight: weight.or(mark).unwrap_or(1.0),
            time,
            memory,
            more_inputs,
            more_answers,
            ..TestPlan::new(name_of(test), Origin::File(input))
        });
    }
    let absent =
        listed.iter().filter(|test| !entries.iter().any(|entry| entry.is_dir() && test.is_for(entry)));
    let absent = absent.filter_map(|test| test.text("Name"));
    warnings.extend(absent.map(|name| msg!("themis-test-without-folder", path = task.path, folder, name)));
    if tests.is_empty() {
        return Err(fault!("themis-no-tests", folder, input = inputs[0], output = outputs[0]));
    }

    let checkers: Vec<_> = entries
        .iter()
        .filter(|entry| entry.file_stem().is_some_and(|stem| is_called(stem.as_ref(), &format!("Check{id}"))))
        .collect();
    let checker = if has_checker {
        CheckerKind::Builtin(Rule::default())
    } else {
        checker(folder, task, &checkers, languages, [&inputs[0], &outputs[0]])?
    };
    if let Some(unused) = checkers.first().filter(|_| !task.exists() && !has_checker) {
        warnings.push(msg!("themis-checker-unused", path = unused));
    }
    let points = crate::base::units::tidy(tests.iter().map(|test| test.weight).sum());
    Ok(Problem {
        io: Io {
            input: (!task.switch("UseStdIn")?).then(|| every_name(&inputs, &input_files)),
            output: (!task.switch("UseStdOut")?).then(|| every_name(&outputs, &answer_files)),
            ..Io::default()
        },
        groups: vec![Group {
            points,
            rule: Scoring::Sum,
            tests: (0..tests.len()).collect(),
            ..Group::default()
        }],
        time: time.unwrap_or(Millis::seconds(1)),
        memory: memory.unwrap_or(Bytes::mib(1024)),
        tests,
        checker,
        warnings,
        format: Format::Themis,
        new_test_points: Some(mark.unwrap_or(1.0)),
        ..Problem::empty(folder, cases)
    })
}

/// The first of the `declared` names, and what the tests call that file instead. Students may have been told either.
fn every_name(declared: &[String], in_tests: &[String]) -> String {
    let mut others = BTreeMap::<_, Vec<_>>::new();
    let is_other =
        |name: &&String| is_plain_name(name) && !declared.iter().any(|own| is_called(own.as_ref(), name));
    for name in in_tests.iter().filter(is_other) {
        others.entry(name.to_lowercase()).or_default().push(name);
    }
    // Where each test has a name of its own, such as 1.INP, no program was meant to open it.
    let shared = others.values().filter(|uses| uses.len() > 1 || others.len() == 1).map(|uses| uses[0]);
    Io::any_of(&declared[..1].iter().chain(shared).take(MOST_NAMES).cloned().collect::<Vec<_>>())
}

/// The file with this name in any case or, failing that, the only one with its extension.
fn file_in(test: &Path, files: &[PathBuf], name: &str) -> Result<PathBuf> {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    let named: Vec<_> = files.iter().filter(|file| is_called(file, name)).collect();
    let alike: Vec<_> = files.iter().filter(|file| has_extension(file, extension.as_slice())).collect();
    match (&named[..], &alike[..]) {
        ([only], _) | ([], [only]) => Ok((*only).clone()),
        ([], _) => Err(fault!("themis-file-missing", test, name)),
        _ => Err(fault!("themis-file-twice", test, name)),
    }
}

fn checker(
    folder: &Path,
    task: Element,
    checkers: &[&PathBuf],
    languages: &Languages,
    [input, output]: [&String; 2],
) -> Result<CheckerKind> {
    let evaluator = task.text("EvaluatorName").unwrap_or("C1");
    let words =
        |layout, ignore_case| Ok(CheckerKind::Builtin(Rule { layout, ignore_case, ..Rule::default() }));
    match evaluator
        .to_uppercase()
        .split_at_checked(2)
        .filter(|(_, rest)| !rest.starts_with(char::is_numeric))
        .map(|(code, _)| code)
    {
        Some("C1") => words(Layout::Lines, true),
        Some("C2") => words(Layout::Lines, false),
        Some("C3") => words(Layout::Tokens, true),
        Some("C4") => words(Layout::Tokens, false),
        // The same program ends its lines with CRLF on Windows, so only that may differ.
        Some("C5") => Ok(CheckerKind::Builtin(Rule { exact_spacing: true, ..Rule::default() })),
        Some("C7") => match checkers.iter().filter(|file| languages.knows(file)).collect::<Vec<_>>()[..] {
            [source] => {
                let protocol = Protocol::Themis { input: input.clone(), output: output.clone() };
                Ok(CheckerKind::Program(CheckerProgram {
                    path: (*source).clone(),
                    protocol,
                    arguments: Vec::new(),
                    time: None,
                }))
            }
            _ => Err(fault!("themis-external-checker", folder, id = name_of(folder))),
        },
        _ => Err(task.mistake(msg!("themis-evaluator", evaluator))),
    }
}
