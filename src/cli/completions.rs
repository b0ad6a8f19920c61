//! `judge completions`

use clap::CommandFactory;

use super::{Cli, Status};
use crate::base::fault::Result;
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to complete commands in
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "judge", &mut script);
    report::print(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
}
