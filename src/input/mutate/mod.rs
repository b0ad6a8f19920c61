//! Makes new inputs by changing valid ones.
//!
//! An input is read into a [`Draft`](draft::Draft), whose values are only wishes. Edits change it freely, and
//! writing it mends the counts and the values that they broke. Every result is validated.

mod constants;
mod draft;
mod edits;
mod patterns;
#[cfg(test)]
mod tests;
mod words;
mod writer;

pub use self::constants::Constants;
pub use self::edits::Mutation;
