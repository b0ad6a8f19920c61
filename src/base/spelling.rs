//! Suggestions for a misspelt name.

use super::message::{Message, msg};

/// The candidate that `word` most likely misspells.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// `"; did you mean ...?"`, or nothing when no candidate is near.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Message {
    nearest(word, candidates).map(|name| msg!("did-you-mean", name)).unwrap_or_default()
}

/// The same, but with all of the choices when none is near.
pub fn nearest_or_all(word: &str, choices: &[&str]) -> Message {
    match nearest(word, choices.iter().copied()) {
        Some(name) => msg!("did-you-mean", name),
        None => msg!("use-one-of", choices = choices.join(", ")),
    }
}
