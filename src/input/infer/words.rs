//! States what a column of words has in common: decimals, big integers, times, a set of words or an alphabet.

use std::borrow::Cow;
use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::example::{Unread, is_number};
use super::layout::Size;
use super::numbers::{first_different, order};
use super::scope::{Draft, Scope, range};
use super::table::{Column, ends_within, extent, runs};
use crate::base::message::{Message, msg};
use crate::input::model::compare_big;
use crate::input::read::{decimal, is_integer};

/// So many different words are a set if they recur.
const SMALL_SET: usize = 20;
/// So many are a set if nothing else can state them.
const LARGEST_SET: usize = 200;
const LONGEST_MEMBER: usize = 40;
/// So many strings show a pattern.
const ENOUGH: usize = 3;

type Word<'a> = Cow<'a, [u8]>;

pub enum Words {
    /// What follows the name of a value that is no string.
    Value(String),
    Strings(Strings),
}

pub struct Strings {
    pub lengths: Vec<i64>,
    /// The length, where it is fixed or an earlier value gives it.
    pub size: Option<Size>,
    letters: BTreeSet<u8>,
    /// The letters that each string has exactly once, and those that each run of strings has.
    once: [Vec<u8>; 2],
    /// Such as ` distinct letters`.
    pub order: String,
}

/// Whether integers are better read as strings of digits.
pub fn are_digit_strings(values: &[i64], scope: &Scope, draft: &Draft) -> bool {
    let is_binary = |&value: &i64| value.to_string().bytes().all(|digit| matches!(digit, b'0' | b'1'));
    let (least, greatest) = extent(values);
    if least < 0 || greatest < 1000 {
        return false;
    }
    // Powers of ten are what people type for sizes.
    let is_mixed = |value: &i64| value.to_string().matches('1').count() > 2;
    if values.iter().all(is_binary) && values.iter().any(is_mixed) {
        return true;
    }
    let lengths: Vec<_> =
        values.iter().map(|value| i64::from(value.checked_ilog10().unwrap_or(0)) + 1).collect();
    values.len() >= ENOUGH
        && extent(&lengths).0 < extent(&lengths).1
        && matches!(scope.explaining(&lengths, draft), Some(Size::Plus(_, 0)))
}

pub fn describe(column: &Column, scope: &Scope, draft: &mut Draft) -> Result<Words, Unread> {
    let words = column.words();
    let strings = Strings::of(&words, scope, draft);
    let is_digits = strings.letters.iter().all(u8::is_ascii_digit);
    let is_sized = matches!(strings.size, Some(Size::Plus(..)));
    if !(is_digits && (is_sized || strings.letters.len() <= 2))
        && let Some(kind) =
            decimals(&words, scope).or_else(|| big_integers(&words)).or_else(|| times(&words, scope))
    {
        draft.bits += 3.3 * strings.lengths.iter().sum::<i64>() as f64;
        return Ok(Words::Value(kind));
    }
    let pattern = if is_digits { None } else { pattern(&words) };
    let different = first_different(&words, LARGEST_SET);
    let is_letter = extent(&strings.lengths).1 == 1;
    let recur =
        different.len() <= SMALL_SET && 2 * words.len() >= 3 * different.len() && !is_sized && !is_letter;
    let is_unstated = pattern.is_some() || !strings.is_plain();
    if (recur || is_unstated || are_capitalised(&words))
        && let Some(members) = set(&different)
    {
        draft.bits += words.len() as f64 * (different.len() as f64).log2();
        return Ok(Words::Value(format!("in {{{members}}}")));
    }
    if is_unstated {
        return Err(Unread {
            place: column.place,
            reason: pattern.unwrap_or_else(|| msg!("infer-odd-letters")),
        });
    }
    draft.bits += strings.bits();
    Ok(Words::Strings(strings))
}

impl Strings {
    pub fn of(words: &[Word], scope: &Scope, draft: &Draft) -> Self {
        let lengths: Vec<_> = words.iter().map(|word| word.len() as i64).collect();
        let (shortest, longest) = extent(&lengths);
        let size = scope
            .explaining(&lengths, draft)
            .or((shortest == longest).then_some(Size::Fixed(longest as usize)));
        let text: Vec<u8> = words.concat();
        let mut is_seen = [false; 256];
        text.iter().for_each(|&letter| is_seen[usize::from(letter)] = true);
        let letters: BTreeSet<_> = (0..=u8::MAX).filter(|&letter| is_seen[usize::from(letter)]).collect();

        let ends: Vec<_> = words
            .iter()
            .scan(0, |end, word| {
                *end += word.len();
                Some(*end)
            })
            .collect();
        let once_in = |ends: &[usize]| {
            let is_once = |&letter: &u8| {
                runs(ends).all(|run| memchr::memchr_iter(letter, &text[run]).take(2).count() == 1)
            };
            let once: Vec<_> =
                letters.iter().copied().filter(|&letter| letter != b' ').filter(is_once).collect();
            if ends.is_empty() || once.len() == letters.len() { Vec::new() } else { once }
        };
        let in_each = if words.len() >= 2 * ENOUGH { once_in(&ends) } else { Vec::new() };
        let once = [in_each, once_in(&ends_within(scope.runs, &ends))];
        let order = order(&text, &ends).split_whitespace().map(|word| format!(" {word} letters")).collect();
        Self { lengths, size, letters, once, order }
    }

    /// Whether an alphabet can have all of its letters.
    pub fn is_plain(&self) -> bool {
        self.letters.iter().all(|letter| (b' '..=b'~').contains(letter))
    }

    pub fn has_spaces(&self) -> bool {
        self.letters.contains(&b' ')
    }

    pub fn bits(&self) -> f64 {
        self.lengths.iter().sum::<i64>() as f64 * (self.letters.len().max(2) as f64).log2()
    }

    /// What stands in the brackets.
    pub fn length(&self, scope: &Scope, draft: &mut Draft) -> String {
        match self.size {
            Some(size) => scope.size(size, draft),
            None => range(&self.lengths),
        }
    }

    /// What follows the brackets, for one string or for a whole grid.
    pub fn kind(&self, is_grid: bool) -> String {
        let once = &self.once[usize::from(is_grid)];
        if once.is_empty() || !self.order.is_empty() && !is_grid {
            let order = if is_grid { "" } else { &self.order };
            return format!("of {}{order}", alphabet(self.letters.iter().copied()));
        }
        let others = self.letters.iter().copied().filter(|letter| !once.contains(letter));
        format!("of {} once {}", alphabet(others), alphabet(once.iter().copied()))
    }

    /// Whether rows of these strings say more as a grid.
    pub fn suit_a_grid(&self) -> bool {
        self.size.is_some_and(|size| size != Size::Fixed(1))
            && self.order.is_empty()
            && self.once[0].is_empty()
    }
}

/// Letters in quotes, with ranges such as `a-z`.
fn alphabet(letters: impl Iterator<Item = u8>) -> String {
    // A hyphen goes first, where it cannot be taken for a range.
    let (hyphen, letters): (Vec<_>, Vec<_>) = letters.partition(|&letter| letter == b'-');
    let mut text = hyphen.as_bstr().to_string();
    for run in letters.chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
    {
        match run {
            [first, _, _, .., last] => text.extend([*first, b'-', *last].map(char::from)),
            _ => text.extend(run.iter().copied().map(char::from)),
        }
    }
    quoted(&text).unwrap_or_else(|| format!("\"{}\" '\"'", text.replace('"', "")))
}

/// `None` if the text has both kinds of quote.
pub fn quoted(text: &str) -> Option<String> {
    let quote = ['"', '\''].into_iter().find(|&quote| !text.contains(quote))?;
    Some(format!("{quote}{text}{quote}"))
}

fn set(different: &BTreeSet<Word>) -> Option<String> {
    let member = |word: &Word| {
        let text = word.to_str().ok()?;
        if text.len() > LONGEST_MEMBER
            || text.contains(|letter: char| letter.is_control() || letter.is_whitespace())
        {
            return None;
        }
        if text.bytes().all(|letter| letter.is_ascii_alphabetic()) { Some(text.into()) } else { quoted(text) }
    };
    let members: Option<Vec<String>> = different.iter().map(member).collect();
    members.filter(|members| members.len() <= LARGEST_SET).map(|members| members.join(", "))
}

fn decimals(words: &[Word], scope: &Scope) -> Option<String> {
    let places = words.iter().filter_map(|word| Some(word.len() - word.find_byte(b'.')? - 1)).max()?;
    let places = u32::try_from(places).ok().filter(|places| (1..18).contains(places))?;
    let scaled = |word: &Word| decimal(word, places).filter(|value| value.abs() < 10i64.pow(18));
    let values: Vec<_> = words.iter().map(scaled).collect::<Option<_>>()?;
    let unit = 10i64.pow(places);
    let shown = |value: i64| {
        let (sign, width) = (if value < 0 { "-" } else { "" }, places as usize);
        format!("{sign}{}.{:0width$}", value.abs() / unit, value.abs() % unit)
    };
    let (least, greatest) = extent(&values);
    Some(format!("in {}..{}{}", shown(least), shown(greatest), order(&values, scope.runs)))
}

fn big_integers(words: &[Word]) -> Option<String> {
    if !words.iter().all(|word| is_integer(word)) {
        return None;
    }
    let least = words.iter().min_by(|a, b| compare_big(a, b))?;
    let greatest = words.iter().max_by(|a, b| compare_big(a, b))?;
    // A bound that is too long to read keeps only its number of digits.
    let shown = |word: &Word, upper: bool| {
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        let (sign, count) = (if digits.len() < word.len() { "-" } else { "" }, digits.len());
        let is_power = digits[0] == b'1' && digits[1..].iter().all(|&digit| digit == b'0');
        match (upper, sign) {
            _ if count <= LONGEST_MEMBER && !(is_power && count > 5) => word.as_bstr().to_string(),
            (true, "") if !is_power => format!("10^{count}-1"),
            (false, "-") if !is_power => format!("-10^{count}"),
            _ => format!("{sign}10^{}", count - 1),
        }
    };
    Some(format!("in {}..{}", shown(least, false), shown(greatest, true)))
}

fn times(words: &[Word], scope: &Scope) -> Option<String> {
    let is_time = |word: &Word| {
        let is_field = |(index, field): (usize, &[u8])| {
            field.len() == 2 && field.iter().all(u8::is_ascii_digit) && (index == 0 || field[0] < b'6')
        };
        matches!(word.len(), 5 | 8)
            && word.len() == words[0].len()
            && word.split_str(":").enumerate().all(is_field)
    };
    if !words.iter().all(is_time) {
        return None;
    }
    let times: Vec<_> = words.iter().map(|word| word.as_bstr()).collect();
    Some(format!("in {}..{}{}", times.iter().min()?, times.iter().max()?, order(&times, scope.runs)))
}

fn are_capitalised(words: &[Word]) -> bool {
    let is_capitalised =
        |word: &Word| word[0].is_ascii_uppercase() && word[1..].iter().all(u8::is_ascii_lowercase);
    words.iter().all(is_capitalised) && words.iter().any(|word| word.len() > 1)
}

/// A form that all of the words have, and that random letters of their alphabet would break.
fn pattern(words: &[Word]) -> Option<Message> {
    if words.iter().all(|word| is_number(word)) {
        return Some(msg!("infer-odd-numbers"));
    }
    let outline = |word: &Word| {
        let class = |&letter: &u8| match letter {
            b'0'..=b'9' => b'0',
            b'a'..=b'z' | b'A'..=b'Z' => b'a',
            other => other,
        };
        let mut classes: Vec<_> = word.iter().map(class).collect();
        classes.dedup();
        classes
    };
    let first = outline(words.first()?);
    let has_fields = first.len() > 1 && first.iter().any(u8::is_ascii_alphanumeric);
    if words.len() >= ENOUGH && has_fields && words.iter().all(|word| outline(word) == first) {
        return Some(msg!("infer-fields"));
    }
    nesting(words)
}

/// Says so if brackets or quotes come in pairs in every text, or operators stand between operands.
pub fn nesting(texts: &[Word]) -> Option<Message> {
    let are_usual = |signs: &[u8]| {
        let count = texts.iter().filter(|text| text.find_byteset(signs).is_some()).count();
        count >= ENOUGH.min(texts.len()) && 2 * count >= texts.len()
    };
    let is_balanced = |text: &Word| {
        let step = |depth: usize, letter: &u8| match letter {
            b'(' | b'[' | b'{' => Some(depth + 1),
            b')' | b']' | b'}' => depth.checked_sub(1),
            _ => Some(depth),
        };
        text.iter().try_fold(0, step) == Some(0)
    };
    let is_quoted = |text: &Word| text.len() > 1 && text.starts_with(b"\"") && text.ends_with(b"\"");
    if are_usual(b"([{") && texts.iter().all(is_balanced) || texts.iter().all(is_quoted) {
        return Some(msg!("infer-pairs"));
    }
    let is_expression = |text: &Word| {
        let text = text.strip_prefix(b"-").unwrap_or(text);
        text.split(|letter| b"+-*/".contains(letter)).all(|operand| is_number(operand.trim_ascii()))
    };
    (are_usual(b"+-*/") && texts.iter().all(is_expression)).then(|| msg!("infer-expression"))
}
