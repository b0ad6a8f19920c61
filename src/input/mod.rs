//! The language of `input.spec`. One declaration gives a validator, a generator and a shrinker.
//!
//! The parser reduces every statement to a few kinds of [`Node`](model::Node): an array, a string, a grid
//! and a graph are all repetitions of fields, and every field's value is an integer.

mod dimensions;
mod expr;
mod generate;
mod infer;
mod model;
mod mutate;
mod order;
mod outside;
mod parse;
mod read;
mod shrink;
mod solver;
mod spec;
mod standalone;
#[cfg(test)]
mod tests;
mod values;

pub use self::dimensions::{Dimension, Grown};
pub use self::generate::{Random, Recipe, Shape};
pub use self::infer::infer;
pub use self::mutate::{Constants, Mutation};
pub use self::read::Reached;
pub use self::shrink::{Inputs, Lines, Lowering, Parsed, Shrinker, Subject};
pub use self::spec::Spec;
// Callers get these errors from the methods of `Spec`, and seldom need to name them.
#[allow(unused_imports)]
pub use self::{parse::Mistake, read::Invalid};
