//! Which submissions go to workers, and which of their results can be taken as they are.

use std::collections::{BTreeMap, HashMap};

use bstr::ByteSlice;
use rayon::prelude::*;

use super::call::{Lane, Terms, short};
use super::files::Packed;
use super::job::{Job, Paper};
use super::pace;
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::units::Millis;
use crate::base::verdict::Verdict;
use crate::grading::{Graded, Grader, Submission, TestResult};
use crate::sandbox::Limits;
use crate::toolchain::Program;

pub struct Plan {
    pub papers: Vec<Packed>,
    pub lanes: Vec<Lane>,
    /// One for each submission; none for those that are graded here, as nothing of theirs runs or they need an add-on.
    pub errands: Vec<Option<Errand>>,
}

pub struct Errand {
    /// Covers all that decides the mark. The result is cached under it.
    key: Digest,
    pub name: String,
    pub job: Job,
    /// An index into the lanes.
    pub lane: usize,
    time_factor: f64,
    /// Those of its language, and of its checker's.
    add_ons: Vec<String>,
}

impl Plan {
    pub fn new(grader: &Grader, terms: &Terms, submissions: &[Submission]) -> Result<Self> {
        let exams: BTreeMap<_, _> =
            submissions.iter().map(|work| (&work.exam.problem.id, work.exam)).collect();
        let papers: HashMap<_, _> = exams
            .into_par_iter()
            .map(|(id, exam)| Ok((id, Packed::new(Paper::new(grader, exam)?)?)))
            .collect::<Result<_>>()?;
        let errand = |submission: &Submission| {
            let Submission { exam, .. } = submission;
            let source = grader.source_of(&exam.problem, submission.source).ok()?;
            let program = grader.toolchains.program(source.clone(), exam.usage()).ok()?;
            let programs: Vec<_> = exam.referee.programs().chain([&program]).collect();
            if programs.iter().any(|program| uses_add_on(program)) {
                return None;
            }
            let needs: BTreeMap<_, _> = programs
                .iter()
                .map(|program| (program.source.language, program.installed.tool.version.clone()))
                .collect();
            let job = Job::new(papers[&exam.problem.id].parcel.digest(), source);
            let key = Digest::of(&("job", grader.edition, exam.referee.key, program.key, &job));
            let errand = Errand {
                key,
                name: short(Digest::of(&(key, grader.fresh))),
                job,
                lane: 0,
                time_factor: program.installed.language.time_factor(),
                add_ons: programs
                    .iter()
                    .flat_map(|program| program.installed.language.add_ons.clone())
                    .collect(),
            };
            Some((errand, Vec::from_iter(needs)))
        };
        let mut lanes: Vec<Lane> = Vec::new();
        let mut in_lane = |(errand, needs): (Errand, Vec<_>)| {
            let lane = lanes.iter().position(|lane| lane.needs == needs).unwrap_or(lanes.len());
            lanes.extend((lane == lanes.len()).then(|| terms.lane(needs)));
            Errand { lane, ..errand }
        };

        let errands: Vec<_> = submissions.par_iter().map(errand).collect();
        let errands = errands.into_iter().map(|errand| errand.map(&mut in_lane)).collect();
        Ok(Self { papers: papers.into_values().collect(), lanes, errands })
    }
}

/// A compiler's version says nothing of the libraries that were installed beside it.
fn uses_add_on(Program { source, installed, .. }: &Program) -> bool {
    let mut texts = source.files.iter().flat_map(|(_, file)| file.bytes());
    texts.any(|text| installed.language.add_ons.iter().any(|sign| text.contains_str(sign)))
}

/// A worker's result, or `None` for one that is left to this machine.
pub type Settled = Option<Graded>;

impl Errand {
    /// What came of it in an earlier run, unless everything is to run again.
    pub fn recall(&self, grader: &Grader) -> Option<Settled> {
        let settled: Settled = (!grader.fresh).then(|| grader.store.get(self.key))??;
        Some(settled.map(|graded| Graded {
            tests: graded.tests.iter().map(|test| TestResult { reused: true, ..test }).collect(),
            ..graded
        }))
    }

    /// Takes a worker's result unless this machine might give other marks, and remembers that.
    pub fn settle(&self, grader: &Grader, graded: &Graded, submission: &Submission) -> Settled {
        let is_near = |(test, result): (_, TestResult)| {
            let limits = submission.exam.problem.limits(test);
            pace::is_near(
                Millis(result.time_ms),
                Limits { time: limits.time.times(self.time_factor), ..limits },
            )
        };
        let may_lack_library = graded.verdict == Verdict::Ce
            || graded.tests.iter().any(|test| {
                let message = test.message();
                self.add_ons.iter().any(|sign| message.contains(sign))
            });
        let is_in_doubt =
            may_lack_library || submission.exam.tests.iter().zip(graded.tests.iter()).any(is_near);
        let settled = (!is_in_doubt).then(|| graded.clone());
        // A cache that cannot be written costs only the resuming.
        let _ = grader.store.put(self.key, &settled);
        settled
    }
}
