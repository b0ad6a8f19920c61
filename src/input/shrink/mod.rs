//! Makes a failing input smaller, as a proptest [`ValueTree`](proptest::strategy::ValueTree).
//!
//! A [`Subject`] lists the moves that might simplify it, coarse ones first. The [`Shrinker`] offers their results
//! one at a time, keeps each that still fails, and stops after a round in which none did.

mod chunk;
mod cuts;
mod lines;
mod lowering;
mod moves;
mod parsed;
mod rewrite;
mod shrinker;
mod simpler;
mod strategy;
mod values;

pub use self::lines::{Lines, number};
pub use self::lowering::Lowering;
pub use self::parsed::Parsed;
pub use self::shrinker::{Shrinker, Subject};
pub use self::strategy::Inputs;
