//! What checkers, generators and solutions in Rust keep needing. Include it with
//! `#[path = "../common/kit.rs"] mod kit;`.
#![allow(dead_code)]

use std::fmt::Debug;
use std::str::FromStr;

/// The words of a file that is known to be valid: an input, or the reference's answer.
pub struct Words(std::str::SplitAsciiWhitespace<'static>);

impl Words {
    pub fn stdin() -> Self {
        Self::of(std::io::read_to_string(std::io::stdin()).expect("the input is text"))
    }

    pub fn file(path: &str) -> Self {
        Self::of(std::fs::read_to_string(path).expect("the file is text"))
    }

    pub fn of(text: String) -> Self {
        Self(text.leak().split_ascii_whitespace())
    }

    pub fn read<T: FromStr<Err: Debug>>(&mut self) -> T {
        self.0.next().expect("another word").parse().expect("a valid word")
    }

    pub fn list<T: FromStr<Err: Debug>>(&mut self, count: usize) -> Vec<T> {
        (0..count).map(|_| self.read()).collect()
    }
}

/// SplitMix64. It is written out here so that a seed gives the same test with every compiler.
pub struct Random(pub u64);

impl Random {
    /// A generator's arguments, and its random numbers. The seed is the last argument.
    pub fn from_arguments() -> (Words, Self) {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        let seed = arguments.last().and_then(|seed| seed.parse().ok()).expect("a seed");
        (Words::of(arguments.join(" ")), Self(seed))
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((u128::from(mixed ^ (mixed >> 31)) * ((high - low) as u128 + 1)) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last));
        }
    }
}
