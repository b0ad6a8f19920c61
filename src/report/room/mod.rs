//! The pages of `judge serve`. They show the views of `course::room`, with the styles of the reports.
//!
//! Their forms post to the JSON API. When an event says that a page has changed, its script loads the page again and
//! swaps the parts that are marked `data-live`.

mod activity;
mod frame;
mod json;
mod marks;
mod problems;
mod sign_in;
mod statements;
mod student;
mod submissions;
mod teacher;

pub use self::frame::{Frame, POLICY};
pub use self::json::{own_run_json, problem_json};
pub use self::marks::marks;
pub use self::problems::problems;
pub use self::sign_in::{login, refusal};
pub use self::statements::Statements;
pub use self::student::{home, problem, questions, scoreboard};
pub use self::submissions::{submission, submissions, tests_script};
pub use self::teacher::{Reach, contest, projector, students};

/// Each script's name below `/assets`, and its text.
pub const SCRIPTS: [(&str, &str); 6] = [
    ("manage.js", include_str!("scripts/manage.js")),
    ("forms.js", include_str!("scripts/forms.js")),
    ("live.js", include_str!("scripts/live.js")),
    ("stream.js", include_str!("scripts/stream.js")),
    ("editor.js", concat!(include_str!("scripts/highlight.js"), include_str!("scripts/editor.js"))),
    ("tests.js", concat!(include_str!("../pages/viewer.js"), include_str!("../pages/student.js"))),
];
