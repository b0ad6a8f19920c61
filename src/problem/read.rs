//! Reads a problem's folder into the model.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::settings::{CheckerChoice, CheckerSettings, IoMode, Settings, words};
use super::{
    Checker, CheckerProgram, Expected, Io, Problem, Protocol, Solution, TestPlan, groups, icpc, included,
    is_plain_name, pairs, polygon, themis, unsupported,
};
use crate::base::fault::{Result, english_fault};
use crate::base::message::ToMessage;
use crate::base::paths::shown;
use crate::base::paths::{name_of, sorted_children};
use crate::base::settings_file::SettingsFile;
use crate::base::spelling::did_you_mean;
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict;
use crate::compare::{Rule, builtin_checker};
use crate::input::Spec;
use crate::toolchain::Languages;

const SOLUTION_FOLDERS: [(&str, Expected); 6] = [
    ("accepted", Expected::Verdict(&[Verdict::Ac])),
    ("partially_accepted", Expected::PartialScore),
    ("wrong_answer", Expected::Verdict(&[Verdict::Wa, Verdict::NoOutput])),
    ("time_limit_exceeded", Expected::Verdict(&[Verdict::Tle])),
    ("memory_limit_exceeded", Expected::Verdict(&[Verdict::Mle])),
    ("run_time_error", Expected::Verdict(&[Verdict::Re, Verdict::Mle])),
];

/// The limits of a problem that sets none.
pub struct Defaults {
    pub time: Millis,
    pub memory: Bytes,
    pub output: Option<Bytes>,
}

pub struct Reader<'a> {
    pub folder: &'a Path,
    pub top_level: Vec<PathBuf>,
    pub file: SettingsFile,
    pub settings: Settings,
    pub spec: Option<Arc<Spec>>,
    languages: &'a Languages,
}

pub fn read(folder: &Path, cases: PathBuf, defaults: &Defaults, languages: &Languages) -> Result<Problem> {
    // A Themis task may have a stray sample beside its tests, so only a settings file makes a folder ours.
    match ["problem.toml", "problem.yaml", "problem.xml"].map(|name| folder.join(name).exists()) {
        [false, true, _] => return icpc::read(folder, cases, languages),
        [false, _, true] => return polygon::read(folder, cases, languages),
        [false, ..] if themis::is_task(folder) => return themis::read(folder, cases, languages),
        _ => {}
    }
    let top_level = pairs::files_in(folder, 0)?;
    let path = folder.join("problem.toml");
    let file =
        if path.exists() { SettingsFile::read(&path)? } else { SettingsFile::new(&path, String::new()) };
    let spec = Some(folder.join("input.spec"))
        .filter(|path| path.exists())
        .map(|path| Spec::read(&path).map(Arc::new))
        .transpose()?;
    let reader = Reader { folder, top_level, spec, settings: file.parse()?, file, languages };
    let Reader { settings, file, .. } = &reader;

    let (io, checker) = (
        reader.io()?,
        reader.checker(&settings.checker, "checker")?.unwrap_or(Checker::Builtin(Rule::default())),
    );
    let interactor = match reader.checker(&settings.interactor, "interactor")? {
        Some(Checker::Program(interactor))
            if matches!(interactor.protocol, Protocol::Cms) || !io.online_judge =>
        {
            return Err(unsupported(&path, "an interactor with named files, or in the CMS protocol,"));
        }
        Some(Checker::Program(interactor)) => Some(interactor),
        _ => None,
    };
    let solutions = reader.solutions()?;
    let solved = settings.reference.is_some() || solutions.iter().any(|solution| solution.accepted);
    let mut tests = reader.tests(solved)?;
    let reference = if interactor.is_some() { None } else { reader.reference(&solutions, &tests)? };
    match &settings.samples {
        None => tests.iter_mut().for_each(|test| test.sample = test.name.starts_with("sample")),
        Some(patterns) => {
            for pattern in patterns {
                groups::matching(file, pattern, &tests)?
                    .into_iter()
                    .for_each(|test| tests[test].sample = true);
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

impl Reader<'_> {
    fn io(&self) -> Result<Io> {
        let name =
            |name: &Option<Spanned<String>>| name.as_ref().map(|name| self.plain_name(name)).transpose();
        let (input, output) = (name(&self.settings.input)?, name(&self.settings.output)?);
        if let (Some(input), Some(output)) = (&input, &self.settings.output)
            && input.to_lowercase() == output.get_ref().to_lowercase()
        {
            return Err(self
                .file
                .fault(output.span(), "the output file needs another name than the input file"));
        }
        let named = input.is_some() || output.is_some();
        match self.settings.io.as_ref().map(|mode| (mode.get_ref().0, mode.span())) {
            Some((IoMode::Stdio, _)) => Ok(Io { online_judge: true, ..Io::default() }),
            Some((_, span)) if !named => {
                Err(self.file.fault(span, "name the files with `input` and `output`"))
            }
            mode => Ok(Io {
                input,
                output,
                online_judge: !named,
                either: matches!(mode, Some((IoMode::Either, _))),
            }),
        }
    }

    pub fn plain_name(&self, name: &Spanned<String>) -> Result<String> {
        let text = name.get_ref();
        if !is_plain_name(text) {
            return Err(self
                .file
                .fault(name.span(), "use a plain name: no leading dot, and none of / \\ * ?"));
        }
        Ok(text.clone())
    }

    /// The checker or the interactor, if the problem names one or has a program called after that role.
    fn checker(&self, choice: &Option<Spanned<CheckerChoice>>, role: &str) -> Result<Option<Checker>> {
        let Some(choice) = choice else {
            let program = |path| {
                Checker::Program(CheckerProgram {
                    path,
                    protocol: Protocol::Kattis,
                    arguments: Vec::new(),
                    time: None,
                })
            };
            return Ok(self.program_called(role)?.map(program));
        };
        let named = |name: &String| match name.contains('.') {
            true => CheckerSettings { program: Some(name.clone()), ..Default::default() },
            false => CheckerSettings { kind: Some(name.clone()), ..Default::default() },
        };
        let table = match choice.get_ref() {
            CheckerChoice::Named(name) => &named(name),
            CheckerChoice::Table(table) => table,
        };
        let options = Rule {
            ignore_case: table.ignore_case,
            exact_spacing: table.exact_spacing,
            absolute: table.absolute.or(table.tolerance),
            relative: table.relative.or(table.tolerance),
            ..Rule::default()
        };
        let mistake = |message: &str| self.file.fault(choice.span(), message);
        match &table.program {
            Some(_) if table.kind.is_some() || options != Rule::default() => Err(mistake(
                "a checker program takes only `protocol`, `args` and `time`; the other keys are for built-in checkers",
            )),
            Some(program) => Ok(Some(Checker::Program(CheckerProgram {
                path: self.program(program, choice.span())?,
                protocol: table.protocol.unwrap_or_default().0.into(),
                arguments: words(&table.args),
                time: table.time.map(|time| time.0),
            }))),
            None if !table.args.is_empty()
                || table.time.is_some()
                || table.protocol.is_some()
                || role != "checker" =>
            {
                Err(mistake("this needs a `program`"))
            }
            None => builtin_checker(table.kind.as_deref().unwrap_or("tokens"), options)
                .map(|rule| Some(Checker::Builtin(rule)))
                .map_err(|message| mistake(&message)),
        }
    }

    /// The source in the problem's folder whose stem is `role`.
    fn program_called(&self, role: &str) -> Result<Option<PathBuf>> {
        let has_role = |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role));
        let mut found = self.top_level.iter().filter(has_role).filter(|file| self.languages.knows(file));
        match (found.next(), found.next()) {
            (Some(one), Some(other)) => Err(english_fault!(
                "{} or {} could be the {role}; name one in problem.toml",
                shown(one),
                shown(other)
            )),
            (one, _) => Ok(one.cloned()),
        }
    }

    pub fn program(&self, name: &str, span: Range<usize>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        if !path.is_file() {
            let all = pairs::files_in(self.folder, 2)?;
            let hint = did_you_mean(
                name,
                all.iter().filter_map(|file| file.strip_prefix(self.folder).ok()?.to_str()),
            );
            return Err(self
                .file
                .fault(span, format!("there is no file `{name}` in the problem's folder{hint}")));
        }
        if !self.languages.knows(&path) {
            let known = self.languages.extensions();
            return Err(self.file.fault(span, format!("this is not a source in a known language: {known}")));
        }
        Ok(path)
    }

    fn solutions(&self) -> Result<Vec<Solution>> {
        let root = self.folder.join("solutions");
        let mut solutions = Vec::new();
        // A solution is a source, or a folder: of sources, or of outputs.
        let is_solution =
            |path: &PathBuf| self.languages.knows(path) || path.is_dir() && !path.ends_with("__pycache__");
        for path in
            sorted_children(&root).iter().flat_map(|folder| sorted_children(folder)).filter(is_solution)
        {
            let name = path.strip_prefix(&root).unwrap_or(&path).to_string_lossy().into_owned();
            let folder = name.split('/').next().unwrap_or_default();
            let Some(rank) = SOLUTION_FOLDERS.iter().position(|(known, _)| *known == folder) else {
                let known = SOLUTION_FOLDERS.map(|(name, _)| name).join(", ");
                return Err(english_fault!(
                    "{} names no verdict; rename it to one of: {known}",
                    shown(&root.join(folder))
                ));
            };
            solutions.push((rank, Solution::new(path, name, SOLUTION_FOLDERS[rank].1.clone())));
        }
        solutions.sort_by_key(|(rank, _)| *rank);
        let mut solutions: Vec<_> = solutions.into_iter().map(|(_, solution)| solution).collect();
        for (name, score) in &self.settings.scores {
            let Some(index) = solutions.iter().position(|solution| solution.name == *name.get_ref()) else {
                let hint =
                    did_you_mean(name.get_ref(), solutions.iter().map(|solution| solution.name.as_str()));
                return Err(self
                    .file
                    .fault(name.span(), format!("there is no such file below solutions/{hint}")));
            };
            solutions[index].score = Some((score.0, score.0));
        }
        Ok(solutions)
    }

    fn reference(&self, solutions: &[Solution], tests: &[TestPlan]) -> Result<Option<PathBuf>> {
        if let Some(name) = &self.settings.reference {
            return self.program(name.get_ref(), name.span()).map(Some);
        }
        let accepted: Vec<_> =
            solutions.iter().filter(|solution| solution.accepted && solution.path.is_file()).collect();
        let folder = shown(self.folder);
        match (&accepted[..], tests.iter().find(|test| test.answer.is_none())) {
            ([only], _) => Ok(Some(only.path.clone())),
            (_, None) => Ok(None),
            ([], Some(test)) => Err(english_fault!(
                "the test `{0}` of {folder} has no answer; add {0}.ans beside its input, or a program in solutions/accepted/",
                test.name
            )),
            ([first, ..], Some(_)) => Err(english_fault!(
                "{folder} has several accepted solutions; say in problem.toml which writes the answers: reference = \"solutions/{}\"",
                first.name
            )),
        }
    }
}
