//! Which files a source opens, as far as its text shows.

use std::path::Path;

use crate::base::paths::has_extension;

/// Every language's way to open a file has one of these in its name.
const OPENING: [&str; 5] = ["open", "fstream", "assign", "file", "path"];

/// A source in lower case, less its comments.
#[derive(Default)]
pub struct Uncommented {
    code: String,
    strings: Vec<String>,
}

impl Uncommented {
    pub fn new(path: &Path, text: &str) -> Self {
        let is_pascal = has_extension(path, &["pas", "pp", "dpr", "lpr"]);
        let comments: &[_] = if is_pascal {
            &[("//", "\n"), ("{", "}"), ("(*", "*)")]
        } else if has_extension(path, &["py", "pypy", "rb", "sh"]) {
            &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''")]
        } else {
            &[("//", "\n"), ("/*", "*/"), ("#if 0", "#e")]
        };
        let (text, mut source) = (text.to_lowercase(), Self::default());
        let mut rest = text.as_str();
        while let Some(first) = rest.chars().next() {
            if let Some((open, close)) = comments.iter().find(|(open, _)| rest.starts_with(open)) {
                rest = rest[open.len()..].split_once(close).map_or("", |(_, after)| after);
                continue;
            }
            rest = &rest[first.len_utf8()..];
            if !matches!(first, '"' | '\'' | '`') {
                source.code.push(first);
                continue;
            }
            // A quote that is never closed, such as a digit separator, ends with its line.
            let mut is_escaped = false;
            let is_end = |letter| {
                let is_end = letter == '\n' || letter == first && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped && !is_pascal;
                is_end
            };
            let (string, after) = rest.split_once(is_end).unwrap_or((rest, ""));
            source.strings.push(string.into());
            rest = after;
        }
        source
    }

    /// `name` is in lower case. It may be put together, as in `TASK ".inp"` or `f"{task}.inp"`.
    pub fn opens(&self, name: &str) -> bool {
        let names = || self.strings.iter().map(|string| string.trim_start_matches("./"));
        let in_parts = name.rsplit_once('.').is_some_and(|(stem, extension)| {
            let is_ending = |(before, after): (&str, &str)| {
                after == extension && (before.is_empty() || before == "%s" || before.ends_with('}'))
            };
            names().any(|own| own == stem) && names().filter_map(|own| own.rsplit_once('.')).any(is_ending)
        });
        (in_parts || names().any(|own| own == name)) && OPENING.iter().any(|word| self.code.contains(word))
    }
}
