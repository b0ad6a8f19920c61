//! The names by which users choose a built-in checker.

use super::rule::{Layout, Rule};
use crate::base::message::{Message, msg};
use crate::base::spelling::nearest_or_all;

pub const CHECKERS: [(&str, Layout); 7] = [
    ("tokens", Layout::Tokens),
    ("floats", Layout::Tokens),
    ("lines", Layout::Lines),
    ("nonblank-lines", Layout::NonblankLines),
    ("exact", Layout::Exact),
    ("unordered-lines", Layout::UnorderedLines),
    ("unordered-tokens", Layout::UnorderedTokens),
];

/// The built-in checker called `name`, with the case, spacing and tolerances of `options`.
pub fn builtin_checker(name: &str, options: Rule) -> Result<Rule, Message> {
    let name = &name.to_lowercase();
    let Some(&(_, layout)) = CHECKERS.iter().find(|(known, _)| *known == name) else {
        let hint = nearest_or_all(name, &CHECKERS.map(|(name, _)| name));
        return Err(msg!("compare-unknown-checker", name, hint));
    };
    let mut rule = Rule { layout, ..options };
    if name == "floats" && rule.absolute.or(rule.relative).is_none() {
        (rule.absolute, rule.relative) = (Some(1e-6), Some(1e-6));
    }
    rule.validate().map(|()| rule)
}
