//! The problems that a run of `grade` is for.

use std::sync::Arc;

use rayon::prelude::*;

use super::intake::{RunProblem, Selection};
use super::ledger::{Ledger, ProblemVersion, TestSummary};
use crate::authoring::{Preparation, Purpose, prepare};
use crate::base::excerpt::Excerpt;
use crate::base::fault::Result;
use crate::base::message::{Message, msg};
use crate::grading::{PreparedProblem, Runner, Scheduler, Test};
use crate::problem::{IoMode, Problem};
use crate::workspace::{Entry, Workspace};

/// What finds, prepares and grades problems.
#[derive(Clone, Copy)]
pub struct Graders<'a> {
    pub workspace: &'a Workspace,
    pub runner: &'a Arc<Runner>,
    pub scheduler: &'a Scheduler,
    /// Where students' programs read and write, if not where each problem says.
    pub io: Option<IoMode>,
}

pub struct Contest {
    /// What the ledger keeps of each problem.
    pub problems: Vec<RunProblem>,
    /// One for each problem. A broken one does not stop the others.
    pub preparations: Vec<Result<Preparation>>,
}

/// The problems to grade: those that are `named`, else those of the earlier round that is continued, else those of
/// `[contest]`, else all.
pub fn select<'a>(
    workspace: &'a Workspace,
    ledger: &Ledger,
    named: &[String],
    round: Option<&str>,
) -> Result<(Vec<&'a Entry>, Selection)> {
    if !named.is_empty() {
        return Ok((workspace.contest(named)?, Selection::Named));
    }
    let class = ledger.class();
    if let Some(earlier) = round.and_then(|name| class.round_called(name))
        && class.latest_round() != Some(earlier)
    {
        let columns = class.counted_columns().into_iter().map(|column| &class.columns[column]);
        let own = columns
            .filter(|column| column.round == earlier)
            .flat_map(|column| workspace.entry(&column.key.problem));
        let own: Vec<_> = own.collect();
        if !own.is_empty() {
            return Ok((own, Selection::All));
        }
    }
    let selection = if workspace.listed_problems().is_empty() { Selection::All } else { Selection::Contest };
    Ok((workspace.contest(&[])?, selection))
}

/// A warning for each problem that is in the round's total but can no longer be found.
pub fn vanished(workspace: &Workspace, ledger: &Ledger, round: Option<&str>) -> Vec<Message> {
    let class = ledger.class();
    let round = round.map_or(class.latest_round(), |name| class.round_called(name));
    let listed = workspace.listed_problems();
    let will_stay =
        |id: &str| listed.is_empty() || listed.iter().any(|listed| listed.eq_ignore_ascii_case(id));
    let columns = class.counted_columns().into_iter().map(|column| &class.columns[column]);
    let ids = columns.filter(|column| Some(column.round) == round).map(|column| &column.key.problem);
    ids.filter(|id| workspace.entry(id).is_err() && will_stay(id))
        .map(|problem| {
            msg!("problem-vanished", problem, problems = workspace.problems, folder = ledger.folder())
        })
        .collect()
}

impl Contest {
    /// Brings the tests of the `loaded` problems up to date. There is one for each of `entries`.
    pub fn prepare(
        graders: Graders,
        entries: &[&Entry],
        loaded: Vec<Result<Problem>>,
        purpose: Purpose,
    ) -> Self {
        let (runner, io) = (graders.runner, graders.io);
        let prepare_one = |(entry, problem): (&&Entry, Result<Problem>)| {
            prepare(runner, problem?, purpose, io).map_err(|error| error.into_fault(&entry.id))
        };
        let preparations: Vec<_> = entries.par_iter().zip(loaded).with_max_len(1).map(prepare_one).collect();
        let describe = |(entry, preparation): (&&Entry, &Result<Preparation>)| RunProblem {
            id: entry.id.clone(),
            version: preparation.as_ref().ok().map(|preparation| version_of(&preparation.prepared)),
            points: graders.workspace.contest_points(entry),
        };
        Self { problems: entries.iter().zip(&preparations).map(describe).collect(), preparations }
    }

    pub fn prepared(&self, problem: usize) -> Option<&Arc<PreparedProblem>> {
        self.preparations[problem].as_ref().ok().map(|preparation| &preparation.prepared)
    }
}

fn version_of(problem: &PreparedProblem) -> ProblemVersion {
    let summary = |test: &Test| {
        // A file that cannot be read is reported when a program is run on it.
        let kept =
            |file| Excerpt::of_blob(file, if test.sample { Excerpt::SAMPLE } else { Excerpt::GLIMPSE }).ok();
        TestSummary {
            name: test.name.to_string(),
            sample: test.sample,
            input: kept(&test.input),
            answer: kept(&test.answer),
        }
    };
    ProblemVersion {
        digest: Some(problem.digest()),
        title: problem.title.clone(),
        max_score: problem.max_score(),
        time_ms: problem.task.time.0,
        tests: problem.tests.iter().map(summary).collect(),
    }
}
