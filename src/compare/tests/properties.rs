//! The fast checkers against the naive ones, with chunks so small that every border is hit.

use std::io::Write;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::naive::{self, Rejection};
use super::{LAYOUTS, mismatch};
use crate::compare::check::check_sources;
use crate::compare::source::Source;
use crate::compare::*;

const LONG: &str = "a-word-that-is-longer-than-one-block-of-sixty-four-bytes-and-than-any-excerpt";
const WIDE: &str = "                                                                      ";

/// Each row holds spellings that some rule takes for the same.
const WORDS: &[&[&str]] = &[
    &["1", "1.0", "+1", "1.05", "10E-1"],
    &["0", "-0.0", ".01", "0e"],
    &["-250", "-2.5e2", "-251.", "250"],
    &["az", "AZ", "Az"],
    &["@[", "`{", "\0\x08\x0e\x1f!"],
    &["nan", "NaN", "đúng", "\u{feff}"],
    &[LONG],
];
const GAPS: &[&[&str]] = &[
    &[" ", "  ", "\t", "\x0b\x0c", WIDE],
    &["\n", "\r\n", "\r", " \n ", "\t\r\n"],
    &["\n\n", "\r\r\n", "\n \n"],
];
const EDGES: &[&str] = &["", "", "", "\u{feff}", " ", "\n", "\r\n\r\n"];

/// Two spellings from one row, which are mostly the same one.
fn spellings(rows: &'static [&[&str]], varies: f64) -> impl Strategy<Value = [&'static str; 2]> {
    (select(rows), any::<[Index; 2]>(), prop::bool::weighted(varies))
        .prop_map(|(row, [a, b], varies)| [*a.get(row), *if varies { b } else { a }.get(row)])
}

/// An output, and an answer that it resembles.
fn texts() -> impl Strategy<Value = (String, String)> {
    let pieces = vec((spellings(WORDS, 0.1), spellings(GAPS, 0.4)), 0..24);
    (pieces, vec(select(EDGES), 4), 0..8, any::<[Index; 2]>()).prop_map(|(pieces, edges, edit, [a, b])| {
        let side = |side: usize| -> Vec<String> {
            pieces.iter().map(|(word, gap)| [word[side], gap[side]].concat()).collect()
        };
        let (mut output, answer) = (side(0), side(1));
        if !output.is_empty() {
            let (a, b) = (a.index(output.len()), b.index(output.len()));
            match edit {
                0 => output.swap(a, b),
                1 => output[a] = output[b].clone(),
                2 => output.truncate(a),
                3 => output.push(output[a].clone()),
                _ => {}
            }
        }
        let join =
            |pieces: Vec<String>, edges: &[&str]| [edges[0], pieces.concat().trim_end(), edges[1]].concat();
        (join(output, &edges), join(answer, &edges[if edit % 2 == 0 { 0 } else { 2 }..]))
    })
}

fn rules() -> impl Strategy<Value = Rule> {
    let tolerance = || select(&[None, None, Some(0.0), Some(0.0731)][..]);
    (select(&LAYOUTS[..]), any::<[bool; 2]>(), tolerance(), tolerance()).prop_map(
        |(layout, [ignore_case, exact_spacing], absolute, relative)| {
            let rule = Rule { layout, ignore_case, exact_spacing, absolute, relative };
            let plain = Rule { layout, ..Rule::default() };
            [rule, Rule { exact_spacing: false, ..rule }, Rule { ignore_case, ..plain }]
                .into_iter()
                .find(|rule| rule.validate().is_ok())
                .unwrap_or(plain)
        },
    )
}

fn check_in_chunks(rule: &Rule, output: Text, answer: Text, chunk: usize) -> Option<Mismatch> {
    let open = |text| Source::with_chunk(text, rule, chunk).unwrap();
    check_sources(rule, &open(output), &open(answer)).unwrap()
}

fn assert_agrees_with_naive(rule: &Rule, output: &[u8], answer: &[u8]) {
    match (mismatch(rule, output, answer).map(|found| found.difference), naive::check(rule, output, answer)) {
        (None, None) | (Some(_), Some(Rejection::Any)) => {}
        (Some(Difference::Ordered { found, .. }), Some(Rejection::At(line))) => match line {
            Some(line) => assert_eq!(found.place.line, line),
            None => assert_eq!(found.content, Content::End),
        },
        (
            Some(Difference::Unordered { missing, missing_count, surplus, surplus_count }),
            Some(Rejection::Strays(all_surplus, all_missing)),
        ) => {
            for (first, count, all) in
                [(missing, missing_count, all_missing), (surplus, surplus_count, all_surplus)]
            {
                let first: Vec<_> = first.iter().map(|stray| (stray.kind, stray.line)).collect();
                assert_eq!((&first[..], count), (&all[..all.len().min(5)], all.len() as u64));
            }
        }
        (fast, naive) => panic!("the checker gave {fast:?}, the naive one {naive:?}"),
    }
}

#[test]
fn a_word_too_long_for_a_number_is_text_wherever_a_chunk_ends() {
    let (rule, word) = (Rule { absolute: Some(1.0), ..Rule::default() }, "0".repeat(4097));
    let found = check_in_chunks(&rule, Text::Bytes(word.as_bytes()), Text::Bytes(b"1"), 1);
    assert!(found.is_some() && found == mismatch(&rule, &word, "1"));
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..Config::default()
    })]

    #[test]
    fn verdicts_and_lines_agree_with_the_naive_checker(rule in rules(), (output, answer) in texts()) {
        assert_agrees_with_naive(&rule, output.as_bytes(), answer.as_bytes());
    }

    #[test]
    fn scraps_of_numbers_and_spacing_agree_too(
        rule in rules(),
        output in vec(select(&b"01.-e \r\n\xff"[..]), 0..5),
        answer in vec(select(&b"01. \r\n"[..]), 0..5),
    ) {
        assert_agrees_with_naive(&rule, &output, &answer);
    }

    #[test]
    fn files_in_small_chunks_give_the_same_result(
        rule in rules(),
        (output, answer) in texts(),
        chunk in prop_oneof![1..8_usize, 60..140_usize],
    ) {
        let [ours, theirs] = [&output, &answer].map(|text| {
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file
        });
        let found = check_in_chunks(&rule, Text::File(&ours), Text::File(&theirs), chunk);
        prop_assert_eq!(found, mismatch(&rule, &output, &answer));
    }

    #[test]
    fn every_rejection_has_a_short_diff_that_shows_a_change(rule in rules(), (output, answer) in texts()) {
        if let Some(found) = mismatch(&rule, &output, &answer) {
            let (output, answer) = (Text::Bytes(output.as_bytes()), Text::Bytes(answer.as_bytes()));
            let lines = diff(&rule, output, answer, &found).unwrap();
            prop_assert!(lines.len() <= 12 && lines.iter().any(|line| line.side != Side::Both), "{lines:?}");
            prop_assert!(lines.iter().all(|line| line.number > 0 && line.text.to_string().chars().count() <= 120));
            prop_assert!(!found.to_string().contains(char::is_control));
        }
    }
}
