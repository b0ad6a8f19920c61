//! How a program is run and checked on one test.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::submitted_file::SubmittedFile;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::paths::{name_of, shown};
use crate::base::units::{Bytes, Millis};
use crate::compare::Rule;
use crate::problem::{CheckerKind, CheckerProgram, Checking, Io, Problem, Protocol};
use crate::sandbox::Limits;
use crate::toolchain::{Languages, Source, Usage, read_source};

/// The part of a problem that holds for any input: its limits, its files and its checker. It needs no file on disk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub id: String,
    pub kind: TaskKind,
    pub io: Io,
    pub time: Millis,
    pub memory: Bytes,
    /// `None` leaves the limit on output to the size of the answer.
    pub output: Option<Bytes>,
    pub comparison: Comparison,
    /// The files that are built together with every solution, by language id or `default`.
    pub included: BTreeMap<String, Vec<(String, Blob)>>,
    /// The name by which those files import a solution, where it is not the problem's.
    pub imported_as: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TaskKind {
    /// A program reads an input and writes an output.
    Batch,
    /// A program talks with this interactor.
    Interactive(CheckerSource),
    /// Students hand in outputs. The setter's solutions may still be programs.
    OutputOnly,
}

/// What decides whether an output is right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Comparison {
    Builtin(Rule),
    Program(CheckerSource),
}

/// A checker or an interactor that has not been compiled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckerSource {
    pub source: Source,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    pub time: Option<Millis>,
}

/// A test with its data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    pub name: Arc<str>,
    /// Whether students may see it.
    pub sample: bool,
    /// Its share of a group that sums its tests.
    pub weight: f64,
    pub input: Blob,
    pub answer: Blob,
    pub more: MoreFiles,
    /// The inputs that were saved without their last newline: 0 for `input`, and from 1 on those of `more`.
    pub added_newlines: Vec<usize>,
    pub checking: Checking,
    /// Limits in place of the task's.
    pub time: Option<Millis>,
    pub memory: Option<Bytes>,
}

/// The further named files of a test that has several.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MoreFiles {
    pub inputs: Vec<(String, Blob)>,
    pub answers: Vec<(String, Blob)>,
}

impl Test {
    pub fn new(name: &str, input: Blob, answer: Blob) -> Self {
        let (more, checking) = Default::default();
        Self {
            name: name.into(),
            sample: false,
            weight: 1.0,
            input,
            answer,
            more,
            added_newlines: Vec::new(),
            checking,
            time: None,
            memory: None,
        }
    }

    /// The test with its inputs ending as they were saved.
    pub fn without_added_newlines(&self) -> Result<Self> {
        let mut test = self.clone();
        for index in std::mem::take(&mut test.added_newlines) {
            let input = if index == 0 { &mut test.input } else { &mut test.more.inputs[index - 1].1 };
            *input = Blob::new(input.head(input.size() - 1)?);
        }
        Ok(test)
    }
}

impl Task {
    /// Reads the sources of the checker, the interactor and the included files.
    pub fn read(problem: &Problem, languages: &Languages) -> Result<Self> {
        let read_checker = |program: &CheckerProgram| -> Result<CheckerSource> {
            let CheckerProgram { path, protocol, arguments, time } = program.clone();
            // Only messages need the path from now on, perhaps on another machine.
            let source = Source { path: shown(&path).into(), ..Source::of_setter(&path, languages)? };
            Ok(CheckerSource { source, protocol, arguments, time })
        };
        let read_included = |path: &PathBuf| Ok((name_of(path), Blob::new(read_source(path)?)));
        let mut included = BTreeMap::new();
        for (language, paths) in &problem.included {
            included.insert(language.clone(), paths.iter().map(read_included).collect::<Result<_>>()?);
        }
        // A package's own solutions are called as its driver expects.
        let accepted = problem.solutions.iter().filter(|solution| solution.accepted);
        let stems: Vec<_> = accepted.filter_map(|solution| solution.path.file_stem()?.to_str()).collect();
        let imported_as = included.iter().filter_map(|(language, files): (&String, &Vec<_>)| {
            let stem = stems.iter().find(|stem| imports(files, stem))?;
            (!imports(files, &problem.id.replace('-', "_"))).then(|| (language.clone(), stem.to_string()))
        });
        Ok(Self {
            imported_as: imported_as.collect(),
            id: problem.id.clone(),
            kind: match &problem.interactor {
                _ if problem.output_only => TaskKind::OutputOnly,
                Some(interactor) => TaskKind::Interactive(read_checker(interactor)?),
                None => TaskKind::Batch,
            },
            io: problem.io.clone(),
            time: problem.time,
            memory: problem.memory,
            output: problem.output,
            comparison: match &problem.checker {
                CheckerKind::Builtin(rule) => Comparison::Builtin(*rule),
                CheckerKind::Program(checker) => Comparison::Program(read_checker(checker)?),
            },
            included,
        })
    }

    /// The hash of all in it that bears on a mark. It is the same in every folder and on every machine.
    pub fn digest(&self) -> Digest {
        let program =
            |own: &CheckerSource| Digest::of(&(own.source.digest(), &own.protocol, &own.arguments, own.time));
        let kind = match &self.kind {
            TaskKind::Batch => Digest::of(&"batch"),
            TaskKind::Interactive(interactor) => program(interactor),
            TaskKind::OutputOnly => Digest::of(&"output-only"),
        };
        let comparison = match &self.comparison {
            Comparison::Builtin(rule) => Digest::of(rule),
            Comparison::Program(checker) => program(checker),
        };
        let digest =
            Digest::of(&(kind, &self.io, self.time, self.memory, self.output, comparison, &self.included));
        if self.imported_as.is_empty() { digest } else { Digest::of(&(digest, &self.imported_as)) }
    }

    /// How a solution is built for it.
    pub fn usage(&self) -> Usage {
        Usage { online_judge: self.io.online_judge }
    }

    /// The limits of a run on `test`.
    pub fn limits(&self, test: &Test) -> Limits {
        let roomy = Bytes::mib(64).max(Bytes(test.answer.size() * 2));
        Limits {
            time: test.time.unwrap_or(self.time),
            memory: test.memory.unwrap_or(self.memory),
            output: self.output.unwrap_or(roomy),
        }
    }

    /// The test's limits, but a program that prints without end is stopped sooner.
    pub fn limits_with_less_output(&self, test: &Test) -> Limits {
        let limits = self.limits(test);
        Limits { output: limits.output.min(Bytes(4 * test.answer.size() + Bytes::mib(4).0)), ..limits }
    }

    /// A student's source, with the files that the problem adds to it.
    pub fn student_source(&self, file: &SubmittedFile, languages: &Languages) -> Result<Source> {
        Ok(self.with_included(Source::of_student(&file.path, &file.bytes, languages)?, languages))
    }

    /// The same for one of the setter's solutions, which may include other files.
    pub fn setter_source(&self, path: &Path, languages: &Languages) -> Result<Source> {
        Ok(self.with_included(Source::of_setter(path, languages)?, languages))
    }

    fn with_included(&self, source: Source, languages: &Languages) -> Source {
        let language = languages.0[source.language].id.as_str();
        let icpc_code = if ["python", "pypy"].contains(&language) { "python3" } else { language };
        let folder =
            [language, icpc_code, "default"].into_iter().find_map(|name| self.included.get_key_value(name));
        let Some((folder, included)) = folder else { return source };
        let (id, own) = (
            self.id.replace('-', "_"),
            source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        );
        let stem = match self.imported_as.get(folder) {
            Some(stem) => stem,
            None if !imports(included, &id) && imports(included, &own) => &own,
            None => &id,
        };
        source.with(included, stem, languages)
    }
}

/// Whether any of the files imports a module of this name that is none of them.
fn imports(files: &[(String, Blob)], module: &str) -> bool {
    let names_it = |line: &str| {
        let words = || line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let code = line.trim_start();
        // After `from a`, the names are those of what `a` holds.
        let named = if code.starts_with("from ") {
            code.split_whitespace().nth(1) == Some(module)
        } else {
            words().any(|word| word == module)
        };
        named
            && !code.starts_with(['#', '/'])
            && words().any(|word| ["import", "require", "mod", "uses"].contains(&word))
    };
    let has_line =
        |file: &Blob| file.bytes().is_ok_and(|text| String::from_utf8_lossy(&text).lines().any(names_it));
    !module.is_empty()
        && files.iter().all(|(name, _)| Path::new(name).file_stem().is_none_or(|stem| stem != module))
        && files.iter().any(|(_, file)| has_line(file))
}
