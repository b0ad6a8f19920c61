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
        let mut text = String::new();
        std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).expect("the input is text");
        Self::of(text)
    }

    pub fn file(path: &str) -> Self {
        Self::of(std::fs::read_to_string(path).expect("the file is text"))
    }

    pub fn of(text: String) -> Self {
        Self(Box::leak(text.into_boxed_str()).split_ascii_whitespace())
    }

    pub fn read<T: FromStr>(&mut self) -> T
    where
        T::Err: Debug,
    {
        self.0.next().expect("another word").parse().expect("a valid word")
    }

    pub fn list<T: FromStr>(&mut self, count: usize) -> Vec<T>
    where
        T::Err: Debug,
    {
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

/// A text for the student, in English and in Vietnamese.
///
/// The name of a value that is read often is made of `format_args!`, so that it is worded only on failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text<T = String> {
    pub en: T,
    pub vi: T,
}

impl Text {
    pub fn new(en: impl Into<String>, vi: impl Into<String>) -> Self {
        Self { en: en.into(), vi: vi.into() }
    }

    /// Leaves this text in the feedback folder as the reason for the verdict.
    pub fn write_feedback(&self, folder: &str) {
        write_feedback(folder, "judgemessage.txt", &self.en);
        write_feedback(folder, "judgemessage.vi.txt", &self.vi);
    }
}

fn write_feedback(folder: &str, name: &str, contents: &str) {
    std::fs::write(format!("{folder}/{name}"), contents).expect("the feedback can be written");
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

    pub fn word(&mut self, what: Text<impl Display>) -> Result<&'static str, Text> {
        self.words.0.next().ok_or_else(|| Text {
            en: format!("the output ends where {} should stand", what.en),
            vi: format!("kết quả còn thiếu {}", what.vi),
        })
    }

    pub fn number(&mut self, what: Text<impl Display>, range: RangeInclusive<usize>) -> Result<usize, Text> {
        let (Text { en, vi }, low, high) = (&what, range.start(), range.end());
        let word = self.word(Text { en, vi })?;
        match word.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => Err(Text {
                en: format!("{en} must be from {low} to {high}, not \"{word:.20}\""),
                vi: format!("{vi} phải là số từ {low} đến {high}, không phải \"{word:.20}\""),
            }),
        }
    }

    /// Reads the word IMPOSSIBLE if it comes next, and returns whether it did. That claim is wrong if `solvable`.
    pub fn claims_impossible(&mut self, solvable: bool) -> Result<bool, Text> {
        if self.peek() != Some("IMPOSSIBLE") {
            return Ok(false);
        }
        if solvable {
            return Err(Text::new(
                "the output says IMPOSSIBLE, but the goal can be reached",
                "kết quả ghi IMPOSSIBLE, nhưng vẫn có cách về đích",
            ));
        }
        self.words.0.next();
        Ok(true)
    }
}

/// What a right output earns.
pub enum Credit {
    Full,
    /// A share between 0 and 1, and why it is not more.
    Part(f64, Text),
}

/// The `main` of a checker, in the Kattis protocol. `judge` gets the input, the reference's answer and the
/// output; words that it leaves unread in the output make that wrong.
pub fn check(judge: impl FnOnce(Words, Words, &mut Output) -> Result<Credit, Text>) -> ! {
    let arguments: Vec<String> = std::env::args().collect();
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).expect("the output can be read");
    let mut output = Output::of(&bytes);
    let result = judge(Words::file(&arguments[1]), Words::file(&arguments[2]), &mut output);
    let (status, message) = match (result, output.peek()) {
        (Err(message), _) => (43, message),
        (Ok(_), Some(extra)) => {
            let en = format!("\"{extra:.20}\" follows the end of the answer");
            let vi = format!("thừa \"{extra:.20}\" sau khi lời giải đã kết thúc");
            (43, Text { en, vi })
        }
        (Ok(Credit::Full), None) => (42, Text::default()),
        (Ok(Credit::Part(share, message)), None) => {
            write_feedback(&arguments[3], "score_multiplier.txt", &share.to_string());
            (42, message)
        }
    };
    message.write_feedback(&arguments[3]);
    std::process::exit(status)
}
