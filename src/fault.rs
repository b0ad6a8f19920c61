//! What stops a job through no fault of the program under test.

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Serialize, Serializer};

/// A fault of the grader, a problem or the machine, worded for the user. It is never a student's zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Arc<str>);

/// The result of anything that a [`Fault`] can stop.
pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Builds a [`Fault`] like `format!`.
macro_rules! fault {
    ($($argument:tt)*) => { $crate::fault::Fault::new(format_args!($($argument)*)) };
}
pub(crate) use fault;

impl Fault {
    /// A fault with this message.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string().into())
    }

    /// A fault that quotes the place in a file.
    pub(crate) fn at(path: &Path, text: &str, span: Range<usize>, message: &str) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let path = shown(path);
        let snippet = Snippet::source(text).path(&path).annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR.no_name().primary_title(message).element(snippet)];
        Self::new(Renderer::plain().render(&report))
    }

    /// The same fault, introduced by what was being done.
    pub(crate) fn during(&self, job: impl Display) -> Self {
        fault!("{job}: {self}")
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                fault!("{error}; the disk is full: free some space and run the command again")
            }
            _ => Self::new(error),
        }
    }
}

impl From<rustix::io::Errno> for Fault {
    fn from(error: rustix::io::Errno) -> Self {
        io::Error::from(error).into()
    }
}

impl From<walkdir::Error> for Fault {
    fn from(error: walkdir::Error) -> Self {
        Self::new(error)
    }
}

/// A path as messages show it: relative to the current folder where it lies inside.
pub(crate) fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(&here).unwrap_or(path) {
        inside if inside.as_os_str().is_empty() => ".".into(),
        inside => inside.display().to_string(),
    }
}

/// The candidate that `word` most likely misspells.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// `"; did you mean ...?"`, or nothing when no candidate is near.
pub(crate) fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
