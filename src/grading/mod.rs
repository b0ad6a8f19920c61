//! Runs programs on tests and turns what they do into marks.
//!
//! A [`Job`] pairs a submitted file with a [`PreparedProblem`]. The [`Scheduler`] compiles it and runs its tests with
//! a [`Runner`], and the result is an [`Evaluation`].

mod cached_runs;
mod checker;
mod checkup;
mod diagnosis;
mod evaluation;
mod execution;
mod external_checker;
pub mod host;
mod interactive;
mod job;
mod last_newline;
mod outcome;
mod output_only;
mod own_input;
mod prepared;
mod queue;
mod reason;
mod run_test;
mod runner;
mod scheduler;
mod score;
mod submitted_file;
mod task;
mod test_order;
mod test_results;
mod testlib;
#[cfg(test)]
mod tests;

pub use self::cached_runs::CachedRuns;
pub use self::checker::{Checker, Output};
pub use self::checkup::{Checkup, LanguageCheck};
pub use self::diagnosis::{Diagnosis, DiagnosisKind};
pub use self::evaluation::{Counterexample, Evaluation};
pub use self::execution::execute;
pub use self::interactive::transcript;
pub use self::job::{Job, Submitted};
pub use self::outcome::TestOutcome;
pub use self::own_input::{OwnRun, run_on_own_input};
pub use self::prepared::PreparedProblem;
pub use self::queue::{JobId, Priority};
pub use self::reason::{Cause, MixUp, Reason};
pub use self::run_test::run_test;
pub use self::runner::{Options, Progress, Runner, Stage};

pub use self::scheduler::{Event, Listener, RemoteSlots, Scheduler, results_channel};
pub use self::submitted_file::SubmittedFile;
pub use self::task::{CheckerSource, Comparison, MoreFiles, Task, TaskKind, Test};
pub use self::test_results::{TestResult, TestResults};
pub use self::testlib::worded_reason;
