//! What travels through the queue: a job, the paper that it is marked on, and the reply.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::HoldsFiles;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::base::units::{Bytes, Millis};
use crate::grading::{Exam, Graded, Grader, Referee, Submission, Submitted, Test};
use crate::problem::{CheckerKind, CheckerProgram, Group, Io, Origin, Problem, TestPlan};
use crate::roster::Handed;
use crate::toolchain::Source;

/// One submission, with its compilation and all of its tests.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub paper: Digest,
    pub source: Source,
}

/// All of an [`Exam`] that decides a mark.
#[derive(Serialize, Deserialize)]
pub struct Paper {
    id: String,
    io: Io,
    time: Millis,
    memory: Bytes,
    output: Option<Bytes>,
    checker: CheckerKind,
    interactor: Option<CheckerProgram>,
    /// Of the checker and the interactor.
    sources: Vec<Source>,
    groups: Vec<Group>,
    /// With their weights.
    tests: Vec<(Test, f64)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Reply {
    Graded(Box<Graded>),
    /// A fault, which may be this worker's own.
    Failed {
        machine: String,
        fault: String,
    },
    /// So many workers fell silent while they had it.
    Abandoned(i64),
}

/// A path as messages show it, which is all that a worker needs it for.
fn portable(path: &Path) -> PathBuf {
    shown(path).into()
}

fn portable_source(source: Source) -> Source {
    Source { path: portable(&source.path), ..source }
}

impl Job {
    pub fn new(paper: Digest, source: Source) -> Self {
        Self { paper, source: portable_source(source) }
    }

    /// `alike` is how many more jobs wait in its lane.
    pub fn grade(self, grader: &Grader, exam: &Exam, alike: u32) -> Graded {
        let handed = Handed::new(self.source.path.clone(), Vec::new());
        let program = grader.toolchains.program(self.source, exam.usage());
        if let Ok(program) = &program {
            grader.toolchains.announce(program, alike.saturating_add(1));
        }
        grader.grade(&Submission { exam, source: Submitted::ByStudent(&handed) }, program)
    }
}

impl Paper {
    pub fn new(grader: &Grader, Exam { problem, tests, referee }: &Exam) -> Result<Self> {
        let program =
            |program: &CheckerProgram| CheckerProgram { path: portable(&program.path), ..program.clone() };
        // As saved, since the worker adapts them itself.
        let sources = referee.programs().map(|program| grader.toolchains.read(&program.source.path));
        Ok(Self {
            id: problem.id.clone(),
            io: problem.io.clone(),
            time: problem.time,
            memory: problem.memory,
            output: problem.output,
            checker: match &problem.checker {
                CheckerKind::Program(checker) => CheckerKind::Program(program(checker)),
                builtin => builtin.clone(),
            },
            interactor: problem.interactor.as_ref().map(program),
            sources: sources.map(|source| source.map(portable_source)).collect::<Result<_>>()?,
            groups: problem.groups.clone(),
            tests: tests.iter().cloned().zip(problem.weights()).collect(),
        })
    }

    pub fn into_exam(self, grader: &Grader) -> Result<Exam> {
        let Self { id, io, time, memory, output, checker, interactor, sources, groups, tests } = self;
        let plan = |(test, weight): &(Test, f64)| TestPlan {
            weight: *weight,
            ..TestPlan::new(test.name.to_string(), Origin::File(PathBuf::new()))
        };
        let (plans, blank) =
            (tests.iter().map(plan).collect(), Problem::empty(Path::new(""), PathBuf::new()));
        let problem =
            Problem { id, io, time, memory, output, checker, interactor, groups, tests: plans, ..blank };
        let source_at = |path: &Path| {
            let source = sources.iter().find(|source| source.path == path);
            source.cloned().ok_or_else(|| english_fault!("{} was not sent", shown(path)))
        };
        let referee = Referee::with_sources(grader, &problem, tests.len(), &source_at)?;
        Ok(Exam { problem, tests: tests.into_iter().map(|(test, _)| test).collect(), referee })
    }
}

impl HoldsFiles for Job {
    fn files(&mut self) -> Vec<&mut Blob> {
        self.source.files.iter_mut().map(|(_, file)| file).collect()
    }
}

impl HoldsFiles for Paper {
    fn files(&mut self) -> Vec<&mut Blob> {
        let mut files: Vec<_> =
            self.sources.iter_mut().flat_map(|source| &mut source.files).map(|(_, file)| file).collect();
        for (Test { input, answer, more, .. }, _) in &mut self.tests {
            files.extend([input, answer]);
            files.extend(more.inputs.iter_mut().chain(&mut more.answers).map(|(_, file)| file));
        }
        files
    }
}

impl HoldsFiles for Reply {
    fn files(&mut self) -> Vec<&mut Blob> {
        Vec::new()
    }
}
