//! The generator. A recipe gives the same bytes on every machine and in every release; tests pin them by hash.

mod columns;
mod estimate;
mod generator;
mod graph;
mod numbers;
mod pattern;
mod random;
mod shape;
mod strings;
mod style;
mod words;

pub use self::generator::Recipe;
pub use self::random::{Random, at_fraction};
pub use self::shape::Shape;
