//! `judge serve` and `judge accounts`, through the real binary on loopback.

mod accounts;
mod in_browser;
mod leaks;
mod rules;
pub mod served;
