//! Recognises an output that has the right answer in it, but not as it was asked for.

use super::code::Code;
use crate::base::message::{Message, msg};
use crate::grading::{Diagnosis, DiagnosisKind};

/// How an output differs from the answer.
#[derive(Debug, PartialEq)]
pub enum Slip {
    Prompt(String),
    Spacing,
    LetterCase,
    Text,
    Spelling { found: String, wanted: String },
    Order,
    FirstCaseOnly(usize),
}

impl Slip {
    pub fn find(input: &str, answer: &str, output: &str) -> Option<Self> {
        let [wanted, found] = [answer, output].map(|text| text.split_whitespace().collect::<String>());
        if found.is_empty() || wanted.is_empty() {
            return None;
        }
        if found == wanted {
            return Some(Self::Spacing);
        }
        if found.eq_ignore_ascii_case(&wanted) {
            return Some(Self::LetterCase);
        }
        prompt(answer, output)
            .or_else(|| format(answer, output))
            .or_else(|| order(answer, output))
            .or_else(|| first_case(input, answer, output))
    }

    /// Whether a wrong answer could look like this by chance, as `1 0` does for `0 1`.
    pub fn may_be_chance(&self) -> bool {
        matches!(self, Self::Spacing | Self::Order | Self::FirstCaseOnly(_))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub fn diagnosis(&self, code: &Code) -> Diagnosis {
        let format = |what: Message| code.diagnosis(None, (DiagnosisKind::Format, what));
        match self {
            Self::Prompt(text) => code
                .diagnosis(line_that_prints(code, text), (DiagnosisKind::Prompt, msg!("slip-prompt", text))),
            Self::Spacing => format(msg!("slip-spacing")),
            Self::LetterCase => format(msg!("slip-case")),
            Self::Text => format(msg!("slip-text")),
            Self::Spelling { found, wanted } => format(msg!("slip-spelling", found, wanted)),
            Self::Order => code.diagnosis(None, (DiagnosisKind::Order, msg!("slip-order"))),
            Self::FirstCaseOnly(count) => {
                code.diagnosis(None, (DiagnosisKind::FirstCaseOnly, msg!("slip-first-case", count)))
            }
        }
    }
}

/// Words before the whole answer. One word alone could be a wrong answer, such as `NO` before `YES`.
fn prompt(answer: &str, output: &str) -> Option<Slip> {
    let mut before = output;
    for word in answer.split_whitespace().rev() {
        before = before.trim_end().strip_suffix(word)?;
    }
    let is_part_of_answer = before.ends_with(|last: char| last.is_ascii_digit() || last == '-');
    let text = before.trim().lines().next()?.trim_end();
    let first = text.split_whitespace().next()?;
    let is_phrase = text.contains([' ', ':', '=', '?', '>']) && first.contains(char::is_alphabetic);
    (is_phrase && !is_part_of_answer && !answer.contains(first))
        .then(|| Slip::Prompt(text.chars().take(60).collect()))
}

/// The only line that has the prompt's longest possible beginning in quotes.
fn line_that_prints(code: &Code, prompt: &str) -> Option<usize> {
    let ends = prompt.char_indices().map(|(at, letter)| at + letter.len_utf8()).rev();
    ends.filter(|&end| end >= prompt.len().min(3)).find_map(|end| {
        let quoted = ['"', '\''].map(|quote| format!("{quote}{}", &prompt[..end]));
        let mut lines =
            (1..).zip(code.text.lines()).filter(|(_, line)| quoted.iter().any(|text| line.contains(text)));
        let (first, _) = lines.next()?;
        Some(lines.next().is_none().then_some(first))
    })?
}

/// The same numbers. Where the answer has words, they must be the same too, since they may be part of the result.
fn format(answer: &str, output: &str) -> Option<Slip> {
    let ((wanted, answers_letters), (found, letters)) =
        (numbers_and_letters(answer), numbers_and_letters(output));
    let has_same_words = answers_letters.is_empty() || answers_letters.eq_ignore_ascii_case(&letters);
    let pairs = || wanted.iter().zip(&found);
    if wanted.is_empty()
        || wanted.len() != found.len()
        || !has_same_words
        || !pairs().all(|(a, b)| is_same_number(a, b))
    {
        return None;
    }
    Some(match pairs().find(|(wanted, found)| wanted != found) {
        Some((wanted, found)) => Slip::Spelling { found: found.to_string(), wanted: wanted.to_string() },
        None => Slip::Text,
    })
}

fn numbers_and_letters(text: &str) -> (Vec<&str>, String) {
    let pieces = text.split(|letter: char| !letter.is_ascii_digit() && !".-".contains(letter));
    let numbers = pieces
        .map(|piece| piece.trim_end_matches('.'))
        .filter(|piece| piece.contains(|letter: char| letter.is_ascii_digit()));
    (numbers.collect(), text.chars().filter(|letter| letter.is_alphabetic()).collect())
}

/// Equal but for zeros at either end, or two fractions of which one is the other rounded.
fn is_same_number(first: &str, second: &str) -> bool {
    let parts = |number: &str| {
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        (whole.trim_start_matches('0').to_owned(), fraction.trim_end_matches('0').to_owned())
    };
    let places = |number: &str| number.split_once('.').map(|(_, fraction)| fraction.len() as i32);
    let is_rounded = match (places(first), places(second), first.parse::<f64>(), second.parse::<f64>()) {
        (Some(own), Some(other), Ok(a), Ok(b)) => {
            own != other && (a - b).abs() <= 0.5 * 10f64.powi(-own.min(other))
        }
        _ => false,
    };
    first.len().max(second.len()) <= 40 && (parts(first) == parts(second) || is_rounded) || first == second
}

fn order(answer: &str, output: &str) -> Option<Slip> {
    let [mut wanted, mut found] = [answer, output].map(|text| text.split_whitespace().collect::<Vec<_>>());
    wanted.sort_unstable();
    found.sort_unstable();
    (wanted == found).then_some(Slip::Order)
}

/// The number of cases stands alone on the first line, and each has lines of its own after it. Or else each line is one.
fn first_case(input: &str, answer: &str, output: &str) -> Option<Slip> {
    let [input, wanted, found] =
        [input, answer, output].map(|text| text.trim_end().lines().map(str::trim).collect::<Vec<_>>());
    let counted = input.first()?.parse().ok().filter(|&count: &usize| count < input.len());
    let count = [counted, Some(input.len())]
        .into_iter()
        .flatten()
        .find(|&count| count >= 2 && wanted.len() == count * found.len())?;
    wanted.starts_with(&found).then_some(Slip::FirstCaseOnly(count))
}

#[test]
fn only_a_right_answer_in_the_wrong_form_is_a_slip() {
    let spelling =
        |found: &str, wanted: &str| Some(Slip::Spelling { found: found.into(), wanted: wanted.into() });
    for (answer, output, slip) in [
        ("3", "Nhap n: 3", Some(Slip::Prompt("Nhap n:".into()))),
        ("3", "Nhap n: 13", None),
        ("3", "n = -3", None),
        ("YES", "NO YES", None),
        ("1 2", "[1, 2]", Some(Slip::Text)),
        ("Case 1: YES", "Case 1: NO", None),
        ("01:05", "1:5", spelling("1", "01")),
        ("2.67", "2.666667", spelling("2.666667", "2.67")),
        ("2.5", "2", None),
        ("10", "1", None),
        ("1 2 3", "3 2 1", Some(Slip::Order)),
        ("3\n7\n", "3\n", Some(Slip::FirstCaseOnly(2))),
        ("3\n7\n", "4\n", None),
    ] {
        assert_eq!(Slip::find("2\n1 2\n3 4\n", answer, output), slip, "{answer} / {output}");
    }
}
