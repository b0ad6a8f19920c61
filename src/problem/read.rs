//! Reads a problem's folder into the model.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::settings::{CheckerChoice, CheckerSettings, IoMode, Settings, words};
use super::{
    Checker, Expected, Io, Problem, Protocol, Solution, TestPlan, builtin_checker, groups, id_of,
    is_plain_name, pairs, themis,
};
use crate::compare::Rule;
use crate::fault::{Result, did_you_mean, fault, shown};
use crate::input::Spec;
use crate::settings_file::SettingsFile;
use crate::toolchain::Languages;
use crate::units::{Bytes, Millis};
use crate::verdict::Verdict;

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
    // A Themis task may have a stray sample beside its tests, so only a settings file makes it ours.
    if !folder.join("problem.toml").exists() && themis::is_task(folder) {
        return themis::read(folder, cases, languages);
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

    let (io, checker) = (reader.io()?, reader.checker()?);
    let solutions = reader.solutions()?;
    let solved = settings.reference.is_some() || solutions.iter().any(Solution::is_accepted);
    let mut tests = reader.tests(solved)?;
    let reference = reader.reference(&solutions, &tests)?;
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

    let id = id_of(folder);
    Ok(Problem {
        title: settings.title.clone().unwrap_or_else(|| id.clone()),
        folder: folder.into(),
        time: settings.time.map_or(defaults.time, |time| time.0),
        memory: settings.memory.map_or(defaults.memory, |memory| memory.0),
        output: settings.output_limit.map(|output| output.0).or(defaults.output),
        groups: reader.groups(&tests)?,
        spec: reader.spec.clone(),
        validator,
        id,
        cases,
        io,
        checker,
        reference,
        tests,
        solutions,
        warnings: Vec::new(),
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

    fn checker(&self) -> Result<Checker> {
        let Some(choice) = &self.settings.checker else {
            return Ok(match self.program_called("checker")? {
                Some(path) => {
                    Checker::Program { path, protocol: Protocol::Kattis, arguments: Vec::new(), time: None }
                }
                None => Checker::Builtin(Rule::default()),
            });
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
                "a checker program takes only `args` and `time`; the other keys are for built-in checkers",
            )),
            Some(program) => Ok(Checker::Program {
                protocol: Protocol::Kattis,
                path: self.program(program, choice.span())?,
                arguments: words(&table.args),
                time: table.time.map(|time| time.0),
            }),
            None if !table.args.is_empty() || table.time.is_some() => {
                Err(mistake("`args` and `time` need a `program`"))
            }
            None => builtin_checker(table.kind.as_deref().unwrap_or("tokens"), options)
                .map(Checker::Builtin)
                .map_err(|message| mistake(&message)),
        }
    }

    /// The source in the problem's folder whose stem is `role`.
    fn program_called(&self, role: &str) -> Result<Option<PathBuf>> {
        let has_role = |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role));
        let mut found = self.top_level.iter().filter(has_role).filter(|file| self.languages.knows(file));
        match (found.next(), found.next()) {
            (Some(one), Some(other)) => Err(fault!(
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
        for path in pairs::files_in(&root, 1)?.into_iter().filter(|path| self.languages.knows(path)) {
            let name = path.strip_prefix(&root).unwrap_or(&path).to_string_lossy().into_owned();
            // A file directly in `solutions/` is code that they share.
            let Some((folder, _)) = name.split_once('/') else { continue };
            let Some(rank) = SOLUTION_FOLDERS.iter().position(|(known, _)| *known == folder) else {
                let known = SOLUTION_FOLDERS.map(|(name, _)| name).join(", ");
                return Err(fault!(
                    "{} names no verdict; rename it to one of: {known}",
                    shown(&root.join(folder))
                ));
            };
            solutions.push((rank, Solution { path, name, expected: SOLUTION_FOLDERS[rank].1, score: None }));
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
            solutions[index].score = Some(score.0);
        }
        Ok(solutions)
    }

    fn reference(&self, solutions: &[Solution], tests: &[TestPlan]) -> Result<Option<PathBuf>> {
        if let Some(name) = &self.settings.reference {
            return self.program(name.get_ref(), name.span()).map(Some);
        }
        let accepted: Vec<_> = solutions.iter().filter(|solution| solution.is_accepted()).collect();
        let folder = shown(self.folder);
        match (&accepted[..], tests.iter().find(|test| test.answer.is_none())) {
            ([only], _) => Ok(Some(only.path.clone())),
            (_, None) => Ok(None),
            ([], Some(test)) => Err(fault!(
                "the test `{0}` of {folder} has no answer; add {0}.ans beside its input, or a program in solutions/accepted/",
                test.name
            )),
            ([first, ..], Some(_)) => Err(fault!(
                "{folder} has several accepted solutions; say in problem.toml which writes the answers: reference = \"solutions/{}\"",
                first.name
            )),
        }
    }
}
