//! The `judge` command line: one file a command.

mod appeal;
mod cache;
mod compare;
mod completions;
mod context;
mod doctor;
mod generate;
mod grade;
mod init;
mod job;
mod list;
mod man;
mod new;
mod report;
mod run;
mod schema;
mod similar;
mod statement;
mod stress;
mod verify;
mod watch;
#[cfg(feature = "cluster")]
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use self::context::Context;
use crate::base::fault::{Result, english_fault};
use crate::problem::IoMode;

use crate::sandbox::Mode;

/// Grade a class, regenerate test cases and property-test solvers.
#[derive(Parser)]
#[command(name = "judge", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 fine, 1 a finding, 2 the job could not be done.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
struct Common {
    /// Work as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR")]
    directory: Option<PathBuf>,
    /// A folder of problems, one problem's folder, or a zip of either
    #[arg(long, global = true, value_name = "DIR")]
    problems: Option<PathBuf>,
    /// Run N programs at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON document
    #[arg(long, global = true)]
    json: bool,
    /// Run again, reusing only compiled programs
    #[arg(long, global = true)]
    fresh: bool,
    /// Where programs read and write in grade, run and stress, instead of what each problem says
    #[arg(long, global = true, value_name = "MODE")]
    io: Option<IoMode>,
    /// How to confine programs [default: the first that works]
    #[arg(long, global = true, value_name = "MODE")]
    sandbox: Option<Mode>,
}

#[derive(Subcommand)]
enum Command {
    /// Grade a class: one folder a student, one file a problem
    Grade(grade::Arguments),
    /// Grade for `judge grade --queue`, on another machine
    #[cfg(feature = "cluster")]
    Worker(worker::Arguments),
    /// Write the gradebook and the pages again, from stored results
    Report(report::Arguments),
    /// Change a mark, with a reason; it survives grading again
    Appeal(appeal::Arguments),
    /// List the pairs of sources that are alike, as evidence of copying
    Similar(similar::Arguments),
    /// Run one program test by test, with a diff of its first failure
    Run(run::Arguments),
    /// Check that problems are sound, and that their solutions get the verdicts that their folders name
    Verify(verify::Arguments),
    /// Write the test data again
    Gen(generate::Arguments),
    /// Find an input on which a program fails, and shrink it
    Stress(stress::Arguments),
    /// Compare an output with an answer, using a built-in checker
    Compare(compare::Arguments),
    /// Write statements as pages for students, with their limits and sample tests
    Statement(statement::Arguments),
    /// Write a workspace with the bundled problems and an example class
    Init(init::Arguments),
    /// Write a small problem that already verifies, to start from
    New(new::Arguments),
    /// List the problems
    List,
    /// Show the sandbox and the compilers, and try each
    Doctor,
    /// Show the size of the cache, or clear it
    Cache(cache::Arguments),
    /// Print the completion script for a shell
    Completions(completions::Arguments),
    /// Print the manual page
    Man,
    /// Print the JSON Schema of judge.toml or problem.toml, for an editor
    Schema(schema::Arguments),
}

/// How a command ended; the worse of two is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine,
    Finding,
    Failed,
}

impl Status {
    fn of(failed: bool, finding: bool) -> Self {
        match (failed, finding) {
            (true, _) => Self::Failed,
            (_, true) => Self::Finding,
            _ => Self::Fine,
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let status = run(command, &common).unwrap_or_else(|fault| {
        crate::report::error(&fault);
        if common.json {
            let _ = crate::report::print_json(&serde_json::json!({ "error": fault }));
        }
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn run(command: Command, common: &Common) -> Result<Status> {
    if let Some(directory) = &common.directory {
        std::env::set_current_dir(directory)
            .map_err(|error| english_fault!("cannot enter {}: {error}", directory.display()))?;
    }
    match command {
        Command::Grade(arguments) => {
            grade::run(&arguments, &Context::new(&common.for_class(&arguments.submissions))?)
        }
        #[cfg(feature = "cluster")]
        Command::Worker(arguments) => worker::run(&arguments, common),
        Command::Report(arguments) => report::run(&arguments, common),
        Command::Appeal(arguments) => appeal::run(&arguments, common),
        Command::Similar(arguments) => similar::run(&arguments, common),
        Command::Run(arguments) => run::run(&arguments, &Context::new(common)?),
        Command::Verify(arguments) => verify::run(&arguments, common),
        Command::Gen(arguments) => generate::run(&arguments, &Context::new(common)?),
        Command::Stress(arguments) => stress::run(&arguments, &Context::new(common)?),
        Command::Compare(arguments) => compare::run(&arguments, common),
        Command::Statement(arguments) => statement::run(&arguments, &Context::new(common)?),
        Command::Init(arguments) => init::run(&arguments, common),
        Command::New(arguments) => new::run(&arguments, common),
        Command::Doctor => doctor::run(&Context::new(common)?),
        Command::Cache(arguments) => cache::run(&arguments, common),
        Command::List => list::run(common),
        Command::Completions(arguments) => completions::run(&arguments),
        Command::Man => man::run(),
        Command::Schema(arguments) => schema::run(&arguments),
    }
}
