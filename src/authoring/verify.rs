//! Checks that a problem is sound.

use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;

use super::probes::{self, Probe};
use super::promises::broken_promise;
use super::{Purpose, Stress, Unfit};
use crate::base::fault::Result;
use crate::grading::{Exam, Graded, Grader, Submission, Submitted};
use crate::problem::{Problem, Solution};

use crate::base::verdict::Verdict;

#[derive(Default, Serialize)]
pub struct Verified {
    pub id: String,
    pub ok: bool,
    /// Mistakes in the problem.
    pub findings: Vec<String>,
    pub warnings: Vec<String>,
    /// What kept the check from being done.
    pub errors: Vec<String>,
    pub solutions: Vec<Graded>,
    /// What `--stress` tried without finding anything.
    pub stressed: Vec<String>,
    /// For each solution: its name, and its verdict in each group.
    #[serde(skip)]
    pub matrix: Vec<(String, Vec<Verdict>)>,
    #[serde(skip)]
    pub groups: Vec<String>,
}

impl Grader {
    pub(crate) fn verify_all(
        &self,
        problems: Vec<(String, Result<Problem>)>,
        stress: Option<&Stress>,
    ) -> Vec<Verified> {
        let prepare = |(id, problem): (String, Result<Problem>)| {
            let mut report = Verified { id, ..Verified::default() };
            let prepared =
                problem.map_err(Unfit::from).and_then(|problem| self.prepare(problem, Purpose::Verify));
            let exam = report.note(prepared).and_then(|prepared| {
                report.warnings = [
                    prepared.warnings,
                    prepared.exam.problem.notes.iter().map(ToString::to_string).collect(),
                    probes::weak_tests(&prepared.exam, &prepared.reached),
                ]
                .concat();
                // Verdicts from a broken checker would say nothing.
                let warnings =
                    report.note(Probe::new(self, &prepared.exam).and_then(|probe| probe.checker()))?;
                report.warnings.extend(warnings);
                Some(prepared.exam)
            });
            (report, exam)
        };
        let (mut reports, exams): (Vec<_>, Vec<_>) =
            problems.into_par_iter().with_max_len(1).map(prepare).unzip();
        let generated_by = Instant::now();

        let submissions = exams
            .iter()
            .flatten()
            .flat_map(|exam| exam.problem.solutions.iter().map(|solution| exam.submission(solution)));
        let mut graded = self.grade_all(&submissions.collect::<Vec<_>>()).into_iter();
        for (report, exam) in reports.iter_mut().zip(&exams) {
            report.solutions =
                graded.by_ref().take(exam.as_ref().map_or(0, |exam| exam.problem.solutions.len())).collect();
        }
        reports.par_iter_mut().zip(&exams).with_max_len(1).for_each(|(report, exam)| {
            if let Some(exam) = exam
                && let Some(probe) = report.note(Probe::new(self, exam))
            {
                report.review_solutions(exam);
                let probed =
                    rayon::join(|| probe.time_limit(&report.solutions), || probe.generators(generated_by));
                for warnings in [probed.0, probed.1] {
                    let warnings = report.note(warnings);
                    report.warnings.extend(warnings.unwrap_or_default());
                }
            }
        });
        for (report, exam) in reports.iter_mut().zip(&exams) {
            if let Some((exam, stress)) = exam.as_ref().zip(stress) {
                report.stress_accepted(self, &exam.problem, stress);
            }
            report.ok = report.findings.is_empty() && report.errors.is_empty();
        }
        reports
    }
}

impl Exam {
    pub(super) fn submission<'a>(&'a self, solution: &'a Solution) -> Submission<'a> {
        Submission { exam: self, source: Submitted::BySetter(&solution.path) }
    }
}

impl Verified {
    /// Records what went wrong, if anything did.
    fn note<T>(&mut self, result: Result<T, Unfit>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(Unfit::Flaws(flaws)) => self.findings.extend(flaws),
            Err(Unfit::Fault(fault)) => self.errors.push(fault.to_string()),
        }
        None
    }

    /// Each accepted solution meets the reference, so through it they all meet each other.
    fn stress_accepted(&mut self, grader: &Grader, problem: &Problem, stress: &Stress) {
        let mut accepted: Vec<_> = problem.solutions.iter().filter(|solution| solution.accepted).collect();
        if accepted.len() > 1 {
            accepted.retain(|solution| Some(solution.path.as_path()) != problem.trusted());
        }
        for solution in accepted {
            let Some(stressed) = self.note(grader.stress_from(problem, &solution.path, stress, None)) else {
                return;
            };
            self.warnings.extend(stressed.warnings);
            match stressed.counterexample {
                None => self.stressed.push(format!(
                    "{} agrees with the reference on {} cases (--seed {})",
                    solution.name, stressed.cases, stressed.seed
                )),
                Some(found) => {
                    let input: String = found.input.chars().take(400).collect();
                    self.findings.push(format!(
                        "{} or the reference is wrong (--seed {}): {} gets {}, {}, on the input\n{}",
                        solution.name,
                        stressed.seed,
                        solution.name,
                        found.verdict,
                        found.message,
                        input.trim_end()
                    ));
                }
            }
        }
    }

    fn review_solutions(&mut self, exam: &Exam) {
        let problem = &exam.problem;
        self.groups = problem.groups.iter().map(|group| group.name.clone().unwrap_or_default()).collect();
        if problem.solutions.is_empty() {
            self.warnings.push("there are no solutions to run; add one to solutions/accepted/".into());
        }
        for (solution, graded) in problem.solutions.iter().zip(&self.solutions) {
            let results: Vec<_> = graded.tests.iter().collect();
            let in_group = |tests: &[usize]| {
                let mut verdicts =
                    tests.iter().map(|&test| results.get(test).map_or(graded.verdict, |test| test.verdict));
                verdicts.find(|verdict| *verdict != Verdict::Ac).unwrap_or(Verdict::Ac)
            };
            self.matrix.push((
                solution.name.clone(),
                problem.groups.iter().map(|group| in_group(&group.tests)).collect(),
            ));
            match graded.score {
                None => self.errors.push(format!("{}: {}", solution.name, graded.message)),
                Some(score) => self.findings.extend(broken_promise(solution, graded, score)),
            }
        }
    }
}
