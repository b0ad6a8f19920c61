//! `judge schema`

use schemars::generate::SchemaSettings;

use super::common::Status;
use crate::base::fault::Result;
use crate::report::terminal;
use crate::{problem, workspace};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to describe
    file: File,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum File {
    /// judge.toml
    Judge,
    /// problem.toml
    Problem,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    // The newest draft that editors' TOML support reads.
    let generator = SchemaSettings::draft07().into_generator();
    let schema = match arguments.file {
        File::Judge => generator.into_root_schema_for::<workspace::Settings>(),
        File::Problem => generator.into_root_schema_for::<problem::Settings>(),
    };
    terminal::print(&format!("{:#}\n", schema.as_value())).map(|()| Status::Fine)
}
