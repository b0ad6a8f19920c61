//! Matches the names of students' folders with the numbers and names on a class list.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::paths::is_same_name;

/// The five tone marks of Vietnamese.
const TONES: [char; 5] = ['\u{300}', '\u{301}', '\u{303}', '\u{309}', '\u{323}'];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// The name, if the student has no number.
    pub id: String,
    pub name: Option<String>,
}

impl Listed {
    pub fn has_number(&self) -> bool {
        self.name.as_ref() != Some(&self.id)
    }
}

/// Letters and digits in lower case, with their accents as separate characters. A sign between two digits is kept as
/// a dot. A tone mark goes after its syllable's last vowel, since `Hoà` and `Hòa` are one name.
fn with_accents(text: &str) -> String {
    let (mut spelt, mut tone, mut after_sign) = (String::new(), None, false);
    for letter in text.to_lowercase().nfkd() {
        if TONES.contains(&letter) {
            spelt.extend(tone.replace(letter));
            continue;
        }
        if !"aeiouy".contains(letter) && !is_combining_mark(letter) {
            spelt.extend(tone.take());
        }
        let is_kept = letter.is_alphanumeric() || is_combining_mark(letter);
        if after_sign && letter.is_numeric() && spelt.ends_with(char::is_numeric) {
            spelt.push('.');
        }
        spelt.extend(is_kept.then_some(letter));
        after_sign = !is_kept;
    }
    spelt.extend(tone);
    // A spreadsheet drops the zeros of `007`.
    spelt.trim_start_matches('0').into()
}

/// What is left of a number or a name without case, accents, spaces and leading zeros.
pub fn number_key(text: &str) -> String {
    with_accents(text).replace('đ', "d").replace(is_combining_mark, "")
}

/// Whether two spellings can be of one name or number. One without any accent fits one with them, but different
/// accents make different names.
pub fn is_same_person(a: &str, b: &str) -> bool {
    let (key, a_spelt, b_spelt) = (number_key(a), with_accents(a), with_accents(b));
    key == number_key(b) && (a_spelt == b_spelt || a_spelt == key || b_spelt == key)
}

/// For each listed student, the index of their folder's name. A match counts only where it is the only one on both
/// sides, and a number goes before a name.
pub fn line_up(list: &[&Listed], folders: &[&str]) -> Vec<Option<usize>> {
    let (mut folder_of, mut is_taken) = (vec![None; list.len()], vec![false; folders.len()]);
    if list.is_empty() {
        return folder_of;
    }
    let mut folders_by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, folder) in folders.iter().enumerate() {
        folders_by_key.entry(number_key(folder)).or_default().push(index);
    }
    let is_spelt_alike = |a: &str, b: &str| with_accents(a) == with_accents(b);
    for by_name in [false, true] {
        for fits in [is_same_name, is_spelt_alike, is_same_person] {
            let mut claims: HashMap<usize, Vec<(usize, bool)>> = HashMap::new();
            for (index, listed) in list.iter().enumerate().filter(|(index, _)| folder_of[*index].is_none()) {
                let Some(text) = (if by_name { listed.name.as_ref() } else { Some(&listed.id) }) else {
                    continue;
                };
                let alike = folders_by_key.get(&number_key(text)).into_iter().flatten().copied();
                let fitting: Vec<_> =
                    alike.filter(|&folder| !is_taken[folder] && fits(text, folders[folder])).collect();
                for &folder in &fitting {
                    claims.entry(folder).or_default().push((index, fitting.len() == 1));
                }
            }
            for (folder, claimants) in claims {
                if let [(index, true)] = claimants[..] {
                    (folder_of[index], is_taken[folder]) = (Some(folder), true);
                }
            }
        }
    }
    folder_of
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_and_digits_may_be_left_out_or_moved_but_never_differ() {
        for (a, b) in
            [("Hoà", "Hòa"), ("THUỶ", "thủy"), ("Nguyễn Đức", "nguyenduc"), ("007", "7"), ("hs-01", "HS01")]
        {
            assert!(is_same_person(a, b) && is_same_person(b, a), "{a} {b}");
        }
        for (a, b) in
            [("Hùng", "Hưng"), ("Hoà An", "Hoa Àn"), ("1.11", "11.1"), ("1-2", "12"), ("Đức", "Dức")]
        {
            assert!(!is_same_person(a, b), "{a} {b}");
        }
    }

    #[test]
    fn a_folder_that_fits_two_students_is_neithers() {
        let listed = |id: &str, name: &str| Listed { id: id.into(), name: Some(name.into()) };
        let list = [&listed("1", "Hùng"), &listed("2", "Hưng")];
        assert_eq!(line_up(&list, &["hung"]), [None, None]);
        assert_eq!(line_up(&list, &["hung", "Hưng"]), [Some(0), Some(1)]);
    }
}
