//! The teacher's class list, and whose work each student's folder is.

mod read;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use self::read::read;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// The name, if the list has no numbers.
    pub id: String,
    pub name: Option<String>,
}

/// Letters and digits only, in lower case and without accents.
fn bare(text: &str) -> String {
    text.to_lowercase()
        .replace('đ', "d")
        .nfkd()
        .filter(|c| c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(*c))
        .collect()
}

/// A spreadsheet drops the zeros of `007`, and a folder's name often lacks accents.
fn loose(text: &str) -> String {
    bare(text).trim_start_matches('0').into()
}

/// The listed students, each with the index of their work among `graded`, and then the work of those not listed.
/// A loose match counts only where it is the only one on both sides.
pub fn line_up<'a>(list: &'a [Listed], graded: &[&str]) -> Vec<(Option<&'a Listed>, Option<usize>)> {
    let (mut work_of, mut taken) = (vec![None; list.len()], vec![false; graded.len()]);
    for (by_name, spelling) in [
        (false, str::to_lowercase as fn(&str) -> String),
        (false, loose),
        (true, str::to_lowercase),
        (true, loose),
    ] {
        let mut sides: HashMap<String, (Vec<usize>, Vec<usize>)> = HashMap::new();
        for (index, listed) in list.iter().enumerate().filter(|(index, _)| work_of[*index].is_none()) {
            let text = if by_name { listed.name.as_ref() } else { Some(&listed.id) };
            text.into_iter().for_each(|text| sides.entry(spelling(text)).or_default().0.push(index));
        }
        (0..graded.len())
            .filter(|&index| !taken[index])
            .for_each(|index| sides.entry(spelling(graded[index])).or_default().1.push(index));
        for (listed, work) in sides.into_values() {
            if let ([listed], [work]) = (&listed[..], &work[..]) {
                (work_of[*listed], taken[*work]) = (Some(*work), true);
            }
        }
    }
    let unlisted = (0..graded.len()).filter(|&index| !taken[index]).map(|index| (None, Some(index)));
    list.iter().map(Some).zip(work_of).chain(unlisted).collect()
}
