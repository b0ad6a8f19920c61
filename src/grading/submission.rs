//! One submission, from its source to its mark.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::attempt::{Attempt, Test};
use super::reason::Cause;
use super::results::{Environment, Graded};
use super::waves::Waves;
use super::{Event, Exam, Grader, Sitting, outputs};
use crate::base::fault::Result;
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::problem::Problem;
use crate::roster::Handed;
use crate::toolchain::{MOST_SOURCE_BYTES, Program, Source};

#[derive(Clone, Copy)]
pub struct Submission<'a> {
    pub exam: &'a Exam,
    pub source: Submitted<'a>,
}

#[derive(Clone, Copy)]
pub enum Submitted<'a> {
    ByStudent(&'a Handed),
    /// It may include files, and runs on every test even after a group has failed.
    BySetter(&'a Path),
}

impl<'a> Submitted<'a> {
    /// A file that the user named, which is the setter's if it lies among the problem's solutions.
    pub fn of(problem: &Problem, handed: &'a Handed) -> Self {
        if problem.owns(&handed.path) { Self::BySetter(&handed.path) } else { Self::ByStudent(handed) }
    }

    pub fn path(self) -> &'a Path {
        match self {
            Self::ByStudent(handed) => &handed.path,
            Self::BySetter(path) => path,
        }
    }

    /// The result, with whose it is.
    pub fn signed(self, graded: Graded) -> Graded {
        let handed = if let Self::ByStudent(handed) = self { Some(handed.clone()) } else { None };
        Graded { source: Some(shown(self.path())), handed, ..graded }
    }
}

impl Grader {
    /// A solution's source, with the files that the problem adds to it.
    pub(crate) fn source_of(&self, problem: &Problem, submitted: Submitted) -> Result<Source> {
        let languages = &self.toolchains.languages;
        let source = match submitted {
            Submitted::ByStudent(handed) => Source::of_student(&handed.path, &handed.bytes, languages)?,
            Submitted::BySetter(path) => self.toolchains.read(path)?,
        };
        let included = problem.included_for(&languages.0[source.language].id);
        source.with(included, &problem.id.replace('-', "_"), languages)
    }

    pub(crate) fn program_of(&self, submission: &Submission) -> Result<Program> {
        let source = self.source_of(&submission.exam.problem, submission.source)?;
        self.toolchains.program(source, submission.exam.usage())
    }

    /// `program` is from [`program_of`](Self::program_of).
    pub(crate) fn grade(&self, submission: &Submission, program: Result<Program>) -> Graded {
        let Submission { exam, source } = *submission;
        let is_too_large =
            matches!(source, Submitted::ByStudent(handed) if handed.bytes.len() as u64 > MOST_SOURCE_BYTES.0);
        source.signed(match program {
            _ if exam.problem.output_only && !self.toolchains.languages.knows(source.path()) => {
                match outputs::handed_in(source) {
                    Ok(outputs) => self.tested(submission, |test| self.check_output(exam, &outputs, test)),
                    Err(fault) => self.untested(exam, Verdict::Error, fault),
                }
            }
            Ok(program) => self.grade_program(submission, &program),
            Err(fault) => self.untested(exam, if is_too_large { Verdict::Ce } else { Verdict::Error }, fault),
        })
    }

    fn grade_program(&self, submission: &Submission, program: &Program) -> Graded {
        let (exam, sitting) = (submission.exam, Sitting::new(self, submission.exam, program));
        let graded = match sitting.refusal() {
            Ok(None) => self.tested(submission, |test| sitting.attempt(test, exam.problem.limits(test))),
            Ok(Some(message)) => self.untested(exam, Verdict::Ce, message),
            Err(fault) => self.untested(exam, Verdict::Error, fault),
        };
        let doubt =
            (graded.verdict != Verdict::Ac).then(|| self.toolchains.windows_hint(program, &graded.message));
        let warning = doubt.flatten().map(|doubt| {
            let path = shown(submission.source.path());
            format!("{path} fails here but may work on Windows, so check its mark by hand: {doubt}")
        });
        let (machine, compiler) = (self.machine.clone(), program.installed.tool.version.clone());
        Graded {
            warning,
            environment: Some(Environment { machine, compiler, command: program.command() }),
            ..graded
        }
    }

    pub(crate) fn untested(&self, exam: &Exam, verdict: Verdict, message: impl ToString) -> Graded {
        (self.observer)(Event::Done { steps: exam.tests.len() });
        Graded::untested(&exam.problem.id, exam.problem.max_score(), verdict, message.to_string())
    }

    fn tested(&self, submission: &Submission, attempt: impl Fn(&Test) -> Result<Attempt> + Sync) -> Graded {
        let Exam { problem, tests, .. } = submission.exam;
        let by_setter = matches!(submission.source, Submitted::BySetter(_));
        let waves = Waves {
            groups: &problem.groups,
            weights: &problem.weights(),
            ignores_dependencies: by_setter,
            solution: problem.solutions.iter().find(|own| by_setter && own.path == submission.source.path()),
        };
        let left = AtomicUsize::new(tests.len());
        let attempts = waves.run(|test| {
            let attempt = attempt(&tests[test]);
            left.fetch_sub(1, Ordering::Relaxed);
            (self.observer)(Event::Done { steps: 1 });
            attempt.unwrap_or_else(|fault| Attempt::prevented(Cause::Fault(fault.to_string())))
        });
        (self.observer)(Event::Done { steps: left.into_inner() });
        Graded::of_attempts(problem, attempts)
    }
}
