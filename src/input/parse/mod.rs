//! Parses a spec, and the constraints that narrow one.

mod arrays;
mod expression;
mod graph;
mod items;
mod line;
mod parser;
mod pool;
mod roles;
mod rules;
mod statements;
mod tokens;

pub use self::roles::assign as assign_roles;
pub use self::statements::{constraints, spec};
pub use self::tokens::Mistake;
