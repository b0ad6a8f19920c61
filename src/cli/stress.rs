//! `judge stress`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::explain::explain_stressed;
use crate::authoring::stress::{Stress, Subject, input_named, save_test, stress_program};
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::paths::shown;
use crate::base::units::Millis;
use crate::report;
use crate::report::terminal;
use crate::workspace::Entry;

#[derive(clap::Args)]
pub struct Arguments {
    /// The program's source
    file: PathBuf,
    /// The problem [default: the one that the file is named after]
    #[arg(short, long, value_name = "ID")]
    problem: Option<String>,
    #[command(flatten)]
    budget: Budget,
    /// Trust this program instead of the reference
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Keep to this group's bounds
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Shrink this failing test, named or as a file, instead of searching
    #[arg(long, value_name = "TEST")]
    from: Option<String>,
    /// Add the counterexample to the problem's tests
    #[arg(long)]
    save: bool,
    /// Say why the program fails on the counterexample
    #[arg(long)]
    explain: bool,
}

#[derive(clap::Args)]
pub struct Budget {
    /// Repeat the search that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after N cases [default: 5000, or 20 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop searching after a time such as 30s
    #[arg(long, value_name = "TIME")]
    time: Option<Millis>,
}

impl Budget {
    pub fn stress(&self) -> Stress {
        Stress { seed: self.seed, cases: self.cases, time: self.time.map(Into::into), ..Stress::default() }
    }
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    let context = Context::new(common)?;
    let entry = context.workspace.problem_for(&arguments.file, arguments.problem.as_deref())?;
    let problem = context.workspace.load(entry)?;

    let start = arguments.from.as_deref().map(|test| input_of(test, entry, &context)).transpose()?;
    let stress = Stress {
        against: arguments.against.clone(),
        group: arguments.group.clone(),
        ..arguments.budget.stress()
    };
    let subject = Subject { path: &arguments.file, io: common.io, start };
    let stressed = stress_program(&context.runner, &problem, subject, &stress)
        .map_err(|error| error.into_fault(&entry.id))?;

    let found = stressed.counterexample.as_ref();
    let diagnosed = match found {
        Some(found) if arguments.explain => {
            explain_stressed(&context.runner, &problem, common.io, &arguments.file, found)?
        }
        _ => Default::default(),
    };
    let to_save = found.and_then(|found| found.test.as_ref()).filter(|_| arguments.save);
    let saved = to_save.map(|test| save_test(&context.runner, &problem, test, stress.group.as_deref()));
    let mut document = json!({
        "found": found.is_some(), "cases": stressed.cases, "seed": stressed.seed, "warnings": stressed.warnings,
        "climbed": stressed.climbed, "verdict": "AC", "input": null, "expected": null, "output": null,
        "saved": saved.as_ref().and_then(|saved| Some(shown(&saved.as_ref().ok()?.0))),
    });
    for (key, value) in json!(found).as_object().into_iter().flatten() {
        document[key] = value.clone();
    }
    if arguments.explain {
        document["diagnosis"] = json!(diagnosed.diagnosis);
    }
    let why = || {
        diagnosed
            .diagnosis
            .iter()
            .map(|found| format!("\n{}", report::diagnosis::diagnosis(found)))
            .collect::<String>()
    };
    common.show(&document, || report::stress::stressed(&stressed, arguments.from.as_deref()) + &why())?;
    stressed.warnings.iter().chain(&diagnosed.warning).for_each(terminal::warning);
    match saved {
        Some(Ok((path, group))) => {
            terminal::note(match &group.name {
                Some(group) => msg!("saved-in-group", path, group),
                None => msg!("saved", path),
            });
        }
        Some(Err(error)) => {
            terminal::error(error.into_fault(&entry.id));
            return Ok(Status::Failed);
        }
        None => {}
    }
    Ok(Status::of(false, found.is_some()))
}

fn input_of(test: &str, entry: &Entry, context: &Context) -> Result<Blob> {
    if Path::new(test).is_file() {
        return context.runner.store.clean_file(Path::new(test));
    }
    input_named(&context.prepare_aloud(entry)?.prepared, test)
}
