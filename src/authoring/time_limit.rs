//! A time limit that follows from the problem's own solutions.

use std::sync::Arc;

use rayon::prelude::*;

use crate::base::fault::{Result, fault};
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::grading::{CachedRuns, Job, PreparedProblem, Progress, Runner, Stage, Test};
use crate::problem::{Derivation, Solution};
use crate::sandbox::Limits;

/// What a solution gets while the limit is not known.
const AMPLE: Millis = Millis::seconds(60);

/// The least multiple of the step that gives the slowest of the fast solutions its margin.
pub fn derive_time_limit(
    runner: &Runner,
    problem: &Arc<PreparedProblem>,
    solutions: &[Solution],
    derivation: Derivation,
) -> Result<Millis> {
    let Derivation { factor, step, from_accepted_only } = derivation;
    let mut fast: Vec<_> = solutions
        .iter()
        .filter(|solution| !solution.timed_tests.is_empty() && (solution.accepted || !from_accepted_only))
        .map(|solution| (solution, solution.timed_tests.clone()))
        .collect();
    // Solutions that were added to a package move its limit only if it has none of its own to time.
    if fast.is_empty() {
        let accepted = solutions.iter().filter(|solution| solution.accepted);
        fast.extend(accepted.map(|solution| (solution, (0..problem.tests.len()).collect())));
    }
    let programs = fast
        .iter()
        .map(|(solution, _)| Job::of_solution(problem, solution).program(runner))
        .collect::<Result<Vec<_>>>()?;
    (runner.progress)(Progress::Planned {
        stage: Stage::Timing,
        steps: fast.iter().map(|(_, tests)| tests.len()).sum(),
    });
    for program in &programs {
        runner.toolchains.announce(program, 1);
    }
    let compile = |program| -> Result<Option<CachedRuns>> {
        let runs = CachedRuns::new(runner, problem.clone(), program)?;
        let compiles = runner.toolchains.build(&runs.program)?.is_ok();
        Ok(compiles.then_some(runs))
    };
    let compiled: Vec<_> = programs.into_par_iter().with_max_len(1).map(compile).collect::<Result<_>>()?;
    let pairs: Vec<_> = compiled
        .iter()
        .zip(&fast)
        .filter_map(|(runs, (_, tests))| Some((runs.as_ref()?, tests)))
        .flat_map(|(runs, tests)| tests.iter().map(move |&test| (runs, &problem.tests[test])))
        .collect();
    let limits = |test: &Test, time| Limits { time, ..problem.task.limits(test) };
    let run = |&(runs, test): &(&CachedRuns, &Test)| {
        let outcome = runs.run(runner, test, limits(test, AMPLE));
        (runner.progress)(Progress::Done { steps: 1 });
        outcome
    };
    let outcomes: Vec<_> = pairs.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;

    let finished = || pairs.iter().zip(&outcomes).filter(|(_, outcome)| outcome.verdict != Verdict::Tle);
    let times = finished()
        .map(|((runs, _), outcome)| outcome.time.times(1.0 / runs.program.installed.language.time_factor()));
    let slowest = times.max().ok_or_else(|| fault!("no-solution-to-time"))?;
    let limit = Millis(slowest.times(factor.max(1.0)).0.div_ceil(step.0).max(1) * step.0);
    // A run that finished within the limit would have gone the same way under it.
    for ((runs, test), outcome) in finished().filter(|(_, outcome)| !outcome.reused) {
        runs.remember(test, limits(test, limit), outcome)?;
    }
    Ok(limit)
}
