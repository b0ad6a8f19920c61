//! What is said to a user, held as data until the language is known.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::catalogue;
use super::lang::{Lang, Translated};
use super::paths::shown;

/// A reason, a warning or an error, which can be worded in any [`Lang`]. It is displayed in English.
///
/// In JSON it is its English wording. In the binary formats of the ledger, the cache and the cluster it stays data.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message(Form);

/// Ledgers store a variant by its position, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Form {
    /// The same in every language: a name, or what a compiler printed.
    Text(String),
    /// A number by which a catalogue can choose a plural.
    Count(u32),
    Translated {
        en: String,
        vi: String,
    },
    Catalogued {
        id: Cow<'static, str>,
        arguments: Vec<(Cow<'static, str>, Form)>,
    },
    Joined {
        separator: Cow<'static, str>,
        parts: Vec<Form>,
    },
}

/// Builds a [`Message`] from its id in the catalogues and its arguments, as in `msg!("id", path, line = 3)`.
macro_rules! msg {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::base::message::Message::catalogued($id, vec![$((
            stringify!($name),
            $crate::base::message::ToMessage::to_message(&$crate::base::message::msg!(@value $name $($value)?)),
        )),*])
    };
    (@value $name:ident) => { &$name };
    (@value $name:ident $value:expr) => { &$value };
}
pub(crate) use msg;

impl Message {
    /// Text that is not ours to translate.
    pub(crate) fn text(text: impl Display) -> Self {
        Self(Form::Text(text.to_string()))
    }

    /// Only [`msg`] calls this, so that a test can find every id.
    pub(crate) fn catalogued(id: &'static str, arguments: Vec<(&'static str, Self)>) -> Self {
        let arguments = arguments.into_iter().map(|(name, value)| (name.into(), value.0)).collect();
        Self(Form::Catalogued { id: id.into(), arguments })
    }

    /// The parts that are not empty, with `separator` between them.
    pub(crate) fn join(separator: &'static str, parts: impl IntoIterator<Item = impl ToMessage>) -> Self {
        let parts = parts.into_iter().map(|part| part.to_message()).filter(|part| !part.is_empty());
        let mut parts: Vec<_> = parts.map(|part| part.0).collect();
        match parts.len() {
            0 => Self::default(),
            1 => Self(parts.remove(0)),
            _ => Self(Form::Joined { separator: separator.into(), parts }),
        }
    }

    /// This message after the name of what it is about, such as a file.
    pub(crate) fn about(&self, subject: impl ToMessage) -> Self {
        Self::join(": ", [&subject.to_message(), self])
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Form::Text(text) if text.is_empty())
    }

    /// Its wording.
    pub fn in_lang(&self, lang: Lang) -> String {
        self.0.worded(lang).into_owned()
    }

    /// The message as text for `serde::de::Error::custom`, which can carry nothing else.
    pub(crate) fn encoded(&self) -> String {
        serde_json::to_string(&self.0).expect("a message is plain data")
    }

    /// The message that [`encoded`](Self::encoded) made this text from, if it did.
    pub(crate) fn decoded(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().map(Self)
    }
}

impl Form {
    fn worded(&self, lang: Lang) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Count(count) => count.to_string().into(),
            Self::Translated { en, vi } => match lang {
                Lang::En => en.into(),
                Lang::Vi => vi.into(),
            },
            Self::Catalogued { id, arguments } => {
                let mut values = FluentArgs::with_capacity(arguments.len());
                for (name, argument) in arguments {
                    let value = match argument {
                        Self::Count(count) => FluentValue::from(*count),
                        _ => FluentValue::String(argument.worded(lang)),
                    };
                    values.set(&**name, value);
                }
                catalogue::wording(lang.code(), id, Some(&values))
            }
            Self::Joined { separator, parts } => {
                parts.iter().map(|part| part.worded(lang)).collect::<Vec<_>>().join(separator).into()
            }
        }
    }
}

impl Default for Message {
    fn default() -> Self {
        Self(Form::Text(String::new()))
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.worded(Lang::En))
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&self.0.worded(Lang::En))
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer).map(|text| Self(Form::Text(text)))
        } else {
            Form::deserialize(deserializer).map(Self)
        }
    }
}

/// What can be said to a user, alone or as an argument of a message.
pub trait ToMessage {
    /// It as a message.
    fn to_message(&self) -> Message;
}

impl ToMessage for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: ToMessage + ?Sized> ToMessage for &T {
    fn to_message(&self) -> Message {
        (**self).to_message()
    }
}

/// `None` says nothing.
impl<T: ToMessage> ToMessage for Option<T> {
    fn to_message(&self) -> Message {
        self.as_ref().map(T::to_message).unwrap_or_default()
    }
}

impl ToMessage for Translated {
    fn to_message(&self) -> Message {
        let (en, vi) = (self.get(Lang::En), self.get(Lang::Vi));
        if en == vi { Message::text(en) } else { Message(Form::Translated { en: en.into(), vi: vi.into() }) }
    }
}

impl ToMessage for Path {
    fn to_message(&self) -> Message {
        Message::text(shown(self))
    }
}

impl ToMessage for PathBuf {
    fn to_message(&self) -> Message {
        self.as_path().to_message()
    }
}

/// Lets types that read the same in every language stand in messages.
macro_rules! same_in_every_language {
    ($($kind:ty),*) => {$(
        impl $crate::base::message::ToMessage for $kind {
            fn to_message(&self) -> $crate::base::message::Message {
                $crate::base::message::Message::text(self)
            }
        }
    )*};
}
pub(crate) use same_in_every_language;

same_in_every_language!(str, String, Cow<'_, str>, std::sync::Arc<str>, char, f64);

macro_rules! counts {
    ($($kind:ty),*) => {$(
        impl ToMessage for $kind {
            fn to_message(&self) -> Message {
                // Fluent's numbers are floats, which would round a large integer.
                u32::try_from(*self).map_or_else(|_| Message::text(self), |count| Message(Form::Count(count)))
            }
        }
    )*};
}

counts!(u16, u32, u64, usize, i32, i64, i128);
