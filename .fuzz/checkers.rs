//! Holds each built-in checker against the naive one, and has it explain every rejection.
#![no_main]

#[allow(dead_code)]
#[path = "../src/compare/tests/naive.rs"]
mod naive;

use judge::compare::{self, Layout, Rule, Text};

libfuzzer_sys::fuzz_target!(|case: (u8, &[u8], &[u8])| {
    let (options, output, answer) = case;
    let layouts =
        [Layout::Tokens, Layout::Lines, Layout::Exact, Layout::UnorderedLines, Layout::UnorderedTokens];
    let has = |bit: u8| options >> bit & 1 == 1;
    let rule = Rule {
        layout: layouts[usize::from(options >> 4) % layouts.len()],
        ignore_case: has(0),
        exact_spacing: has(1),
        absolute: has(2).then_some(0.25),
        relative: has(3).then_some(0.125),
    };
    if rule.validate().is_err() {
        return;
    }
    let mismatch =
        compare::check(&rule, Text::Bytes(output), Text::Bytes(answer)).expect("memory can be read");
    // The naive checker rounds to binary, so at a tolerance's edge it is no authority.
    if rule.absolute.or(rule.relative).is_none() {
        assert_eq!(mismatch.is_some(), naive::check(&rule, output, answer).is_some());
    }
    if let Some(mismatch) = mismatch {
        assert!(!mismatch.to_string().contains('\x1b'));
        compare::diff(&rule, Text::Bytes(output), Text::Bytes(answer), &mismatch)
            .expect("memory can be read");
    }
});
