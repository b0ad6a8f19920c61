//! Checks that a problem is sound.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;

use super::checks::{self, Checks};
use super::error::ProblemError;
use super::expectations::unexpected_result;
use super::prepare::{Preparation, Purpose, prepare};
use super::stress::{Stress, Subject, stress_program};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::spelling::did_you_mean;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Job, Priority, Runner, Scheduler, results_channel};
use crate::problem::{Problem, Solution};

#[derive(Default, Serialize)]
pub struct Verified {
    pub id: String,
    pub ok: bool,
    /// Mistakes in the problem.
    pub findings: Vec<Message>,
    pub warnings: Vec<Message>,
    /// What kept the check from being done.
    pub errors: Vec<Message>,
    pub solutions: Vec<Evaluation>,
    /// What `--stress` tried without finding anything.
    pub stressed: Vec<Message>,
    /// For each solution: its name, and its verdict in each group.
    #[serde(skip)]
    pub matrix: Vec<(String, Vec<Verdict>)>,
    #[serde(skip)]
    pub groups: Vec<Option<String>>,
}

/// What to verify beyond the tests, and whom to tell meanwhile.
pub struct Verification<'a> {
    /// The solutions to run, by the ends of their paths. With none named, all are.
    pub solutions: &'a [String],
    /// With this, the accepted solutions are also held against each other.
    pub stress: Option<Stress>,
    /// Hears of each solution's result as it comes.
    pub tell: &'a dyn Fn(Message),
}

/// Each problem comes with its id.
pub fn verify_all(
    runner: &Arc<Runner>,
    scheduler: &Scheduler,
    problems: Vec<(String, Result<Problem>)>,
    Verification { solutions: chosen, stress, tell }: Verification,
) -> Result<Vec<Verified>> {
    let start = |(id, problem)| {
        let mut report = Verified { id, ..Verified::default() };
        let preparation = report.check_tests(runner, problem);
        (report, preparation)
    };
    let (mut reports, mut preparations): (Vec<_>, Vec<_>) =
        problems.into_par_iter().with_max_len(1).map(start).unzip();
    let generated_by = Instant::now();
    keep_chosen(
        &mut preparations.iter_mut().flatten().map(|own| &mut own.problem).collect::<Vec<_>>(),
        chosen,
    )?;
    let mut sound: Vec<_> = reports
        .iter_mut()
        .zip(&preparations)
        .filter_map(|(report, preparation)| Some((report, preparation.as_ref()?)))
        .collect();

    let jobs = sound.iter().flat_map(|(_, Preparation { problem, prepared, .. })| {
        problem.solutions.iter().map(|solution| Job::of_solution(prepared, solution))
    });
    let (listener, results) = results_channel(runner);
    let (total, mut finished) =
        (scheduler.submit(runner, jobs.collect(), Priority::Normal, &listener).len(), BTreeMap::new());
    for (id, evaluation) in results.iter().take(total) {
        tell(msg!(
            "verify-progress",
            done = finished.len() + 1,
            total,
            source = evaluation.source,
            verdict = evaluation.verdict
        ));
        finished.insert(id, evaluation);
    }
    let mut evaluations = finished.into_values();
    for (report, preparation) in &mut sound {
        report.solutions = evaluations.by_ref().take(preparation.problem.solutions.len()).collect();
    }
    sound
        .par_iter_mut()
        .with_max_len(1)
        .for_each(|(report, preparation)| report.check_results(runner, preparation, generated_by));
    if let Some(stress) = &stress {
        for (report, preparation) in sound {
            report.stress_accepted(runner, &preparation.problem, stress);
        }
    }
    for report in &mut reports {
        report.ok = report.findings.is_empty() && report.errors.is_empty();
    }
    Ok(reports)
}

/// A name that no problem has is a mistake, unless a problem is too broken to show its solutions.
fn keep_chosen(problems: &mut [&mut Problem], chosen: &[String]) -> Result<()> {
    let is_called = |solution: &Solution, name: &String| {
        let path = &solution.path;
        [Some(path.as_path()), Some(&path.with_extension("")), path.parent()]
            .into_iter()
            .flatten()
            .any(|own| own.ends_with(name.trim_start_matches("./")))
    };
    let all = || problems.iter().flat_map(|problem| &problem.solutions);
    if let Some(name) =
        chosen.iter().find(|name| !problems.is_empty() && !all().any(|solution| is_called(solution, name)))
    {
        let hint = did_you_mean(
            name,
            all().flat_map(|solution| {
                [solution.name.as_str()].into_iter().chain(solution.name.rsplit('/').next())
            }),
        );
        return Err(fault!("verify-no-such-solution", name, hint));
    }
    for problem in problems.iter_mut().filter(|_| !chosen.is_empty()) {
        problem.solutions.retain(|solution| chosen.iter().any(|name| is_called(solution, name)));
    }
    Ok(())
}

impl Verified {
    /// Makes the tests and tries the checker. `None` means that running the solutions would show nothing.
    fn check_tests(&mut self, runner: &Runner, problem: Result<Problem>) -> Option<Preparation> {
        let problem = self.note(problem.map_err(ProblemError::from))?;
        let preparation = self.note(prepare(runner, problem, Purpose::Verify, None))?;
        self.warnings =
            [&preparation.warnings[..], &preparation.problem.notes, &checks::weak_tests(&preparation)]
                .concat();
        let warnings = self.note(Checks::new(runner, &preparation).and_then(|checks| checks.checker()))?;
        self.warnings.extend(warnings);
        Some(preparation)
    }

    fn check_results(&mut self, runner: &Runner, preparation: &Preparation, generated_by: Instant) {
        let Some(checks) = self.note(Checks::new(runner, preparation)) else { return };
        self.review_solutions(&preparation.problem);
        let (time_limit, generators) =
            rayon::join(|| checks.time_limit(&self.solutions), || checks.generators(generated_by));
        for checked in [time_limit, generators, checks.easy_tests(), checks.examples()] {
            let warnings = self.note(checked);
            self.warnings.extend(warnings.unwrap_or_default());
        }
    }

    /// Records what went wrong, if anything did.
    fn note<T>(&mut self, result: Result<T, ProblemError>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(ProblemError::Findings(findings)) => self.findings.extend(findings),
            Err(ProblemError::Fault(fault)) => self.errors.push(fault.to_message()),
        }
        None
    }

    /// Each accepted solution meets the reference, so through it they all meet each other.
    fn stress_accepted(&mut self, runner: &Runner, problem: &Problem, stress: &Stress) {
        let mut accepted: Vec<_> = problem.solutions.iter().filter(|solution| solution.accepted).collect();
        if accepted.len() > 1 {
            accepted.retain(|solution| Some(solution.path.as_path()) != problem.trusted());
        }
        for solution in accepted {
            let subject = Subject { path: &solution.path, io: None, start: None };
            let Some(stressed) = self.note(stress_program(runner, problem, subject, stress)) else {
                return;
            };
            self.warnings.extend(stressed.warnings);
            match stressed.counterexample {
                None => self.stressed.push(msg!(
                    "solutions-agree",
                    name = solution.name,
                    cases = stressed.cases,
                    seed = stressed.seed
                )),
                Some(found) => {
                    let input: String = found.input.chars().take(400).collect();
                    self.findings.push(msg!(
                        "solutions-disagree",
                        name = solution.name,
                        seed = stressed.seed,
                        verdict = found.verdict,
                        reason = found.message,
                        input = input.trim_end()
                    ));
                }
            }
        }
    }

    fn review_solutions(&mut self, problem: &Problem) {
        self.groups = problem.groups.iter().map(|group| group.name.clone()).collect();
        if problem.solutions.is_empty() {
            self.warnings.push(msg!("no-solutions"));
        }
        for (solution, evaluation) in problem.solutions.iter().zip(&self.solutions) {
            let results: Vec<_> = evaluation.tests.iter().collect();
            let in_group = |tests: &[usize]| {
                let mut verdicts = tests
                    .iter()
                    .map(|&test| results.get(test).map_or(evaluation.verdict, |test| test.verdict));
                verdicts.find(|verdict| *verdict != Verdict::Ac).unwrap_or(Verdict::Ac)
            };
            self.matrix.push((
                solution.name.clone(),
                problem.groups.iter().map(|group| in_group(&group.tests)).collect(),
            ));
            for (group, allowed) in &solution.in_groups {
                let declared = problem.groups.iter().find(|own| own.name.as_ref() == Some(group));
                if let Some(verdict) =
                    declared.map(|own| in_group(&own.tests)).filter(|verdict| !allowed.contains(verdict))
                {
                    let expected = Message::join(" | ", allowed);
                    self.findings.push(msg!(
                        "should-get-in-group",
                        name = solution.name,
                        expected,
                        group,
                        verdict
                    ));
                }
            }
            match evaluation.score {
                None => self.errors.push(evaluation.message.about(&solution.name)),
                Some(score) => self.findings.extend(unexpected_result(solution, evaluation, score)),
            }
        }
    }
}
