//! Which jobs go to workers, and which of their results can be taken as they are.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::announcement::{Lane, Terms, short};
use super::files::Packed;
use super::messages::JobMessage;
use super::speed;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::paths::shown;
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Job, PreparedProblem, Runner, Submitted, TestResult};
use crate::sandbox::Limits;
use crate::toolchain::Program;

pub struct Plan {
    pub problems: Vec<Packed>,
    pub lanes: Vec<Lane>,
    /// One for each job; none for those that are graded here, as nothing of theirs runs or they need an add-on.
    pub remote: Vec<Option<RemoteJob>>,
}

pub struct RemoteJob {
    /// Covers all that decides the mark. The result is cached under it.
    key: Digest,
    pub name: String,
    pub message: JobMessage,
    /// An index into the lanes.
    pub lane: usize,
    time_factor: f64,
    /// Those of its language, and of its checker's.
    add_ons: Vec<String>,
}

/// The languages that a job needs, by index, each with its compiler's version.
type Needs = Vec<(usize, String)>;

impl Plan {
    pub fn new(runner: &Runner, terms: &Terms, jobs: &[Job]) -> Result<Self> {
        let address = |job: &Job| Arc::as_ptr(&job.problem).addr();
        let distinct: HashMap<_, _> = jobs.iter().map(|job| (address(job), &*job.problem)).collect();
        let pack = |(address, own): (usize, &PreparedProblem)| {
            let copy = PreparedProblem::new(
                own.title.clone(),
                own.task.clone(),
                own.tests.clone(),
                own.groups.clone(),
            );
            Ok((address, Packed::new(copy)?))
        };
        let problems: HashMap<_, _> = distinct.into_par_iter().map(pack).collect::<Result<_>>()?;
        let remote: Vec<_> = jobs
            .par_iter()
            .map(|job| RemoteJob::new(runner, job, problems[&address(job)].bundle.digest()))
            .collect();

        let mut lanes: Vec<Lane> = Vec::new();
        let mut in_lane = |(job, needs): (RemoteJob, Needs)| {
            let lane = lanes.iter().position(|lane| lane.needs == needs).unwrap_or(lanes.len());
            if lane == lanes.len() {
                lanes.push(terms.lane(needs));
            }
            RemoteJob { lane, ..job }
        };
        let remote = remote.into_iter().map(|job| job.map(&mut in_lane)).collect();
        Ok(Self { problems: problems.into_values().collect(), lanes, remote })
    }
}

/// A compiler's version says nothing of the libraries that were installed beside it.
fn uses_add_on(Program { source, installed, .. }: &Program) -> bool {
    let mut texts = source.files.iter().flat_map(|(_, file)| file.bytes());
    texts.any(|text| installed.language.add_ons.iter().any(|sign| text.contains_str(sign)))
}

impl RemoteJob {
    fn new(runner: &Runner, job: &Job, problem: Digest) -> Option<(Self, Needs)> {
        let Submitted::ByStudent(file) = &job.submitted else { return None };
        let (program, checker) = (job.program(runner).ok()?, job.problem.checker(runner).ok()?);
        let programs: Vec<_> = checker.programs().chain([&program]).collect();
        if programs.iter().any(|program| uses_add_on(program)) {
            return None;
        }
        let needs: BTreeMap<_, _> = programs
            .iter()
            .map(|program| (program.source.language, program.installed.tool.version.clone()))
            .collect();
        let message = JobMessage { problem, path: shown(&file.path), source: Blob::new(&*file.bytes) };
        let key = Digest::of(&("job", runner.build_id, checker.key, program.key, &message));
        let remote = Self {
            key,
            name: short(Digest::of(&(key, runner.fresh))),
            message,
            lane: 0,
            time_factor: program.installed.language.time_factor(),
            add_ons: programs.iter().flat_map(|program| program.installed.language.add_ons.clone()).collect(),
        };
        Some((remote, needs.into_iter().collect()))
    }

    /// What [`accept`](Self::accept) gave in an earlier run.
    pub fn recall(&self, runner: &Runner) -> Option<Option<Evaluation>> {
        let accepted: Option<Evaluation> = runner.recall(self.key)?;
        Some(accepted.map(|evaluation| Evaluation { tests: evaluation.tests.as_reused(), ..evaluation }))
    }

    /// Takes a worker's result unless this machine might give another mark, and remembers that.
    pub fn accept(
        &self,
        runner: &Runner,
        evaluation: &Evaluation,
        problem: &PreparedProblem,
    ) -> Option<Evaluation> {
        let is_near_limit = |(test, result): (_, TestResult)| {
            let limits = problem.task.limits(test);
            speed::is_near(
                Millis(result.time_ms),
                Limits { time: limits.time.times(self.time_factor), ..limits },
            )
        };
        let names_add_on = |test: TestResult| {
            let reason = test.message().to_string();
            self.add_ons.iter().any(|sign| reason.contains(sign))
        };
        let may_lack_library = evaluation.verdict == Verdict::Ce || evaluation.tests.iter().any(names_add_on);
        let is_in_doubt =
            may_lack_library || problem.tests.iter().zip(evaluation.tests.iter()).any(is_near_limit);
        let accepted = (!is_in_doubt).then(|| evaluation.clone());
        // A cache that cannot be written costs only the resuming.
        let _ = runner.remember(self.key, &accepted);
        accepted
    }
}
