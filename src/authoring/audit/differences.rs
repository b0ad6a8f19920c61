//! Ways in which two outputs can differ although neither program is clearly wrong.

use std::cmp::Ordering;

use bstr::ByteSlice;

/// About what single precision loses over a few dozen operations.
const RELATIVE_ERROR: f64 = 1e-5;

/// Whether the texts differ only in fractions that are as close as rounding leaves them.
pub fn is_rounding(first: &[u8], second: &[u8]) -> bool {
    differs_only_in_numbers(first, second, |first, second| {
        let places = |number: &str| number.split_once('.').map(|(_, fraction)| fraction.len() as i32);
        let (Some(places), Ok(a), Ok(b)) =
            (places(first).max(places(second)), first.parse::<f64>(), second.parse::<f64>())
        else {
            return false;
        };
        (a - b).abs() <= (1.5 * 10f64.powi(-places)).max(RELATIVE_ERROR * a.abs())
    })
}

/// Whether `narrow` is what remains of the numbers of `wide` in 32 bits. No checking build sees that happen in an
/// assignment, in unsigned arithmetic or in Java.
pub fn is_wrapped(narrow: &[u8], wide: &[u8]) -> bool {
    differs_only_in_numbers(narrow, wide, |narrow, wide| {
        match (narrow.parse::<i128>(), wide.parse::<i128>()) {
            (Ok(narrow), Ok(wide)) => narrow == i128::from(wide as i32) || narrow == i128::from(wide as u32),
            _ => false,
        }
    })
}

pub fn has_number_beyond_64_bits(text: &[u8]) -> bool {
    let is_integer = |number: &&str| !number.contains('.');
    pieces(text).filter_map(as_number).filter(is_integer).any(|number| number.parse::<i64>().is_err())
}

/// Whether the texts have the same words in another order.
pub fn is_reordering(first: &[u8], second: &[u8]) -> bool {
    let [mut first, mut second] = [first, second].map(|text| text.fields().collect::<Vec<_>>());
    if first == second {
        return false;
    }
    first.sort_unstable();
    second.sort_unstable();
    first == second
}

/// The direction in which the words of every text are sorted, if there is one and some text shows it.
pub fn common_order<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Option<Ordering> {
    let value = |word: &[u8]| as_number(word)?.parse::<f64>().ok();
    let compare = |(a, b): (&[u8], &[u8])| match (value(a), value(b)) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        _ => a.cmp(b),
    };
    let neighbours = texts.into_iter().flat_map(|text| text.fields().zip(text.fields().skip(1)));
    let mut steps = neighbours.map(compare).filter(|step| step.is_ne());
    let first = steps.next()?;
    steps.all(|step| step == first).then_some(first)
}

fn differs_only_in_numbers(first: &[u8], second: &[u8], is_excused: impl Fn(&str, &str) -> bool) -> bool {
    let mut different = pieces(first).zip(pieces(second)).filter(|(a, b)| a != b).peekable();
    pieces(first).count() == pieces(second).count()
        && different.peek().is_some()
        && different.all(|(a, b)| as_number(a).zip(as_number(b)).is_some_and(|(a, b)| is_excused(a, b)))
}

/// The words of a text, with each number apart from any letters and commas around it.
fn pieces(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    text.fields().flat_map(move |word| word.chunk_by(move |a, b| is_numeric(a) == is_numeric(b)))
}

/// A full stop after a number ends a sentence.
fn as_number(piece: &[u8]) -> Option<&str> {
    let number = piece.to_str().ok()?.trim_end_matches('.');
    let digits = number.strip_prefix('-').unwrap_or(number);
    (digits.starts_with(|first: char| first.is_ascii_digit()) && digits.parse::<f64>().is_ok())
        .then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_moves_only_the_last_places_of_a_fraction() {
        assert!(is_rounding(b"min: 2.67, max: 3", b"min: 2.68, max: 3"));
        assert!(is_rounding(b"-0.00", b"0.00"));
        assert!(is_rounding(b"1000.099976", b"1000.100000"));
        assert!(!is_rounding(b"2.67", b"2.69"));
        assert!(!is_rounding(b"There are 2.", b"There are 3."));
        assert!(!is_rounding(b"1000000", b"1000001"));
        assert!(!is_rounding(b"2.67", b"2.68 1"));
    }

    #[test]
    fn only_the_narrower_number_is_wrapped() {
        assert!(is_wrapped(b"-294967296", b"4000000000"));
        assert!(!is_wrapped(b"5000000000", b"705032704"));
        assert!(!is_wrapped(b"3", b"4"));
    }

    #[test]
    fn an_order_must_show_in_every_text() {
        let order = |texts: &[&str]| common_order(texts.iter().map(|text| text.as_bytes()));
        assert_eq!(order(&["-1 2 10", "3 3"]), Some(Ordering::Less));
        assert_eq!(order(&["1 2", "2 1"]), None);
        assert_eq!(order(&["1", "2 2"]), None);
    }
}
