//! Puts a problem in judge's own format together.

use std::path::{Path, PathBuf};

use super::reader::Reader;
use super::samples::is_sample_by_name;
use crate::base::fault::Result;
use crate::base::message::ToMessage;
use crate::base::paths::name_of;
use crate::base::units::{Bytes, Millis};
use crate::compare::Rule;
use crate::problem::checker::CheckerKind;
use crate::problem::formats::pairs;
use crate::problem::formats::shared::included;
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
    let settings = &reader.settings;

    let io = reader.io()?;
    let checker =
        reader.checker(&settings.checker, "checker")?.unwrap_or(CheckerKind::Builtin(Rule::default()));
    let interactor = reader.interactor(&io)?;
    let solutions = reader.solutions()?;
    let has_solution = settings.reference.is_some() || solutions.iter().any(|solution| solution.accepted);
    let mut tests = reader.tests(has_solution)?;
    let reference = if interactor.is_some() { None } else { reader.reference(&solutions, &tests)? };
    tests.iter_mut().for_each(|test| test.sample = is_sample_by_name(test));
    reader.mark_samples(&mut tests)?;
    // A submission's verdict is that of its first failure, so easy tests go first: group by group, samples first.
    let first_group = |test: &TestPlan| settings.groups.iter().position(|group| group.claims(&test.name));
    tests.sort_by_cached_key(|test| (first_group(test), !test.sample));
    let validator = match &settings.validator {
        Some(name) => Some(reader.program(name.get_ref(), name.span())?),
        None => reader.program_called("validator")?,
    };
    let doubts = reader.spec.iter().flat_map(|spec| spec.doubts()).map(|doubt| doubt.to_message());

    let mut problem = Problem {
        title: settings.title.clone().unwrap_or_else(|| name_of(folder).as_str().into()),
        time: settings.time.map_or(defaults.time, |time| time.0),
        memory: settings.memory.map_or(defaults.memory, |memory| memory.0),
        output: settings.output_limit.map(|output| output.0).or(defaults.output),
        groups: reader.groups_with_samples(&tests)?,
        spec: reader.spec.clone(),
        warnings: doubts.chain(pairs::lone_answers(folder)?).collect(),
        validators: validator.into_iter().collect(),
        output_only: settings.output_only.unwrap_or_default(),
        included: included(folder)?,
        io,
        checker,
        interactor,
        reference,
        tests,
        solutions,
        ..Problem::empty(folder, cases)
    };
    reader.declare_verdicts(&mut problem)?;
    Ok(problem)
}
