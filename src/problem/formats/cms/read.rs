//! Reads a CMS task.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::paths::{has_extension, name_of, sorted_children};
use crate::base::text;
use crate::base::units::{Bytes, Millis, tidy};
use crate::base::verdict::Verdict;
use crate::compare::{Layout, Rule};
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::formats::shared::{is_plain_name, unsupported};
use crate::problem::formats::yaml::Yaml;
use crate::problem::model::{Format, Io, Problem};
use crate::problem::plan::{Group, Origin, Scoring, TestPlan};
use crate::problem::solution::{Expected, Solution};
use crate::toolchain::Languages;

pub const SETTINGS: &str = "task.yaml";
/// CMS names no greater number of tests in practice, and each is a plan in memory.
const MOST_TESTS: f64 = 100_000.0;

/// The points of each subtask with its number of tests.
type Subtasks = Vec<(f64, usize)>;

/// With `has_checker`, a `problem.toml` replaces the task's checker, which then need not be one that runs here.
pub fn read(folder: &Path, cases: PathBuf, languages: &Languages, has_checker: bool) -> Result<Problem> {
    let task = Yaml::read(&folder.join(SETTINGS))?;
    if task.has("output_only", "true") || task.has("output_only", "True") {
        return Err(task.unsupported("`output_only`"));
    }
    task.refuse(&[
        "task_type",
        "task_type_parameters",
        "num_processes",
        "output_only_testcases",
        "output_optional_testcases",
    ])?;
    if let Some(manager) = programs(folder, &["manager"]).first() {
        return Err(unsupported(manager, msg!("cms-feature-communication")));
    }
    let either = |keys: [&str; 2]| -> Result<f64> {
        task.number(keys[0])?
            .or(task.number(keys[1])?)
            .ok_or_else(|| task.mistake(msg!("cms-lacks", key = keys[0])))
    };
    let mut problem = Problem {
        time: Millis::seconds(1).times(either(["time_limit", "timeout"])?),
        memory: Bytes::mib(either(["memory_limit", "memlimit"])? as u64),
        io: Io {
            input: file_name(&task, "infile", "input.txt")?,
            output: file_name(&task, "outfile", "output.txt")?,
            ..Io::default()
        },
        format: Format::Package,
        trusts_given_tests: true,
        ..Problem::empty(folder, cases)
    };
    problem.title =
        task.get("title").or(task.get("nome")).and_then(Value::as_str).map_or(problem.title, Into::into);
    if !has_checker {
        problem.checker = checker(folder, languages)?;
    }
    add_tests(&task, &mut problem)?;
    add_programs(&mut problem, languages)?;
    Ok(problem)
}

/// An empty name stands for the stream.
fn file_name(task: &Yaml, key: &str, default: &str) -> Result<Option<String>> {
    let name = task.value.get(key).map_or(default, |name| name.as_str().unwrap_or_default());
    match name {
        "" => Ok(None),
        _ if is_plain_name(name) => Ok(Some(name.into())),
        _ => Err(task.unsupported(format!("`{key}: {name}`"))),
    }
}

/// The files with these stems, compiled or not, in the folders that hold checkers.
fn programs(folder: &Path, stems: &[&str]) -> Vec<PathBuf> {
    let files = ["check", "cor"].into_iter().flat_map(|inner| sorted_children(&folder.join(inner)));
    files.filter(|file| file.file_stem().is_some_and(|stem| stems.iter().any(|own| stem == *own))).collect()
}

fn checker(folder: &Path, languages: &Languages) -> Result<CheckerKind> {
    let found = programs(folder, &["checker", "correttore"]);
    match (found.iter().find(|file| languages.knows(file)), found.first()) {
        (Some(path), _) => Ok(CheckerKind::Program(CheckerProgram {
            path: path.clone(),
            protocol: Protocol::Cms,
            arguments: Vec::new(),
            time: None,
        })),
        (None, Some(compiled)) => Err(unsupported(compiled, msg!("cms-feature-compiled-checker"))),
        (None, None) => Ok(CheckerKind::Builtin(Rule { layout: Layout::Lines, ..Rule::default() })),
    }
}

/// `public_testcases` are not samples: CMS tells their verdicts, and never shows their data.
fn add_tests(task: &Yaml, problem: &mut Problem) -> Result<()> {
    let (declared, generated) = (
        task.number("n_input")?.map(|count| count.min(MOST_TESTS) as usize),
        subtasks_of_gen(&problem.folder)?,
    );
    let mut total = task.number("total_value")?.unwrap_or(100.0);
    let (subtasks, count) = match (task.get("score_type").and_then(Value::as_str), generated) {
        (Some("GroupMin"), _) => (listed_subtasks(task)?, None),
        (Some("Sum"), _) => {
            total = tidy(task.number("score_type_parameters")?.unwrap_or(1.0) * declared.unwrap_or(0) as f64);
            (Vec::new(), declared)
        }
        (Some(other), _) => return Err(task.unsupported(format!("`score_type: {other}`"))),
        (None, Some((subtasks, count))) => (subtasks, Some(count)),
        (None, None) => (Vec::new(), declared),
    };
    let count = count.unwrap_or(subtasks.iter().map(|(_, count)| count).sum());
    if count == 0 || declared.is_some_and(|declared| declared != count) {
        return Err(task.mistake(msg!("cms-wrong-count", count)));
    }
    let file = |kind: &str, test: usize| problem.folder.join(format!("{kind}/{kind}{test}.txt"));
    let plan = |test| TestPlan {
        answer: Some(file("output", test)),
        ..TestPlan::new(format!("{test:03}"), Origin::File(file("input", test)))
    };
    problem.tests = (0..count).map(plan).collect();
    let mut tests = 0..count;
    for (number, (points, count)) in (1..).zip(subtasks).filter(|(_, (_, count))| *count > 0) {
        let (name, tests) = (Some(format!("subtask-{number}")), tests.by_ref().take(count).collect());
        problem.groups.push(Group { name, points, rule: Scoring::Min, tests, ..Group::default() });
    }
    if problem.groups.is_empty() {
        problem.groups.push(Group {
            points: total,
            rule: Scoring::Sum,
            tests: tests.collect(),
            ..Group::default()
        });
    }
    Ok(())
}

fn listed_subtasks(task: &Yaml) -> Result<Subtasks> {
    let subtask = |listed: Yaml| match (listed.number("0"), listed.get("1").and_then(Value::as_u64)) {
        (Ok(Some(points)), Some(count @ ..100_000)) => Ok((points, count as usize)),
        _ => Err(task.unsupported(msg!("cms-feature-subtask", listed = listed.value.to_string()))),
    };
    task.items("score_type_parameters").map(subtask).collect()
}

/// The subtasks of `gen/GEN` and its number of tests, if there is that file.
fn subtasks_of_gen(folder: &Path) -> Result<Option<(Subtasks, usize)>> {
    let (path, mut subtasks, mut total) = (folder.join("gen/GEN"), Subtasks::new(), 0);
    if !path.exists() {
        return Ok(None);
    }
    for (line, text) in
        (1usize..).zip(text::read_string(&path, Bytes::mib(4), msg!("kind-settings"))?.lines())
    {
        let (test, comment) =
            text.split_once('#').map_or((text.trim(), ""), |(test, comment)| (test.trim(), comment.trim()));
        if let Some(points) = comment.strip_prefix("ST:") {
            // CMS refuses tests before the first subtask.
            let points = points.trim().parse::<u32>().ok().filter(|_| total == 0 || !subtasks.is_empty());
            subtasks.push((points.ok_or_else(|| msg!("cms-bad-subtask", path, line))?.into(), 0));
        } else if !test.is_empty() || comment.starts_with("COPY:") {
            total += 1;
            subtasks.last_mut().into_iter().for_each(|(_, count)| *count += 1);
        }
    }
    Ok(Some((subtasks, total)))
}

/// The graders, and the solutions that the format takes for the right ones.
fn add_programs(problem: &mut Problem, languages: &Languages) -> Result<()> {
    let (files, mut included) = (sorted_children(&problem.folder.join("sol")), BTreeMap::new());
    for (file, language) in
        files.iter().filter_map(|file| Some((file, &languages.0[languages.index_for(file)?])))
    {
        match file.file_stem().and_then(|stem| stem.to_str()) {
            Some("grader") if ["c", "cpp"].contains(&language.id.as_str()) => {
                let headers = files.iter().filter(|file| has_extension(file, &["h"]));
                included.insert(language.id.clone(), [file].into_iter().chain(headers).cloned().collect());
            }
            Some("grader") => return Err(unsupported(file, msg!("cms-feature-grader"))),
            Some("solution" | "soluzione") => {
                problem.solutions.push(Solution::new(
                    file.clone(),
                    name_of(file),
                    Expected::Verdict(&[Verdict::Ac]),
                ));
            }
            _ => {}
        }
    }
    problem.included = included;
    Ok(())
}
