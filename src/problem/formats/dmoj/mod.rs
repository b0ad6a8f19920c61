//! DMOJ's problems, as VNOJ also has them: an `init.yml` and the files that it lists.

mod checker;
mod read;
mod write;

pub use self::read::{SETTINGS, lists_cases, read};
pub use self::write::write;
