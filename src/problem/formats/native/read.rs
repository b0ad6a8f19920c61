//! Puts a problem in judge's own format together.

use std::path::{Path, PathBuf};

use super::groups;
use super::reader::Reader;
use crate::base::fault::Result;
use crate::base::message::{ToMessage, msg};
use crate::base::paths::name_of;
use crate::base::units::{Bytes, Millis};
use crate::compare::Rule;
use crate::problem::checker::{CheckerKind, Protocol};
use crate::problem::formats::shared::{included, unsupported};
use crate::problem::model::Problem;
use crate::problem::plan::TestPlan;
use crate::toolchain::Languages;

/// The limits of a problem that sets none.
pub struct Defaults {
    pub time: Millis,
    pub memory: Bytes,
    pub output: Option<Bytes>,
}

pub fn read(folder: &Path, cases: PathBuf, defaults: &Defaults, languages: &Languages) -> Result<Problem> {
    let reader = Reader::open(folder, languages)?;
    let Reader { settings, file, .. } = &reader;

    let io = reader.io()?;
    let checker =
        reader.checker(&settings.checker, "checker")?.unwrap_or(CheckerKind::Builtin(Rule::default()));
    let interactor = match reader.checker(&settings.interactor, "interactor")? {
        Some(CheckerKind::Program(interactor))
            if matches!(interactor.protocol, Protocol::Cms) || !io.online_judge =>
        {
            return Err(unsupported(&folder.join("problem.toml"), msg!("problem-feature-interactor")));
        }
        Some(CheckerKind::Program(interactor)) => Some(interactor),
        _ => None,
    };
    let solutions = reader.solutions()?;
    let has_solution = settings.reference.is_some() || solutions.iter().any(|solution| solution.accepted);
    let mut tests = reader.tests(has_solution)?;
    let reference = if interactor.is_some() { None } else { reader.reference(&solutions, &tests)? };
    match &settings.samples {
        None => tests.iter_mut().for_each(|test| test.sample = test.name.starts_with("sample")),
        Some(patterns) => {
            for pattern in patterns {
                for test in groups::matching(file, pattern, &tests)? {
                    tests[test].sample = true;
                }
            }
        }
    }
    // A submission's verdict is that of its first failure, so easy tests go first: group by group, samples first.
    let first_group = |test: &TestPlan| settings.groups.iter().position(|group| group.claims(&test.name));
    tests.sort_by_cached_key(|test| (first_group(test), !test.sample));
    let validator = match &settings.validator {
        Some(name) => Some(reader.program(name.get_ref(), name.span())?),
        None => reader.program_called("validator")?,
    };

    Ok(Problem {
        title: settings.title.clone().unwrap_or_else(|| name_of(folder).as_str().into()),
        time: settings.time.map_or(defaults.time, |time| time.0),
        memory: settings.memory.map_or(defaults.memory, |memory| memory.0),
        output: settings.output_limit.map(|output| output.0).or(defaults.output),
        groups: reader.groups(&tests)?,
        spec: reader.spec.clone(),
        warnings: reader.spec.iter().flat_map(|spec| spec.doubts()).map(|doubt| doubt.to_message()).collect(),
        validators: validator.into_iter().collect(),
        output_only: settings.output_only,
        included: included(folder)?,
        io,
        checker,
        interactor,
        reference,
        tests,
        solutions,
        ..Problem::empty(folder, cases)
    })
}
