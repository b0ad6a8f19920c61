//! Which submissions go to workers, and which of their results can be taken as they are.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::call::{Lane, Terms, short};
use super::files::Packed;
use super::job::{Job, Paper};
use super::pace;
use crate::blob::Digest;
use crate::fault::Result;
use crate::grading::{Graded, Grader, Submission, TestResult};
use crate::sandbox::Limits;
use crate::toolchain::Installed;
use crate::units::Millis;

pub struct Plan {
    pub papers: Vec<Packed>,
    pub lanes: Vec<Lane>,
    /// One for each submission; none for those that are graded here, since nothing of theirs runs.
    pub errands: Vec<Option<Errand>>,
}

pub struct Errand {
    /// Covers all that decides the mark. The result is cached under it.
    pub key: Digest,
    pub job: Job,
    /// An index into the lanes.
    pub lane: usize,
    installed: Arc<Installed>,
}

impl Plan {
    pub fn new(grader: &Grader, terms: &Terms, submissions: &[Submission]) -> Result<Self> {
        let exams: BTreeMap<_, _> =
            submissions.iter().map(|work| (&work.exam.problem.id, work.exam)).collect();
        let papers: HashMap<_, _> = exams
            .into_par_iter()
            .map(|(id, exam)| Ok((id, Packed::new(Paper::new(exam))?)))
            .collect::<Result<_>>()?;
        let errand = |submission: &Submission| {
            let Submission { exam, .. } = submission;
            let program = grader.program_of(submission).ok()?;
            let programs = exam.referee.programs().chain([&program]);
            let needs: BTreeMap<_, _> = programs
                .map(|program| (program.source.language, program.installed.tool.version.clone()))
                .collect();
            let job = Job::new(papers[&exam.problem.id].parcel.digest(), &program.source);
            let key = Digest::of(&("job", grader.edition, exam.referee.key, program.key, &job));
            let errand = Errand { key, job, lane: 0, installed: program.installed.clone() };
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

impl Errand {
    pub fn name(&self) -> String {
        short(self.key)
    }

    /// A worker's result from an earlier run, unless everything is to run again.
    pub fn recall(&self, grader: &Grader) -> Option<Graded> {
        let graded: Graded = (!grader.fresh).then(|| grader.store.get(self.key))??;
        Some(Graded {
            tests: graded.tests.iter().map(|test| TestResult { reused: true, ..test }).collect(),
            ..graded
        })
    }

    /// Whether this machine would give the same marks, as far as a worker's result can show.
    pub fn is_settled_by(&self, graded: &Graded, submission: &Submission) -> bool {
        let is_near = |(test, result): (_, TestResult)| {
            let limits = submission.exam.problem.limits(test);
            pace::is_near(
                Millis(result.time_ms),
                Limits { time: limits.time.times(self.installed.language.time_factor()), ..limits },
            )
        };
        !submission.exam.tests.iter().zip(graded.tests.iter()).any(is_near)
            && !self.needs_add_on(&graded.message)
    }

    /// The compiler's version says nothing of the libraries that were installed beside it.
    fn needs_add_on(&self, message: &str) -> bool {
        let shows = |text: &[u8]| self.installed.language.add_ons.iter().any(|sign| text.contains_str(sign));
        shows(message.as_bytes())
            || self.job.source.files.iter().any(|(_, file)| file.bytes().is_ok_and(|text| shows(&text)))
    }
}
