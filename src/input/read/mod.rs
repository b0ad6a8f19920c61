//! The validator: reads an input as its spec declares it.

mod blocks;
mod cursor;
mod graph;
mod reader;
mod validate;
mod values;

pub use self::reader::Cell;
pub use self::validate::{Invalid, Reached};
