//! `judge statement`

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::Purpose;
use crate::base::fault::{Result, fault};
use crate::base::paths::shown;
use crate::report::statement::Statements;
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problems [default: the contest in judge.toml, or all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Where to write the pages
    #[arg(long, value_name = "DIR", default_value = "statements")]
    out: PathBuf,
    /// Write one page that prints as an exam paper
    #[arg(long)]
    paper: bool,
    /// The paper's title
    #[arg(long, value_name = "TEXT", requires = "paper")]
    title: Option<String>,
    /// Take the statements in statement.CODE.md, in any language [default: that of --lang]
    #[arg(long, value_name = "CODE", value_parser = language_code)]
    language: Option<String>,
}

fn language_code(text: &str) -> Result<String> {
    let is_code =
        !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
    if is_code { Ok(text.into()) } else { Err(fault!("not-a-language-code")) }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let context = Context::new(common)?;
    let (entries, statements) =
        (context.workspace.contest(&arguments.ids)?, Statements::open(&arguments.out)?);
    let only = arguments.language.as_deref().or(common.lang.map(|lang| lang.code()));
    let (mut pages, mut errors, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    if arguments.paper {
        let mut problems = Vec::new();
        for entry in entries {
            let prepared = context.prepare(entry, Purpose::Use)?;
            let points = context.workspace.contest_points(entry).unwrap_or(prepared.problem.max_score());
            problems.push((prepared, points));
        }
        let (page, lacking) = statements.write_paper(
            &problems,
            only.unwrap_or(terminal::lang().code()),
            arguments.title.as_deref(),
        )?;
        (pages, warnings) = (vec![page], lacking);
    } else {
        for entry in entries {
            match context.prepare(entry, Purpose::Use).and_then(|own| statements.write(&own, only)) {
                Ok(written) => pages.extend(written),
                Err(fault) => errors.push(fault),
            }
        }
    }
    warnings.extend(statements.close());
    let pages: Vec<_> = pages.iter().map(|page| shown(page)).collect();
    common.show(&json!({ "pages": pages, "errors": errors }), || terminal::lines(&pages))?;
    warnings.iter().for_each(terminal::warning);
    errors.iter().for_each(terminal::error);
    Ok(Status::of(!errors.is_empty(), false))
}
