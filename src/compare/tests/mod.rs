mod claims;
mod diffs;
mod icpc;
mod naive;
mod properties;

use super::{Layout, Mismatch, Rule, Text, check};

const LAYOUTS: [Layout; 6] = [
    Layout::Tokens,
    Layout::Lines,
    Layout::Exact,
    Layout::UnorderedLines,
    Layout::UnorderedTokens,
    Layout::NonblankLines,
];

fn rule(layout: Layout) -> Rule {
    Rule { layout, ..Rule::default() }
}

fn mismatch(rule: &Rule, output: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Option<Mismatch> {
    check(rule, Text::Bytes(output.as_ref()), Text::Bytes(answer.as_ref())).unwrap()
}
