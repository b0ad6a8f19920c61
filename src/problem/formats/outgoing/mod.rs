//! What the writers of the several formats share: the problem that leaves, and checkers for other judges.

mod checkers;
mod latex;
mod model;
mod subtasks;

pub use self::checkers::Target;
pub use self::latex::{escaped, to_latex};
pub use self::model::{Outgoing, OutgoingSolution, OutgoingTest, Package, Program};
pub use self::subtasks::Subtask;
