//! `judge export`

use std::path::PathBuf;

use serde_json::json;

use super::common::{Common, Status};
use super::context::Context;
use crate::authoring::export::{package, save};
use crate::base::fault::{Result, fault};
use crate::base::paths::shown;
use crate::problem::{Destination, IcpcVersion};
use crate::report::{self, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problems [default: the contest in judge.toml, or all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// The judge to write them for
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Destination,
    /// A folder, which gets one for each problem, or a file whose name ends in .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// With --to icpc, the version of the format [default: legacy]
    #[arg(long, value_name = "VERSION")]
    icpc: Option<IcpcVersion>,
}

pub fn run(arguments: &Arguments, common: &Common) -> Result<Status> {
    if arguments.icpc.is_some() && arguments.to != Destination::Icpc {
        return Err(fault!("export-version-needs-icpc"));
    }
    let context = Context::new(common)?;
    let (scheduler, format) =
        (context.scheduler(None)?, (arguments.to, arguments.icpc.unwrap_or(IcpcVersion::Legacy)));
    let (mut ids, mut packages, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for entry in context.workspace.contest(&arguments.ids)? {
        match context.prepare_aloud(entry).and_then(|own| package(&context.runner, &scheduler, &own, format))
        {
            Ok(package) => {
                ids.push(&entry.id);
                packages.push(package);
            }
            Err(fault) => errors.push(fault),
        }
    }
    let paths = if packages.is_empty() { Vec::new() } else { save(&packages, &arguments.out, arguments.to)? };
    let exported = || ids.iter().zip(&paths).zip(&packages);
    let problems: Vec<_> =
        exported().map(|((id, path), own)| json!({ "id": id, "path": shown(path), "losses": own.losses, "notes": own.notes })).collect();
    let text = || {
        exported()
            .map(|((id, path), own)| report::problems::exported(id, path, own))
            .collect::<Vec<_>>()
            .join("\n")
    };
    common.show(&json!({ "problems": problems, "errors": errors }), text)?;
    errors.iter().for_each(terminal::error);
    Ok(Status::of(!errors.is_empty(), false))
}
