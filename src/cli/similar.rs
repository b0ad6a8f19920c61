//! `judge similar`

use std::path::PathBuf;

use super::{Common, Status, grade};
use crate::base::fault::Result;
use crate::report;
use crate::report::similar::{Compared, Findings, NOTE, Source};
use crate::roster::{Search, Student, Work};
use crate::similarity;

#[derive(clap::Args)]
pub struct Arguments {
    /// The students' work: a folder, a zip, or a Themis .contest file
    submissions: PathBuf,
    /// Check this problem; may be repeated [default: the contest in judge.toml, or all]
    #[arg(short, long = "problem", value_name = "ID")]
    problem: Vec<String>,
    /// Show the first N pairs of each problem side by side
    #[arg(long, value_name = "N", default_value_t = 3)]
    show: usize,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let class = &arguments.submissions;
    let workspace = common.for_class(class).workspace()?;
    common.start_jobs()?;

    let entries = workspace.contest(&arguments.problem)?;
    let roster = Search::new(&workspace, &entries).read(class)?;
    let mut findings = Findings { note: NOTE, problems: Vec::new(), warnings: roster.warnings };
    for (problem, entry) in entries.into_iter().enumerate() {
        findings.problems.push(compare(&entry.id, problem, &roster.students, &mut findings.warnings)?);
    }
    findings.warnings.iter().for_each(report::warning);
    if roster.students.is_empty() {
        return Err(grade::no_work(class));
    }
    common.show(&findings, || report::similar::findings(&findings, arguments.show))?;
    Ok(Status::Fine)
}

fn compare(id: &str, problem: usize, students: &[Student], warnings: &mut Vec<String>) -> Result<Compared> {
    let mut sources = Vec::new();
    for student in students {
        match &student.work[problem] {
            Work::Handed(handed) => {
                sources.push(Source {
                    student: student.name.clone(),
                    path: handed.path.clone(),
                    text: handed.text(),
                });
            }
            Work::Unreadable(fault) => {
                warnings.push(format!("{id} of {} is not compared: {fault}", student.name))
            }
            Work::Missing(_) => {}
        }
    }
    let texts: Vec<_> = sources.iter().map(|source| (source.path.as_path(), source.text.as_str())).collect();
    let pairs = similarity::find(&texts);
    Ok(Compared { id: id.into(), sources, pairs })
}
