//! The teacher's class list, and whose work each student's folder is.

mod matching;
mod read;

pub use self::matching::{Listed, is_same_person, line_up, number_key};
pub use self::read::read;
