//! `judge serve` and `judge accounts`, through the real binary on loopback.

mod accounts;
mod clock;
mod contest;
mod in_browser;
mod leaks;
mod mishaps;
mod rules;
pub mod served;
mod without_commands;
