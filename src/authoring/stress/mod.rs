//! Finds an input on which a program fails, and makes it as small as it can.

mod calls;
mod cases;
mod climb;
mod escape;
mod inferred;
mod library;
mod run;
mod runs;
mod save;
mod schedule;
mod search;
mod shrink;
mod smallest;
mod trial;
mod turns;

pub(super) use self::cases::{Case, CaseGenerator, own_inputs};
pub use self::library::Grader;
pub use self::run::{Subject, input_named, random_seed, stress_program};
pub use self::save::save_test;
pub(super) use self::save::{place_test, with_tests, write_test};
pub use self::search::{Stress, Stressed};
pub(super) use self::shrink::{Patience, shrink};
pub use self::smallest::gives_away_a_test;
pub(super) use self::smallest::{Failed, smallest_failure};
