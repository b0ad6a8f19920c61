//! The student's own file, as diagnoses refer to it.

use crate::base::fault::Result;
use crate::base::message::Message;
use crate::grading::{Diagnosis, DiagnosisKind, Task};
use crate::toolchain::Source;

/// How many lines are kept on each side of the marked one, and how many characters of each.
const NEIGHBOURS: usize = 2;
const LONGEST_LINE: usize = 160;

pub struct Code {
    /// Its name in the sandbox.
    pub name: String,
    pub text: String,
}

impl Code {
    /// The first file of `source` that the problem did not add.
    pub fn of(source: &Source, task: &Task) -> Result<Self> {
        let is_added = |name: &String| task.included.values().flatten().any(|(added, _)| added == name);
        let (name, file) = source.files.iter().find(|(name, _)| !is_added(name)).unwrap_or(&source.files[0]);
        Ok(Self { name: name.clone(), text: String::from_utf8_lossy(&file.bytes()?).into_owned() })
    }

    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    /// The line's number, if a tool's `file` and `line` name a line of this file.
    pub fn place(&self, file: &str, line: &str) -> Option<usize> {
        let is_own =
            file.strip_suffix(&self.name).is_some_and(|folder| folder.is_empty() || folder.ends_with('/'));
        line.parse().ok().filter(|&number| is_own && self.line(number).is_some())
    }

    pub fn diagnosis(&self, line: Option<usize>, (kind, what): (DiagnosisKind, Message)) -> Diagnosis {
        let near = (1usize..)
            .zip(self.text.lines())
            .filter(|(number, _)| line.is_some_and(|line| line.abs_diff(*number) <= NEIGHBOURS));
        let excerpt =
            near.map(|(number, text)| (number, text.chars().take(LONGEST_LINE).collect())).collect();
        Diagnosis { excerpt, ..Diagnosis::new(kind, line, what) }
    }

    /// What is indexed on this line: by the bracket at `column`, or else by all of its brackets.
    pub fn indexed(&self, line: Option<usize>, column: Option<usize>) -> Option<&str> {
        let text = self.line(line?)?;
        let bracket = column.and_then(|column| {
            let at = column.checked_sub(1)?;
            match text.as_bytes().get(at)? {
                b'[' => Some(at),
                b']' => opening_bracket(text, at),
                _ => None,
            }
        });
        if let Some(bracket) = bracket {
            return operand(text, bracket);
        }
        let mut operands = text.match_indices('[').map(|(at, _)| operand(text, at));
        let first = operands.next()??;
        operands.all(|other| other == Some(first)).then_some(first)
    }

    /// Whether this word stands on the line.
    pub fn mentions(&self, line: Option<usize>, word: &str) -> bool {
        let text = line.and_then(|line| self.line(line)).unwrap_or_default();
        text.split(|letter| !is_in_name(letter)).any(|own| own == word)
    }
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn opening_bracket(text: &str, closing: usize) -> Option<usize> {
    let mut depth = 0;
    text.as_bytes()[..=closing].iter().rposition(|&byte| {
        depth += i32::from(byte == b']') - i32::from(byte == b'[');
        depth == 0
    })
}

/// The name before a bracket, with any indices between them, as `g[i]` in `g[i][j]`.
fn operand(text: &str, bracket: usize) -> Option<&str> {
    let whole = text[..bracket].trim_end();
    let mut name = whole;
    while name.ends_with(']') {
        name = &name[..opening_bracket(name, name.len() - 1)?];
    }
    let start = name.trim_end_matches(is_in_name).len();
    (start < name.len()).then(|| &whole[start..])
}

#[test]
fn an_array_is_named_only_where_it_is_certain() {
    let indexed = |text: &str, column| {
        Code { name: String::new(), text: text.into() }.indexed(Some(1), column).map(String::from)
    };
    assert_eq!(indexed("a[i] > a [i + 1]", None).as_deref(), Some("a"));
    assert_eq!(indexed("a[b[i]]", None), None);
    assert_eq!(indexed("a[b[i]]", Some(7)).as_deref(), Some("a"));
    assert_eq!(indexed("x = g[i][j];", Some(9)).as_deref(), Some("g[i]"));
    assert_eq!(indexed("f()[1]", None), None);
}
