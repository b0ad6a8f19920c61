//! Grades many submissions at once, in an order that keeps every core busy.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::attempt::{Attempt, Test};
use super::reason::Cause;
use super::results::{Environment, Graded};
use super::{Event, Exam, Grader, Sitting, TestResult, outputs, score};
use crate::fault::{Result, shown};
use crate::problem::{Group, Problem, Scoring};
use crate::roster::Handed;
use crate::toolchain::{MOST_SOURCE_BYTES, Program, Source};
use crate::units::tidy;
use crate::verdict::Verdict;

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

impl Grader {
    /// The results, in the order of `submissions`.
    pub(crate) fn grade_all(&self, submissions: &[Submission]) -> Vec<Graded> {
        let steps = submissions.iter().map(|submission| submission.exam.tests.len()).sum();
        (self.observer)(Event::Planned { job: "grading", steps });
        let read = |(index, submission): (usize, &Submission)| {
            let program = self.program_of(submission);
            let wants_header = program.as_ref().is_ok_and(|program| self.toolchains.announce(program));
            (wants_header, index, program)
        };
        let mut queue: Vec<_> = submissions.par_iter().enumerate().map(read).collect();
        // The first to want the precompiled header builds it, while the other cores take those that do not.
        let builder = queue.iter().position(|(wants_header, ..)| *wants_header);
        queue.sort_by_key(|&(wants_header, index, _)| (Some(index) != builder, wants_header));

        // Submissions start in order; a core that finds none left takes tests from those still running.
        let grade = |(_, index, program)| (index, self.grade(&submissions[index], program));
        let mut results: Vec<(usize, Graded)> = queue.into_iter().par_bridge().map(grade).collect();
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, graded)| graded).collect()
    }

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

    /// What a program and the interactor say to each other on a test, which is run again for that.
    pub(crate) fn transcript(&self, submission: &Submission, test: &Test) -> Result<Vec<String>> {
        let (exam, program) = (submission.exam, self.program_of(submission)?);
        Ok(self
            .interact(&exam.referee, self.needed(&program)?, test, exam.problem.limits(test), true)?
            .map(|(_, lines)| lines)
            .unwrap_or_default())
    }

    pub(crate) fn program_of(&self, submission: &Submission) -> Result<Program> {
        let source = self.source_of(&submission.exam.problem, submission.source)?;
        self.toolchains.program(source, submission.exam.problem.usage(submission.exam.tests.len()))
    }

    fn grade(&self, submission: &Submission, program: Result<Program>) -> Graded {
        let exam = submission.exam;
        let (path, handed) = match submission.source {
            Submitted::ByStudent(handed) => (handed.path.as_path(), Some(handed.clone())),
            Submitted::BySetter(path) => (path, None),
        };
        let untested = |verdict, message| {
            (self.observer)(Event::Done { steps: exam.tests.len() });
            Graded::untested(&exam.problem.id, exam.problem.max_score(), verdict, message)
        };
        let graded = match program {
            _ if exam.problem.output_only && !self.toolchains.languages.knows(path) => {
                match outputs::handed_in(submission.source) {
                    Ok(outputs) => summary(
                        exam,
                        self.attempts(submission, &|test| self.check_output(exam, &outputs, test)),
                    ),
                    Err(fault) => untested(Verdict::Error, fault.to_string()),
                }
            }
            Ok(program) => {
                let sitting = Sitting::new(self, exam, &program);
                let graded = match sitting.refusal() {
                    Ok(None) => summary(
                        exam,
                        self.attempts(submission, &|test| sitting.attempt(test, exam.problem.limits(test))),
                    ),
                    Ok(Some(message)) => untested(Verdict::Ce, message),
                    Err(fault) => untested(Verdict::Error, fault.to_string()),
                };
                let doubt = (graded.verdict != Verdict::Ac)
                    .then(|| self.toolchains.doubt(&program, &graded.message))
                    .flatten();
                let warning = doubt.map(|doubt| {
                    format!(
                        "{} fails here but may work on Windows, so check its mark by hand: {doubt}",
                        shown(path)
                    )
                });
                let (machine, compiler) = (self.machine.clone(), program.installed.tool.version.clone());
                Graded {
                    warning,
                    environment: Some(Environment { machine, compiler, command: program.command() }),
                    ..graded
                }
            }
            Err(fault)
                if handed.as_ref().is_some_and(|handed| handed.bytes.len() as u64 > MOST_SOURCE_BYTES.0) =>
            {
                untested(Verdict::Ce, fault.to_string())
            }
            Err(fault) => untested(Verdict::Error, fault.to_string()),
        };
        Graded { source: Some(shown(path)), handed, ..graded }
    }

    /// Runs the groups in waves, each wave those whose dependencies have passed. Which tests count never
    /// depends on which core finishes first.
    fn attempts(
        &self,
        submission: &Submission,
        attempt: &(dyn Fn(&Test) -> Result<Attempt> + Sync),
    ) -> Vec<Attempt> {
        let Exam { problem, tests, .. } = submission.exam;
        let mut attempts: Vec<Option<Attempt>> = vec![None; tests.len()];
        let (weights, runs_all) = (problem.weights(), matches!(submission.source, Submitted::BySetter(_)));
        let solution = problem
            .solutions
            .iter()
            .find(|solution| matches!(submission.source, Submitted::BySetter(path) if path == solution.path));
        // A setter's solution goes on until it has shown its label, unless that would add to its score.
        let stops = |group: &Group, test: usize, attempt: &Attempt| {
            group.stops_at_failure
                && attempt.credit == 0.0
                && (group.rule == Scoring::Sum
                    || solution.is_none_or(|solution| solution.is_settled_by(test, attempt.verdict)))
        };
        loop {
            let scored = score::groups(&problem.groups, &weights, |test| {
                attempts[test].as_ref().map_or(0.0, |done| done.credit)
            });
            let is_open =
                |group: &Group| runs_all || group.depends.iter().all(|&earlier| scored[earlier].passed);
            let open = problem.groups.iter().enumerate().filter(|(_, group)| is_open(group));
            let mut wave: Vec<_> = open
                .flat_map(|(index, group)| group.tests.iter().map(move |&test| (test, index)))
                .filter(|&(test, _)| attempts[test].is_none())
                .collect();
            wave.sort_unstable();
            wave.dedup_by_key(|(test, _)| *test);
            if wave.is_empty() {
                let skip = |test| {
                    (self.observer)(Event::Done { steps: 1 });
                    skipped(problem, test, |group| scored[group].passed)
                };
                return attempts
                    .into_iter()
                    .enumerate()
                    .map(|(test, done)| done.unwrap_or_else(|| skip(test)))
                    .collect();
            }
            let first_failure: Vec<_> = problem.groups.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
            let is_wanted = |test: usize, group: usize| test <= first_failure[group].load(Ordering::Relaxed);
            let run = |(test, group): (usize, usize)| {
                let attempt = is_wanted(test, group).then(|| {
                    attempt(&tests[test])
                        .unwrap_or_else(|fault| Attempt::prevented(Cause::Fault(fault.to_string())))
                });
                if attempt.as_ref().is_some_and(|attempt| stops(&problem.groups[group], test, attempt)) {
                    first_failure[group].fetch_min(test, Ordering::Relaxed);
                }
                (self.observer)(Event::Done { steps: 1 });
                (test, group, attempt)
            };
            // A later test that happened to run is skipped all the same.
            for (test, group, attempt) in wave.into_iter().par_bridge().map(run).collect::<Vec<_>>() {
                attempts[test] = Some(
                    attempt
                        .filter(|_| is_wanted(test, group))
                        .unwrap_or_else(|| Attempt::prevented(Cause::EarlierTestFailed)),
                );
            }
        }
    }
}

fn skipped(problem: &Problem, test: usize, passed: impl Fn(usize) -> bool) -> Attempt {
    let failed = problem.groups_of(test).flat_map(|group| &group.depends).find(|&&earlier| !passed(earlier));
    let group = failed.map(|&group| problem.groups[group].name.clone()).unwrap_or_default();
    Attempt::prevented(Cause::GroupFailed { group })
}

fn summary(exam: &Exam, mut attempts: Vec<Attempt>) -> Graded {
    let problem = &exam.problem;
    let (weights, credit) = (problem.weights(), |test: usize| attempts[test].credit);
    let groups = score::groups(&problem.groups, &weights, credit);
    let points = score::by_test(&problem.groups, &groups, &weights, credit);
    let first = |wanted: fn(Verdict) -> bool| attempts.iter().position(|attempt| wanted(attempt.verdict));
    let decisive = first(|verdict| verdict == Verdict::Error)
        .or_else(|| first(|verdict| !matches!(verdict, Verdict::Ac | Verdict::Skipped)));
    let diff = decisive.map(|test| std::mem::take(&mut attempts[test].diff)).unwrap_or_default();
    let named = exam.tests.iter().zip(attempts).zip(points);
    let tests: Vec<_> =
        named.map(|((test, attempt), points)| TestResult::new(&test.name, attempt, points)).collect();

    let decisive = decisive.map(|test| &tests[test]);
    let verdict = decisive.map_or(Verdict::Ac, |test| test.verdict);
    let message = decisive.map(|test| format!("test {}: {}", test.name, test.message())).unwrap_or_default();
    let score = (verdict != Verdict::Error).then(|| tidy(groups.iter().map(|group| group.score).sum()));
    let groups = if problem.has_groups() && score.is_some() { groups } else { Vec::new() };
    Graded {
        score,
        groups,
        tests: tests.into_iter().collect(),
        diff,
        ..Graded::untested(&problem.id, problem.max_score(), verdict, message)
    }
}
