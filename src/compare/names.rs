//! The names by which users choose a built-in checker.

use super::{Layout, Rule};
use crate::base::spelling::did_you_mean;

pub const CHECKERS: [(&str, Layout); 6] = [
    ("tokens", Layout::Tokens),
    ("floats", Layout::Tokens),
    ("lines", Layout::Lines),
    ("exact", Layout::Exact),
    ("unordered-lines", Layout::UnorderedLines),
    ("unordered-tokens", Layout::UnorderedTokens),
];

/// The built-in checker called `name`, with the case, spacing and tolerances of `options`.
pub fn builtin_checker(name: &str, options: Rule) -> Result<Rule, String> {
    let name = &name.to_lowercase();
    let Some(&(_, layout)) = CHECKERS.iter().find(|(known, _)| *known == name) else {
        let names = CHECKERS.map(|(name, _)| name);
        return Err(match did_you_mean(name, names) {
            hint if hint.is_empty() => format!("unknown checker `{name}`; use one of: {}", names.join(", ")),
            hint => format!("unknown checker `{name}`{hint}"),
        });
    };
    let mut rule = Rule { layout, ..options };
    if name == "floats" && rule.absolute.or(rule.relative).is_none() {
        (rule.absolute, rule.relative) = (Some(1e-6), Some(1e-6));
    }
    rule.validate().map(|()| rule)
}
