//! Infers a problem's `input.spec` from its tests, and saves it.

use std::io::Write;
use std::path::PathBuf;

use rayon::prelude::*;

use super::error::ProblemError;
use super::maker::TestMaker;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, fault};
use crate::base::lang::Lang;
use crate::base::message::{Message, msg};
use crate::base::settings_file::SettingsFile;
use crate::base::units::Bytes;
use crate::base::{files, text};
use crate::grading::{Checker, Runner, Task};
use crate::input::{self, Spec};
use crate::problem::{Format, Problem, TestPlan};

/// All inputs are in memory at once, with several times as much for their values.
const MOST_BYTES: Bytes = Bytes::mib(512);

/// A spec that all of a problem's tests meet, and that is as narrow as they are.
pub struct Inferred {
    pub spec: Spec,
    /// Its statements, without a comment.
    pub text: String,
    /// How many tests it was read from.
    pub tests: usize,
}

/// Fails with a finding that says what could not be read.
pub fn spec_of(runner: &Runner, problem: &Problem) -> Result<Inferred, ProblemError> {
    let task = Task::read(problem, &runner.toolchains.languages)?;
    let checker = Checker::new(runner, &task)?;
    let maker = TestMaker::new(runner, problem, &task, &checker)?;
    spec_of_tests(&maker, &problem.tests.iter().collect::<Vec<_>>())
}

/// The same for some of the tests.
pub(super) fn spec_of_tests(maker: &TestMaker, tests: &[&TestPlan]) -> Result<Inferred, ProblemError> {
    if let Some(test) = tests.iter().find(|test| !test.more_inputs.is_empty()) {
        return Err(ProblemError::finding(msg!("infer-several-files", test = test.name)));
    }
    // A generated test is known by its recipe, so that a cached result costs no run of a generator.
    let identity = |test: &&TestPlan| match maker.recipe(&test.input) {
        Some(recipe) => Ok((test.name.clone(), recipe)),
        None => maker.input(&test.input).map(|input| (test.name.clone(), input.digest())),
    };
    let key = Digest::of(&("inferred", tests.par_iter().map(identity).collect::<Result<Vec<_>, _>>()?));
    let text = maker.runner.get_or_run(key, || read(maker, tests))?.map_err(ProblemError::finding)?;
    Ok(Inferred {
        spec: Spec::parse(&maker.problem.folder.join("input.spec"), &text)?,
        text,
        tests: tests.len(),
    })
}

fn read(maker: &TestMaker, tests: &[&TestPlan]) -> Result<Result<String, Message>, ProblemError> {
    let inputs: Vec<_> = tests.par_iter().map(|test| maker.input(&test.input)).collect::<Result<_, _>>()?;
    let size = Bytes(inputs.iter().map(Blob::size).sum());
    if size > MOST_BYTES {
        return Ok(Err(msg!("infer-too-large", size, most = MOST_BYTES)));
    }
    let inputs: Vec<_> = inputs.iter().map(Blob::bytes).collect::<Result<_, _>>()?;
    let mut named: Vec<_> =
        tests.iter().zip(&inputs).map(|(test, input)| (test.name.as_str(), &input[..])).collect();
    // A test that is repeated in several groups would make its words seem to recur.
    let mut seen = std::collections::HashSet::new();
    named.retain(|(_, input)| seen.insert(*input));
    Ok(input::infer(&named))
}

impl Inferred {
    /// The text of the file, after a comment on where it came from.
    pub fn commented(&self, lang: Lang) -> String {
        format!("# {}\n{}", msg!("infer-comment", count = self.tests).in_lang(lang), self.text)
    }

    /// Writes `input.spec`, and returns the files that it wrote or changed.
    pub fn save(&self, problem: &Problem, lang: Lang) -> Result<Vec<PathBuf>> {
        let path = problem.folder.join("input.spec");
        if path.symlink_metadata().is_ok() {
            return Err(fault!("infer-spec-exists", path));
        }
        // The settings go first, so that the spec is never there without them.
        let settings =
            if problem.format == Format::Native { decline_standard_set(problem, lang)? } else { None };
        files::create_new(&path)?.write_all(self.commented(lang).as_bytes())?;
        Ok([path].into_iter().chain(settings).collect())
    }
}

/// In judge's own format a spec and a solution bring the standard set, unless `generate` is written.
fn decline_standard_set(problem: &Problem, lang: Lang) -> Result<Option<PathBuf>> {
    let path = problem.folder.join("problem.toml");
    let mut old = String::new();
    if path.exists() {
        if SettingsFile::read(&path)?.parse::<toml::Table>()?.contains_key("generate") {
            return Ok(None);
        }
        old = text::read_string(&path, Bytes::mib(16), msg!("kind-settings"))?;
    }
    // A key at the top belongs to no table. An editor's `#:schema` line has to stay first.
    let (schema, rest) =
        old.split_at(if old.starts_with("#:") { old.find('\n').map_or(0, |end| end + 1) } else { 0 });
    let comment = msg!("infer-no-standard-set").in_lang(lang);
    let hidden = problem.folder.join(".problem.toml");
    files::write(&hidden, format!("{schema}generate = [] # {comment}\n{rest}"))?;
    files::rename(&hidden, &path)?;
    Ok(Some(path))
}
