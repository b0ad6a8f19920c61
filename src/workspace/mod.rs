//! The workspace: `judge.toml`, where the problems lie, and which of them make the contest.

mod model;
mod rules;
mod settings;

pub use self::model::{Entry, Workspace};
pub use self::rules::{Feedback, Rules, Scoreboard};
pub use self::settings::{CountRule, Settings};
