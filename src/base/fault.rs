//! What stops a job through no fault of the program under test.

use std::fmt::{self, Display};
use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Serialize, Serializer};

use super::message::{Message, ToMessage, msg};
use super::paths::shown;

/// A fault of the grader, a problem or the machine. It is never a student's zero. It is displayed in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Arc<Message>);

/// The result of anything that a [`Fault`] can stop.
pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Builds a [`Fault`] as [`msg`] builds a message.
macro_rules! fault {
    ($($argument:tt)*) => { $crate::base::fault::Fault::from($crate::base::message::msg!($($argument)*)) };
}
pub(crate) use fault;

impl Fault {
    /// A fault in another's words, such as a library's, which are not translated.
    pub fn new(message: impl Display) -> Self {
        Message::text(message).into()
    }

    /// A fault that quotes the place in a file.
    pub(crate) fn at(path: &Path, text: &str, span: Range<usize>, message: impl ToMessage) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let path = shown(path);
        let snippet = Snippet::source(text).path(&path).annotation(AnnotationKind::Primary.span(span));
        let quote = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        Message::join("\n", [message.to_message(), Message::text(quote)]).into()
    }

    /// The same fault, after the name of what it is about.
    pub(crate) fn about(&self, subject: impl ToMessage) -> Self {
        self.0.about(subject).into()
    }
}

impl ToMessage for Fault {
    fn to_message(&self) -> Message {
        Message::clone(&self.0)
    }
}

impl From<Message> for Fault {
    fn from(message: Message) -> Self {
        Self(message.into())
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Fault {}

impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// Lets a fault pass through a function that returns `io::Result`, and come out whole.
impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::other(fault)
    }
}

impl ToMessage for io::Error {
    fn to_message(&self) -> Message {
        use io::ErrorKind::*;
        if let Some(fault) = self.get_ref().and_then(|inner| inner.downcast_ref::<Fault>()) {
            return fault.to_message();
        }
        match self.kind() {
            StorageFull | QuotaExceeded => msg!("os-disk-full"),
            NotFound => msg!("os-not-found"),
            PermissionDenied => msg!("os-permission-denied"),
            AlreadyExists => msg!("os-exists"),
            NotADirectory => msg!("os-not-a-folder"),
            IsADirectory => msg!("os-is-a-folder"),
            ReadOnlyFilesystem => msg!("os-read-only"),
            InvalidFilename => msg!("os-bad-name"),
            ConnectionRefused => msg!("os-connection-refused"),
            _ => msg!("os-other", text = self.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        error.to_message().into()
    }
}

impl From<rustix::io::Errno> for Fault {
    fn from(error: rustix::io::Errno) -> Self {
        io::Error::from(error).into()
    }
}

impl From<walkdir::Error> for Fault {
    fn from(error: walkdir::Error) -> Self {
        let path = error.path().unwrap_or(Path::new(""));
        match error.io_error() {
            Some(cause) => fault!("cannot-read", path, cause),
            None => fault!("link-loop", path),
        }
    }
}
