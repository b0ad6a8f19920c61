//! Writes a spec from the inputs of a problem's tests.
//!
//! First `search` finds the simplest layout of lines and repetitions that every test has. Then `walk` sorts the
//! tests' values into that layout's columns, and `describe` states what all the values of each column have in common.

mod describe;
mod example;
mod graph;
mod inference;
mod layout;
mod moves;
mod names;
mod numbers;
mod open;
mod scope;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub use self::inference::infer;
