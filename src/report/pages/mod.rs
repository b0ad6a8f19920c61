//! The static pages: the class report for the teacher, and a feedback page for each student.
//!
//! `report.html` holds only the overview, so that it stays quick for a large class. Sources and reasons are in a
//! page for each student and for each similar pair, below `report/`.

pub mod audit;
pub mod escape;
mod failing_input;
pub mod file;
pub mod mark;
mod mistakes;
mod overview;
mod pair;
mod statistics;
mod student;
pub mod submission;
mod test_data;

mod verdicts;

pub use self::overview::class_report;
pub use self::student::{feedback, teachers_page, teachers_path};
pub use self::test_data::{tests_path, tests_script};
pub use self::verdicts::Look;
