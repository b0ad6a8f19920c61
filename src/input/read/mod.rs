//! The validator: reads an input as its spec declares it.

mod blocks;
mod cursor;
mod graph;
mod reader;
mod validate;
mod values;

pub(super) use self::cursor::{Cursor, decimal, is_integer};
pub use self::graph::DisjointSets;
pub(super) use self::graph::violation as graph_violation;
pub use self::reader::Cell;
pub use self::validate::{Invalid, Reached};
pub(super) use self::values::excerpt;
