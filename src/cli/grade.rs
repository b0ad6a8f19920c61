//! `judge grade`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::report::{Presentation, publish};
use super::{Context, Status, watch};
use crate::authoring::Purpose;
use crate::fault::{Fault, Result, did_you_mean, fault, shown};
use crate::grading::ContestProblem;
use crate::record::Record;
use crate::report;
use crate::roster::{self, Roster, Search};
use crate::units::Millis;
use crate::workspace::Entry;

#[derive(clap::Args)]
pub struct Arguments {
    /// The students' work: a folder, a zip, or a Themis .contest file
    pub submissions: PathBuf,
    /// Grade this problem; may be repeated [default: the contest in judge.toml, or all]
    #[arg(short, long = "problem", value_name = "ID")]
    problem: Vec<String>,
    /// Grade this student; may be repeated [default: all]
    #[arg(short, long = "student", value_name = "NAME")]
    student: Vec<String>,
    /// Write the results, a gradebook, a report and feedback to DIR; marks that are not graded again stay
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Attach a smallest failing input to each wrong submission, spending at most TIME in all
    #[arg(long, value_name = "TIME", num_args = 0..=1, require_equals = true, default_missing_value = "60s")]
    explain: Option<Millis>,
    /// Keep grading work as it arrives or changes, and serve Themis's drop folder
    #[arg(long, conflicts_with = "student")]
    watch: bool,
    #[command(flatten)]
    presentation: Presentation,
}

pub fn no_work(class: &Path) -> Fault {
    fault!("no students' work was found in {}; give each student a folder", shown(class))
}

pub struct Job<'a> {
    pub arguments: &'a Arguments,
    pub context: &'a Context<'a>,
    entries: Vec<&'a Entry>,
    /// Warnings that have been printed.
    said: std::sync::Mutex<HashSet<String>>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let job = Job {
        arguments,
        context,
        entries: context.workspace.contest(&arguments.problem)?,
        said: Default::default(),
    };
    context.grader.sandbox.keep_private(&arguments.submissions);
    // A class list or earlier results that cannot be read are found before the work, not after it.
    arguments
        .out
        .as_deref()
        .map(|folder| arguments.presentation.apply(&mut Record::open(folder)?))
        .transpose()?;
    if arguments.watch {
        return watch::run(&job);
    }
    let mut roster = job.roster()?;
    if roster.students.is_empty() {
        return Err(no_work(&arguments.submissions));
    }
    let wanted: Vec<_> =
        arguments.student.iter().map(|name| roster::composed(name.trim_end_matches('/'))).collect();
    if let Some(absent) =
        wanted.iter().find(|&name| roster.students.iter().all(|student| student.name != *name))
    {
        return Err(fault!(
            "there is no student `{absent}`{}",
            did_you_mean(absent, roster.students.iter().map(|student| student.name.as_str()))
        ));
    }
    roster.students.retain(|student| wanted.is_empty() || wanted.contains(&student.name));
    let (contest, warnings) = job.contest();
    roster.warnings.extend(warnings);
    job.grade(&contest, roster, !wanted.is_empty())
}

impl Job<'_> {
    fn warn(&self, warnings: &[String]) {
        let mut said = self.said.lock().unwrap();
        warnings.iter().filter(|&warning| said.insert(warning.clone())).for_each(report::warning);
    }

    pub fn roster(&self) -> Result<Roster> {
        let workspace = &self.context.workspace;
        let ids: Vec<_> = self.entries.iter().map(|entry| entry.id.as_str()).collect();
        let mut search = Search::new(
            &ids,
            workspace.entries().iter().map(|entry| entry.id.as_str()),
            &workspace.languages,
        );
        search.output_only = (0..ids.len())
            .filter(|&index| workspace.load(self.entries[index]).is_ok_and(|problem| problem.output_only))
            .collect();
        search.read(&self.arguments.submissions).inspect(|roster| self.warn(&roster.warnings))
    }

    /// The problems with their tests up to date, and the warnings about them.
    pub fn contest(&self) -> (Vec<ContestProblem>, Vec<String>) {
        let prepared: Vec<_> = self
            .entries
            .par_iter()
            .with_max_len(1)
            .map(|entry| self.context.prepare(entry, Purpose::Use))
            .collect();
        let (mut contest, mut warnings) = (Vec::new(), Vec::new());
        for (entry, prepared) in self.entries.iter().zip(prepared) {
            let exam = prepared.map(|mut prepared| {
                warnings.append(&mut prepared.warnings);
                self.context.announce(&prepared);
                prepared.exam
            });
            contest.push(ContestProblem {
                id: entry.id.clone(),
                exam,
                points: self.context.workspace.contest_points(entry),
            });
        }
        self.warn(&warnings);
        (contest, warnings)
    }

    /// `partial` says that the roster is only a part of the class.
    pub fn grade(&self, contest: &[ContestProblem], roster: Roster, partial: bool) -> Result<Status> {
        let (arguments, context) = (self.arguments, self.context);
        let mut class = context.grader.grade_class(contest, roster);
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
            arguments.presentation.apply(&mut record)?;
            publish(&mut record)?;
        }
        Ok(status)
    }
}
