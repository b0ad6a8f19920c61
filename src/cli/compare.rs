//! `judge compare`

use std::fs::File;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::common::{Common, Status};

use crate::base::fault::{Result, fault};
use crate::base::files;

use crate::compare::{self, Rule, Text, builtin_checker};

use crate::base::verdict::Verdict;
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// What a program wrote
    output: PathBuf,
    /// The right answer
    answer: PathBuf,
    /// tokens, floats, lines, exact, unordered-lines or unordered-tokens
    #[arg(long, value_name = "NAME", default_value = "tokens")]
    checker: String,
    /// Take A-Z and a-z for the same letters
    #[arg(long)]
    ignore_case: bool,
    /// Require the same white space between tokens
    #[arg(long)]
    exact_spacing: bool,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<f64>,
    /// Accept numbers within this absolute error
    #[arg(long, value_name = "ERROR")]
    absolute: Option<f64>,
    /// Accept numbers within this relative error
    #[arg(long, value_name = "ERROR")]
    relative: Option<f64>,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let options = Rule {
        ignore_case: arguments.ignore_case,
        exact_spacing: arguments.exact_spacing,
        absolute: arguments.absolute.or(arguments.tolerance),
        relative: arguments.relative.or(arguments.tolerance),
        ..Rule::default()
    };
    let rule = builtin_checker(&arguments.checker, options)?;
    let (output, answer) = (open(&arguments.output)?, open(&arguments.answer)?);
    let (output, answer) = (Text::File(&output), Text::File(&answer));
    let mismatch = compare::check(&rule, output, answer)?;
    let diff = mismatch
        .as_ref()
        .map(|found| compare::diff(&rule, output, answer, found))
        .transpose()?
        .unwrap_or_default();
    let verdict = if mismatch.is_some() { Verdict::Wa } else { Verdict::Ac };
    let message = mismatch.as_ref().map(ToString::to_string).unwrap_or_default();
    let document = json!({ "verdict": verdict, "message": message, "diff": diff });
    common.show(&document, || report::run::comparison(mismatch.as_ref(), &diff))?;
    Ok(Status::of(false, mismatch.is_some()))
}

/// Checkers read by position, so a pipe is copied to a temporary file first.
fn open(path: &Path) -> Result<File> {
    let mut file = files::open(path)?;
    let kind = file.metadata()?.file_type();
    if kind.is_dir() {
        return Err(fault!("folder-not-file", path));
    }
    if kind.is_file() {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()?;
    std::io::copy(&mut file, &mut copy)?;
    Ok(copy)
}
