//! The files of a problem in judge's own format, and the settings that can be resolved one by one.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;

use super::settings::{CheckerChoice, CheckerSettings, Settings, words};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::sorted_children;
use crate::base::settings_file::SettingsFile;
use crate::base::spelling::did_you_mean;
use crate::base::verdict::Verdict;
use crate::compare::{Rule, builtin_checker};
use crate::input::Spec;
use crate::problem::checker::{CheckerKind, CheckerProgram, Protocol};
use crate::problem::formats::pairs;
use crate::problem::formats::shared::{is_plain_name, unsupported};
use crate::problem::model::{Io, IoMode, Problem};
use crate::problem::plan::TestPlan;
use crate::problem::solution::{Expected, Solution};
use crate::toolchain::Languages;

const SOLUTION_FOLDERS: [(&str, Expected); 6] = [
    ("accepted", Expected::Verdict(&[Verdict::Ac])),
    ("partially_accepted", Expected::PartialScore),
    ("wrong_answer", Expected::Verdict(&[Verdict::Wa, Verdict::NoOutput])),
    ("time_limit_exceeded", Expected::Verdict(&[Verdict::Tle])),
    ("memory_limit_exceeded", Expected::Verdict(&[Verdict::Mle])),
    ("run_time_error", Expected::Verdict(&[Verdict::Re, Verdict::Mle])),
];

/// A problem's folder with its parsed settings and spec.
pub struct Reader<'a> {
    pub folder: &'a Path,
    /// The files directly in the folder.
    pub top_level: Vec<PathBuf>,
    pub file: SettingsFile,
    pub settings: Settings,
    pub spec: Option<Arc<Spec>>,
    languages: &'a Languages,
}

impl<'a> Reader<'a> {
    pub fn open(folder: &'a Path, languages: &'a Languages) -> Result<Self> {
        let top_level = pairs::files_in(folder, 0)?;
        let (path, spec_path) = (folder.join("problem.toml"), folder.join("input.spec"));
        let file =
            if path.exists() { SettingsFile::read(&path)? } else { SettingsFile::new(&path, String::new()) };
        let spec = if spec_path.exists() { Some(Arc::new(Spec::read(&spec_path)?)) } else { None };
        Ok(Self { folder, top_level, spec, settings: file.parse()?, file, languages })
    }

    /// The spec, if there is one, under all of `constraints`.
    pub fn narrowed<'c>(
        &self,
        constraints: impl IntoIterator<Item = &'c Spanned<String>>,
    ) -> Result<Option<Arc<Spec>>> {
        constraints.into_iter().try_fold(self.spec.clone(), |spec, rules| {
            let spec =
                spec.ok_or_else(|| self.file.fault(rules.span(), msg!("problem-constraints-without-spec")))?;
            let narrowed = spec.narrowed(rules.get_ref());
            Ok(Some(Arc::new(
                narrowed.map_err(|mistake| self.file.fault_inside(rules, mistake.span, &mistake.message))?,
            )))
        })
    }

    pub fn io(&self) -> Result<Io> {
        let name =
            |name: &Option<Spanned<String>>| name.as_ref().map(|name| self.plain_name(name)).transpose();
        let (input, output) = (name(&self.settings.input)?, name(&self.settings.output)?);
        let mut io = Io { input, output, ..Io::default() };
        self.check_names_differ(&io)?;
        io.online_judge = !io.has_files();
        match self.settings.io.as_ref().map(|mode| (mode.get_ref().0, mode.span())) {
            Some((IoMode::Stdio, _)) => Ok(Io { online_judge: true, ..Io::default() }),
            Some((_, span)) if !io.has_files() => Err(self.file.fault(span, msg!("problem-files-unnamed"))),
            mode => Ok(Io { either: matches!(mode, Some((IoMode::Either, _))), ..io }),
        }
    }

    pub fn check_names_differ(&self, io: &Io) -> Result<()> {
        let is_input =
            |output: &str| io.input_names().any(|input| input.to_lowercase() == output.to_lowercase());
        match self.settings.output.as_ref().or(self.settings.input.as_ref()) {
            Some(name) if io.output_names().any(is_input) => {
                Err(self.file.fault(name.span(), msg!("problem-same-file-names")))
            }
            _ => Ok(()),
        }
    }

    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("problem.toml")
    }

    pub fn interactor(&self, io: &Io) -> Result<Option<CheckerProgram>> {
        match self.checker(&self.settings.interactor, "interactor")? {
            Some(CheckerKind::Program(own)) if matches!(own.protocol, Protocol::Cms) || io.has_files() => {
                Err(unsupported(&self.settings_path(), msg!("problem-feature-interactor")))
            }
            Some(CheckerKind::Program(own)) => Ok(Some(own)),
            _ => Ok(None),
        }
    }

    pub fn plain_name(&self, name: &Spanned<String>) -> Result<String> {
        let text = name.get_ref();
        if !is_plain_name(text) {
            return Err(self.file.fault(name.span(), msg!("problem-name-not-plain")));
        }
        Ok(text.clone())
    }

    /// The checker or the interactor, if the problem names one or has a program called after that role.
    pub fn checker(
        &self,
        choice: &Option<Spanned<CheckerChoice>>,
        role: &str,
    ) -> Result<Option<CheckerKind>> {
        let Some(choice) = choice else {
            let program = |path| {
                CheckerKind::Program(CheckerProgram {
                    path,
                    protocol: Protocol::Kattis,
                    arguments: Vec::new(),
                    time: None,
                })
            };
            return Ok(self.program_called(role)?.map(program));
        };
        let named = |name: &String| {
            if name.contains('.') {
                CheckerSettings { program: Some(name.clone()), ..Default::default() }
            } else {
                CheckerSettings { kind: Some(name.clone()), ..Default::default() }
            }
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
        let mistake = |message: Message| self.file.fault(choice.span(), message);
        match &table.program {
            Some(_) if table.kind.is_some() || options != Rule::default() => {
                Err(mistake(msg!("problem-checker-keys")))
            }
            Some(program) => Ok(Some(CheckerKind::Program(CheckerProgram {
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
                Err(mistake(msg!("problem-needs-program")))
            }
            None => builtin_checker(table.kind.as_deref().unwrap_or("tokens"), options)
                .map(|rule| Some(CheckerKind::Builtin(rule)))
                .map_err(|message| mistake(message.to_message())),
        }
    }

    /// The source in the problem's folder whose stem is `role`.
    pub fn program_called(&self, role: &str) -> Result<Option<PathBuf>> {
        let has_role = |file: &&PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role));
        let mut found = self.top_level.iter().filter(has_role).filter(|file| self.languages.knows(file));
        match (found.next(), found.next()) {
            (Some(one), Some(other)) => Err(fault!("problem-two-programs", one, other, role)),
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
            return Err(self.file.fault(span, msg!("problem-no-such-file", name, hint)));
        }
        if !self.languages.knows(&path) {
            let known = self.languages.extensions();
            return Err(self.file.fault(span, msg!("problem-not-a-source", known)));
        }
        Ok(path)
    }

    pub fn solutions(&self) -> Result<Vec<Solution>> {
        let (mut solutions, unlabelled) = self.solutions_by_folder();
        let root = self.folder.join("solutions");
        if let Some(folder) =
            unlabelled.iter().filter_map(|path| path.parent()).find(|folder| *folder != root)
        {
            let known = SOLUTION_FOLDERS.map(|(name, _)| name).join(", ");
            return Err(fault!("problem-solution-folder", folder, known));
        }
        self.declare_scores(&mut solutions)?;
        Ok(solutions)
    }

    /// The solutions in the folders that name a verdict, and the programs that lie elsewhere in `solutions/`.
    pub fn solutions_by_folder(&self) -> (Vec<Solution>, Vec<PathBuf>) {
        let root = self.folder.join("solutions");
        let (folders, mut unlabelled): (Vec<_>, Vec<_>) =
            sorted_children(&root).into_iter().partition(|path| path.is_dir());
        unlabelled.retain(|path| self.languages.knows(path));
        let mut solutions = Vec::new();
        // A solution is a source, or a folder: of sources, or of outputs.
        let is_solution =
            |path: &PathBuf| self.languages.knows(path) || path.is_dir() && !path.ends_with("__pycache__");
        for path in folders.iter().flat_map(|folder| sorted_children(folder)).filter(is_solution) {
            let name = path.strip_prefix(&root).unwrap_or(&path).to_string_lossy().into_owned();
            let folder = name.split('/').next().unwrap_or_default();
            match SOLUTION_FOLDERS.iter().position(|(known, _)| *known == folder) {
                Some(rank) => {
                    solutions.push((rank, Solution::new(path, name, SOLUTION_FOLDERS[rank].1.clone())))
                }
                None => unlabelled.push(path),
            }
        }
        solutions.sort_by_key(|(rank, _)| *rank);
        (solutions.into_iter().map(|(_, solution)| solution).collect(), unlabelled)
    }

    pub fn declare_scores(&self, solutions: &mut [Solution]) -> Result<()> {
        for (name, score) in &self.settings.scores {
            self.solution_called(name, solutions)?.score = Some((score.0, score.0));
        }
        Ok(())
    }

    pub fn declare_verdicts(&self, problem: &mut Problem) -> Result<()> {
        let known = || problem.groups.iter().filter_map(|group| group.name.as_deref());
        for (name, declared) in &self.settings.verdicts {
            for (group, verdicts) in declared {
                if known().all(|known| known != group.get_ref()) {
                    let hint = did_you_mean(group.get_ref(), known());
                    return Err(self.file.fault(group.span(), msg!("problem-unknown-group", hint)));
                }
                let verdict = |word: &str| {
                    Verdict::ALL.into_iter().find(|own| own.to_string().eq_ignore_ascii_case(word.trim()))
                };
                let allowed: Option<_> = verdicts.get_ref().split('|').map(verdict).collect();
                let allowed =
                    allowed.ok_or_else(|| self.file.fault(verdicts.span(), msg!("problem-bad-verdict")))?;
                self.solution_called(name, &mut problem.solutions)?
                    .in_groups
                    .push((group.get_ref().clone(), allowed));
            }
        }
        Ok(())
    }

    fn solution_called<'s>(
        &self,
        name: &Spanned<String>,
        solutions: &'s mut [Solution],
    ) -> Result<&'s mut Solution> {
        let hint = did_you_mean(name.get_ref(), solutions.iter().map(|solution| solution.name.as_str()));
        let found = solutions.iter_mut().find(|solution| solution.name == *name.get_ref());
        found.ok_or_else(|| self.file.fault(name.span(), msg!("problem-no-such-solution", hint)))
    }

    pub fn reference(&self, solutions: &[Solution], tests: &[TestPlan]) -> Result<Option<PathBuf>> {
        if let Some(name) = &self.settings.reference {
            return self.program(name.get_ref(), name.span()).map(Some);
        }
        let accepted: Vec<_> =
            solutions.iter().filter(|solution| solution.accepted && solution.path.is_file()).collect();
        let folder = self.folder;
        match (&accepted[..], tests.iter().find(|test| test.answer.is_none())) {
            ([only], _) => Ok(Some(only.path.clone())),
            (_, None) => Ok(None),
            ([], Some(test)) => Err(fault!("problem-no-answer", test = test.name, folder)),
            ([first, ..], Some(_)) => Err(fault!("problem-several-accepted", folder, first = first.name)),
        }
    }
}
