//! `judge similar`

use std::path::PathBuf;

use super::common::{Common, Status};
use crate::base::fault::Result;
use crate::course::copying;
use crate::report;
use crate::report::similar::Findings;
use crate::report::terminal;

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

    let mut warnings = Vec::new();
    let compared = copying::in_class(&workspace, class, &arguments.problem, &mut warnings);
    warnings.iter().for_each(terminal::warning);
    let findings = Findings::new(compared?, warnings);
    common.show(&findings, || report::similar::findings(&findings, arguments.show))?;
    Ok(Status::Fine)
}
