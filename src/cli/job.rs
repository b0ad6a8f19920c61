//! The steps of `judge grade`, which `--watch` repeats.

use std::collections::HashSet;
use std::sync::Mutex;

use rayon::prelude::*;

use super::grade::Arguments;
use super::report::publish;
use super::{Context, Status};
use crate::authoring::{Prepared, Purpose};
use crate::base::fault::Result;
use crate::grading::{ClassResults, ContestProblem, Graded, Submission};
use crate::problem::Problem;
use crate::record::Record;
use crate::report;
use crate::roster::{Roster, Search};
use crate::workspace::Entry;

pub struct Job<'a> {
    pub arguments: &'a Arguments,
    pub context: &'a Context<'a>,
    entries: Vec<&'a Entry>,
    /// Warnings that have been printed.
    said: Mutex<HashSet<String>>,
    #[cfg(feature = "cluster")]
    coordinator: Option<crate::cluster::Coordinator<'a>>,
}

impl<'a> Job<'a> {
    pub fn new(arguments: &'a Arguments, context: &'a Context) -> Result<Self> {
        let entries = context.workspace.contest(&arguments.problem)?;
        Ok(Self {
            arguments,
            context,
            entries,
            said: Mutex::default(),
            #[cfg(feature = "cluster")]
            coordinator: arguments.queue.coordinator(&context.grader, &arguments.submissions)?,
        })
    }

    fn warn(&self, warnings: &[String]) {
        let mut said = self.said.lock().unwrap();
        warnings.iter().filter(|&warning| said.insert(warning.clone())).for_each(report::warning);
    }

    pub fn problems(&self) -> Vec<Result<Problem>> {
        self.entries.par_iter().map(|entry| self.context.workspace.load(entry)).collect()
    }

    pub fn roster(&self, problems: &[Result<Problem>]) -> Result<Roster> {
        let mut search = Search::new(&self.context.workspace, &self.entries);
        let is_output_only =
            |&index: &usize| problems[index].as_ref().is_ok_and(|problem| problem.output_only);
        search.output_only = (0..problems.len()).filter(is_output_only).collect();
        search.read(&self.arguments.submissions).inspect(|roster| self.warn(&roster.warnings))
    }

    /// The problems with their tests up to date, and the warnings about them.
    pub fn contest(&self, problems: Vec<Result<Problem>>) -> (Vec<ContestProblem>, Vec<String>) {
        let prepare = |problem: Result<Problem>| self.context.prepare_loaded(problem?, Purpose::Use);
        let prepared: Vec<_> = problems.into_par_iter().with_max_len(1).map(prepare).collect();
        let mut warnings = Vec::new();
        let entered = |(entry, prepared): (&&Entry, Result<Prepared>)| {
            let exam = prepared.map(|mut prepared| {
                warnings.append(&mut prepared.warnings);
                self.context.announce(&prepared);
                prepared.exam
            });
            ContestProblem {
                id: entry.id.clone(),
                exam,
                points: self.context.workspace.contest_points(entry),
            }
        };
        let contest = self.entries.iter().zip(prepared).map(entered).collect();
        self.warn(&warnings);
        (contest, warnings)
    }

    fn grade_all(&self, submissions: &[Submission]) -> Result<Vec<Graded>> {
        #[cfg(feature = "cluster")]
        if let Some(coordinator) = &self.coordinator {
            return coordinator.grade_all(submissions);
        }
        Ok(self.context.grader.grade_all(submissions))
    }

    /// `partial` says that the roster is only a part of the class.
    pub fn grade(&self, contest: &[ContestProblem], roster: Roster, partial: bool) -> Result<Status> {
        let Self { arguments, context, .. } = self;
        let graded = self.grade_all(&roster.submissions(contest))?;
        let mut class = ClassResults::new(contest, roster, graded);
        if let Some(budget) = arguments.explain {
            let warnings = context.grader.explain(contest, &mut class, budget.into());
            class.warnings.extend(warnings);
        }
        context.show(&class, || report::class::marks(&class))?;
        self.warn(&class.warnings);
        report::class::faults(&class).iter().for_each(report::error);
        let status = Status::of(!class.is_complete(), false);
        if let Some(folder) = &arguments.out {
            let mut record = Record::open(folder)?;
            record.add(class, partial).iter().for_each(report::warning);
            arguments.presentation.apply(&mut record)?.iter().for_each(report::warning);
            publish(&mut record)?;
        }
        Ok(status)
    }
}
