//! The `judge` command line: one file a command.

mod accounts;
mod appeal;
mod audit;
mod cache;
mod common;
mod compare;
mod completions;
mod context;
mod doctor;
mod export;
mod generate;
mod grade;
mod infer;
mod init;
mod list;
mod man;
mod marks;
mod new;
mod report;
mod run;
mod schema;
mod serve;
mod similar;
mod statement;
mod stress;
mod usage;
mod verify;
#[cfg(feature = "cluster")]
mod worker;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::common::{Common, Status};
use crate::base::fault::{Result, fault};
use crate::base::lang::Lang;
use crate::report::{progress, terminal};
use crate::workspace::Workspace;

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

#[derive(Subcommand)]
enum Command {
    /// Grade a class: one folder a student, one file a problem
    Grade(grade::Arguments),
    /// Grade for `judge grade --queue`, on another machine
    #[cfg(feature = "cluster")]
    Worker(worker::Arguments),
    /// Run a contest in a computer room: students hand in through their browsers
    Serve(serve::Arguments),
    /// Give each student of a class list a password for `judge serve`, with slips to print
    Accounts(accounts::Arguments),
    /// Show stored marks and their history; merge rows, drop a part, or undo
    Marks(marks::Arguments),
    /// Write the gradebook and the pages again, from stored results
    Report(report::Arguments),
    /// Change a mark, with a reason; it survives grading again
    Appeal(appeal::Arguments),
    /// List the pairs of sources that are alike, as evidence of copying
    Similar(similar::Arguments),
    /// Try the full-mark programs on fresh inputs, and propose the tests that catch the wrong ones
    Audit(audit::Arguments),
    /// Run one program test by test, with a diff of its first failure
    Run(run::Arguments),
    /// Check that problems are sound, and that their solutions get the verdicts that their folders name
    Verify(verify::Arguments),
    /// Write the test data again
    Gen(generate::Arguments),
    /// Print an input.spec that all of a problem's tests meet
    Infer(infer::Arguments),
    /// Find an input on which a program fails, and shrink it
    Stress(stress::Arguments),
    /// Compare an output with an answer, using a built-in checker
    Compare(compare::Arguments),
    /// Write statements as pages for students, with their limits and sample tests
    Statement(statement::Arguments),
    /// Write problems for Themis, Kattis, DOMjudge, Polygon, DMOJ or CMS
    Export(export::Arguments),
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

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::try_parse().unwrap_or_else(|error| usage::refuse(&error));
    let status = run(command, &common).unwrap_or_else(|fault| {
        terminal::error(&fault);
        let _ = common.show(&serde_json::json!({ "error": fault }), String::new);
        Status::Failed
    });
    progress::clear();
    ExitCode::from(status as u8)
}

fn run(command: Command, common: &Common) -> Result<Status> {
    terminal::set_lang(common.lang.unwrap_or_else(Lang::of_locale));
    if let Some(folder) = &common.directory {
        std::env::set_current_dir(folder).map_err(|cause| fault!("cannot-enter", folder, cause))?;
    }
    if common.lang.is_none()
        && let Some(configured) = Workspace::configured_lang(Path::new("."), common.problems.as_deref())
    {
        terminal::set_lang(configured);
    }
    match command {
        Command::Grade(arguments) => grade::run(arguments, common),
        #[cfg(feature = "cluster")]
        Command::Worker(arguments) => worker::run(&arguments, common),
        Command::Serve(arguments) => serve::run(&arguments, common),
        Command::Accounts(arguments) => accounts::run(&arguments, common),
        Command::Marks(arguments) => marks::run(&arguments, common),
        Command::Report(arguments) => report::run(&arguments, common),
        Command::Appeal(arguments) => appeal::run(&arguments, common),
        Command::Similar(arguments) => similar::run(&arguments, common),
        Command::Audit(arguments) => audit::run(arguments, common),
        Command::Run(arguments) => run::run(&arguments, common),
        Command::Verify(arguments) => verify::run(&arguments, common),
        Command::Gen(arguments) => generate::run(&arguments, common),
        Command::Infer(arguments) => infer::run(&arguments, common),
        Command::Stress(arguments) => stress::run(&arguments, common),
        Command::Compare(arguments) => compare::run(&arguments, common),
        Command::Statement(arguments) => statement::run(&arguments, common),
        Command::Export(arguments) => export::run(&arguments, common),
        Command::Init(arguments) => init::run(&arguments, common),
        Command::New(arguments) => new::run(&arguments, common),
        Command::Cache(arguments) => cache::run(&arguments, common),
        Command::Doctor => doctor::run(common),
        Command::List => list::run(common),
        Command::Completions(arguments) => completions::run(&arguments, Cli::command()),
        Command::Man => man::run(Cli::command()),
        Command::Schema(arguments) => schema::run(&arguments),
    }
}
