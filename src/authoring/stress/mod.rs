//! Finds an input on which a program fails, and makes it as small as it can.

mod cases;
mod explain;
mod library;
mod run;
mod save;
mod search;
mod shrink;
mod trial;

pub(super) use self::cases::{Case, CaseGenerator, own_inputs};
pub use self::explain::{WrongSubmission, explain, gives_away_a_test};
pub use self::library::Grader;
pub use self::run::{Subject, input_named, stress_program};
pub use self::save::save_test;
pub use self::search::{Stress, Stressed};
pub(super) use self::shrink::{Shrunk, shrink};
