//! A class over a term: what its students hand in, the ledger that keeps it, and the marks that follow from that.

mod appeal;
pub mod audit;
mod batches;
mod class_list;
mod contest;
pub mod copying;
pub mod decisions;
mod drop_folder;
mod explanations;
mod faults;
mod grade;
mod hand_ins;
pub mod history;
mod identity;
mod intake;
pub mod ledger;
pub mod manage;
mod mark;
mod migration;
pub mod room;
mod runs;
mod settings;
mod sheet;
mod student_view;
#[cfg(test)]
mod tests;
mod watch;

pub use self::appeal::{AppealRequest, Appealed, Correction, Remedy, appeal};

pub use self::contest::Graders;
pub use self::grade::{GradeRequest, Grading};
pub use self::hand_ins::problems_beside;
pub use self::migration::{RESULTS_FILE, holds_marks, open_marks, source_key};
pub use self::settings::SettingsChange;
pub use self::sheet::{Cell, Column, MarkSheet, Row};
pub use self::student_view::StudentView;
pub use self::watch::{Reports, watch};
