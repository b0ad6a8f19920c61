//! `judge export`: a problem in another judge's format.

mod package;
mod save;

pub use self::package::package;
pub use self::save::save;
