//! The mathematics of the bundled problems, tested on their own sources.
#![allow(clippy::duplicate_mod)]

mod fifteen;
mod hanoi;
#[path = "../../problems/common/kit.rs"]
mod kit;
mod lamps;
#[path = "../../problems/common/sliding.rs"]
mod sliding;
mod variants;

use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
