//! `judge grade`

use std::path::PathBuf;

use rayon::prelude::*;

use super::{Context, Status};
use crate::authoring::Purpose;
use crate::fault::Result;
use crate::grading::ContestProblem;
use crate::units::Millis;
use crate::{report, roster};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that holds one folder a student
    submissions: PathBuf,
    /// Grade this problem; may be repeated [default: the contest in judge.toml, or all]
    #[arg(short, long = "problem", value_name = "ID")]
    problem: Vec<String>,
    /// Attach a smallest failing input to each wrong submission, spending at most TIME in all
    #[arg(long, value_name = "TIME", num_args = 0..=1, require_equals = true, default_missing_value = "60s")]
    explain: Option<Millis>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let Context { workspace, grader, .. } = context;
    let entries = workspace.contest(&arguments.problem)?;
    let ids: Vec<_> = entries.iter().map(|entry| entry.id.as_str()).collect();
    let all_ids: Vec<_> = workspace.entries().iter().map(|entry| entry.id.as_str()).collect();
    let mut roster = roster::read(&arguments.submissions, &ids, &all_ids, &workspace.languages)?;
    roster.warnings.iter().for_each(report::warning);
    grader.sandbox.keep_private(&arguments.submissions);

    let prepared: Vec<_> =
        entries.par_iter().with_max_len(1).map(|entry| context.prepare(entry, Purpose::Use)).collect();
    let mut contest = Vec::new();
    for (entry, prepared) in entries.into_iter().zip(prepared) {
        let exam = prepared.map(|prepared| {
            context.announce(&prepared);
            roster.warnings.extend(prepared.warnings);
            prepared.exam
        });
        contest.push(ContestProblem { id: entry.id.clone(), exam, points: workspace.contest_points(entry) });
    }

    let announced = roster.warnings.len();
    let mut class = grader.grade_class(&contest, roster);
    if let Some(budget) = arguments.explain {
        let warnings = grader.explain(&contest, &mut class, budget.into());

        class.warnings.extend(warnings);
    }
    context.show(&class, || report::class::marks(&class))?;
    class.warnings[announced..].iter().for_each(report::warning);
    report::class::faults(&class).iter().for_each(report::error);
    Ok(Status::of(!class.is_complete(), false))
}
