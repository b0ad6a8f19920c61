//! An input, an answer or an output, as a page shows it.

use std::borrow::Cow;

use askama::Template;
use bstr::ByteSlice;
use serde::Serialize;

use crate::base::excerpt::Excerpt;
use crate::base::lang::Lang;
use crate::base::message::msg;
use crate::base::units::Bytes;
use crate::base::verdict::Verdict;
use crate::compare::printable;

/// Lets the copy button's handler in `figure.html` run, by its SHA-256, and no other script.
pub const COPY_POLICY: &str =
    "script-src 'unsafe-hashes' 'sha256-03MxqE1MxiMlFkswtAjRbXxqyGQI1KmhktYRznPRXsc='";

#[derive(Default, Serialize)]
pub struct FileText {
    pub text: String,
    /// Says why the text is not the whole file, or why it looks empty.
    pub note: String,
}

/// A file under a heading. Its lines scroll, since a wrapped line would look like two.
#[derive(Template)]
#[template(path = "figure.html")]
pub struct Figure {
    lang: Lang,
    heading: String,
    file: FileText,
}

impl FileText {
    pub fn of(excerpt: &Excerpt, lang: Lang) -> Self {
        let note = if !excerpt.is_whole() {
            msg!("page-clipped", shown = Bytes(excerpt.start.len() as u64), size = Bytes(excerpt.size))
                .in_lang(lang)
        } else if excerpt.size == 0 {
            lang.word("page-nothing").into()
        } else if excerpt.start.trim_ascii().is_empty() {
            lang.word("page-only-blanks").into()
        } else {
            String::new()
        };
        Self { text: printable(&excerpt.start.replace("\r\n", "\n")), note }
    }

    /// A test's input or answer.
    pub fn of_stored(excerpt: Option<&Excerpt>, lang: Lang) -> Self {
        excerpt.map_or_else(|| Self::absent(lang.word("page-not-stored")), |excerpt| Self::of(excerpt, lang))
    }

    /// What a program wrote. An output that was cut short or not kept is never called empty.
    pub fn of_output(excerpt: Option<&Excerpt>, verdict: Verdict, lang: Lang) -> Self {
        let note = match (excerpt, verdict) {
            (_, Verdict::Ole) => lang.word("page-output-too-long"),
            (_, Verdict::Tle | Verdict::Mle | Verdict::Re) => lang.word("page-output-unfinished"),
            (Some(excerpt), _) => return Self::of(excerpt, lang),
            (None, Verdict::NoOutput | Verdict::Skipped) => lang.word("page-output-none"),
            (None, _) => lang.word("page-not-stored"),
        };
        Self { note: note.into(), ..excerpt.map(|excerpt| Self::of(excerpt, lang)).unwrap_or_default() }
    }

    fn absent(note: Cow<str>) -> Self {
        Self { text: String::new(), note: note.into() }
    }
}

impl Figure {
    pub fn new(heading: impl Into<String>, file: FileText, lang: Lang) -> Self {
        Self { lang, heading: heading.into(), file }
    }
}
