//! `judge completions`

use super::common::Status;
use crate::base::fault::Result;
use crate::report::terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to complete commands in
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments, mut judge: clap::Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut judge, "judge", &mut script);
    terminal::print(&String::from_utf8_lossy(&script)).map(|()| Status::Fine)
}
