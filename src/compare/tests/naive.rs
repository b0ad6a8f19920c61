//! The checkers written the obvious way, with both texts in memory.

use bstr::ByteSlice;

use crate::compare::{Layout, Rule, StrayKind};

const SPACES: &[u8] = b" \t\n\r\x0b\x0c";

/// What a rejection must report.
#[derive(Debug, PartialEq)]
pub enum Rejection {
    /// Nothing in particular.
    Any,
    /// The line of the output; `None` when it ends too soon.
    At(Option<u64>),
    /// Every surplus and then every missing item, with its line.
    Strays(Vec<(StrayKind, u64)>, Vec<(StrayKind, u64)>),
}

pub fn check(rule: &Rule, output: &[u8], answer: &[u8]) -> Option<Rejection> {
    if rule.layout == Layout::Exact {
        return (output != answer).then_some(Rejection::Any);
    }
    let (output, answer) = (clean(rule, output), clean(rule, answer));
    if rule.exact_spacing {
        let runs = |text| <[u8]>::chunk_by(text, |a, b| SPACES.contains(a) == SPACES.contains(b)).collect();
        let (output, answer): (Vec<_>, Vec<_>) = (runs(&output), runs(&answer));
        return (!same_words(rule, &output, &answer)).then_some(Rejection::Any);
    }
    let (output, answer) = (items(rule, &output), items(rule, &answer));
    if rule.layout.is_unordered() {
        return strays(&output, &answer);
    }
    let agree = |index: usize| match (output.get(index), answer.get(index)) {
        (Some((_, ours)), Some((_, theirs))) => same_words(rule, ours, theirs),
        _ => false,
    };
    let index = (0..output.len().max(answer.len())).find(|&index| !agree(index))?;
    // After the answer's last line, the first thing wrong is the next word.
    let wrong =
        output.iter().skip(index).find(|(_, words): &&Item| index < answer.len() || !words.is_empty());
    Some(Rejection::At(wrong.map(|&(line, _)| line)))
}

fn clean(rule: &Rule, text: &[u8]) -> Vec<u8> {
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text).replace("\r\n", "\n").replace("\r", "\n");
    if rule.ignore_case { text.to_ascii_lowercase() } else { text }
}

/// A line number, and the words of a line or a single word.
type Item<'a> = (u64, Vec<&'a [u8]>);

fn items<'a>(rule: &Rule, text: &'a [u8]) -> Vec<Item<'a>> {
    let mut items: Vec<Item> = Vec::new();
    for (number, line) in (1..).zip(text.split_str("\n")) {
        let words = line.split(|byte| SPACES.contains(byte)).filter(|word| !word.is_empty());
        match rule.layout {
            Layout::Lines | Layout::NonblankLines | Layout::UnorderedLines => {
                items.push((number, words.collect()))
            }
            _ => items.extend(words.map(|word| (number, vec![word]))),
        }
    }
    while items.pop_if(|(_, words)| words.is_empty()).is_some() {}
    items.retain(|(_, words)| rule.layout == Layout::Lines || !words.is_empty());
    items
}

fn strays(output: &[Item], answer: &[Item]) -> Option<Rejection> {
    let mut unpaired = answer.to_vec();
    let mut surplus = Vec::new();
    for (line, words) in output {
        match unpaired.iter().rposition(|item| item.1 == *words) {
            Some(index) => drop(unpaired.remove(index)),
            None if answer.iter().any(|item| item.1 == *words) => surplus.push((StrayKind::Repeated, *line)),
            None => surplus.push((StrayKind::Extra, *line)),
        }
    }
    let missing: Vec<_> = unpaired.iter().map(|&(line, _)| (StrayKind::Missing, line)).collect();
    (surplus.len() + missing.len() > 0).then_some(Rejection::Strays(surplus, missing))
}

fn same_words(rule: &Rule, output: &[&[u8]], answer: &[&[u8]]) -> bool {
    output.len() == answer.len() && output.iter().zip(answer).all(|(a, b)| a == b || close(rule, a, b))
}

/// Binary rounding decides numbers on the very edge, so the tolerances given to this must avoid it.
fn close(rule: &Rule, found: &[u8], expected: &[u8]) -> bool {
    let number = |word: &[u8]| word.to_str().ok()?.parse::<f64>().ok().filter(|value| value.is_finite());
    let (Some(found), Some(expected)) = (number(found), number(expected)) else { return false };
    let error = (found - expected).abs();
    rule.absolute.is_some_and(|limit| error <= limit)
        || rule.relative.is_some_and(|limit| error <= limit * expected.abs())
}
