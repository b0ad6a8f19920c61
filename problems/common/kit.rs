//! What checkers, generators and solutions in Rust keep needing. Include it with
//! `#[path = "../common/kit.rs"] mod kit;`.
#![allow(dead_code)]

use std::fmt::{Debug, Display};
use std::io::Read;
use std::ops::RangeInclusive;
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

/// A program's output, which may be anything. Each method fails with a sentence for the student.
pub struct Output {
    words: Words,
}

impl Output {
    pub fn of(bytes: &[u8]) -> Self {
        Self { words: Words::of(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into()) }
    }

    pub fn peek(&self) -> Option<&'static str> {
        self.words.0.clone().next()
    }

    pub fn word(&mut self, what: impl Display) -> Result<&'static str, String> {
        self.words.0.next().ok_or_else(|| format!("the output ends where {what} should stand"))
    }

    pub fn number(&mut self, what: impl Display, range: RangeInclusive<usize>) -> Result<usize, String> {
        let word = self.word(&what)?;
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!("{what} must be from {} to {}, not \"{word:.20}\"", range.start(), range.end())
        })
    }
}

/// What a right output earns.
pub enum Credit {
    Full,
    /// A share between 0 and 1, and why it is not more.
    Part(f64, String),
}

/// The `main` of a checker, in the Kattis protocol. `judge` gets the input, the reference's answer and the
/// output; words that it leaves unread in the output make that wrong.
pub fn check(judge: impl FnOnce(Words, Words, &mut Output) -> Result<Credit, String>) -> ! {
    let arguments: Vec<String> = std::env::args().collect();
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).expect("the output can be read");
    let mut output = Output::of(&bytes);
    let ruling = judge(Words::file(&arguments[1]), Words::file(&arguments[2]), &mut output);
    let feedback = |name: &str, text: &str| {
        std::fs::write(format!("{}/{name}", arguments[3]), text).expect("the feedback can be written");
    };
    let (status, message) = match (ruling, output.peek()) {
        (Err(message), _) => (43, message),
        (Ok(_), Some(extra)) => (43, format!("\"{extra:.20}\" follows the end of the answer")),
        (Ok(Credit::Full), None) => (42, String::new()),
        (Ok(Credit::Part(share, message)), None) => {
            feedback("score_multiplier.txt", &share.to_string());
            (42, message)
        }
    };
    feedback("judgemessage.txt", &message);
    std::process::exit(status)
}
