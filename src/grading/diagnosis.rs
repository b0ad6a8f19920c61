//! Why a submission fails, in plain words.

use serde::{Deserialize, Serialize};

use crate::base::message::{Message, msg};

/// What went wrong in a program, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub kind: DiagnosisKind,
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: Message,
    /// The marked line and its neighbours, each with its number.
    pub excerpt: Vec<(usize, String)>,
    /// Whether it was found on an input that students may not see.
    pub secret: bool,
}

/// Ledgers and `--json` hold these names, so none ever changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DiagnosisKind {
    IndexOutOfRange,
    EmptyContainer,
    BadPointer,
    Overflow,
    DivisionByZero,
    DeepRecursion,
    MissingReturn,
    Uninitialised,
    Optimisation,
    BadInput,
    Exception,
    ExitStatus,
    TooSlow,
    Prompt,
    Format,
    Order,
    FirstCaseOnly,
    MissingSemicolon,
    Brackets,
    Indentation,
    UnknownName,
    Redeclared,
    WrongType,
    WrongCall,
    Syntax,
}

impl DiagnosisKind {
    /// What all diagnoses of this kind have in common. It holds nothing of any input.
    pub fn in_words(self) -> Message {
        match self {
            Self::IndexOutOfRange => msg!("kind-index"),
            Self::EmptyContainer => msg!("kind-empty"),
            Self::BadPointer => msg!("kind-pointer"),
            Self::Overflow => msg!("kind-overflow"),
            Self::DivisionByZero => msg!("kind-division"),
            Self::DeepRecursion => msg!("kind-recursion"),
            Self::MissingReturn => msg!("kind-return"),
            Self::Uninitialised => msg!("kind-uninitialised"),
            Self::Optimisation => msg!("kind-optimisation"),
            Self::BadInput => msg!("kind-reading"),
            Self::Exception => msg!("kind-exception"),
            Self::ExitStatus => msg!("kind-exit"),
            Self::TooSlow => msg!("kind-slow"),
            Self::Prompt => msg!("kind-prompt"),
            Self::Format => msg!("kind-format"),
            Self::Order => msg!("kind-order"),
            Self::FirstCaseOnly => msg!("kind-first-case"),
            Self::MissingSemicolon => msg!("kind-semicolon"),
            Self::Brackets => msg!("kind-brackets"),
            Self::Indentation => msg!("kind-indentation"),
            Self::UnknownName => msg!("kind-unknown-name"),
            Self::Redeclared => msg!("kind-redeclared"),
            Self::WrongType => msg!("kind-type"),
            Self::WrongCall => msg!("kind-call"),
            Self::Syntax => msg!("kind-syntax"),
        }
    }
}

impl Diagnosis {
    /// The message begins with the line, if there is one.
    pub fn new(kind: DiagnosisKind, line: Option<usize>, what: Message) -> Self {
        let message = match line {
            Some(line) => msg!("diagnosis-on-line", line, what),
            None => what,
        };
        Self { kind, line, message, excerpt: Vec::new(), secret: false }
    }

    /// Its kind and its line, without any value that the input led to.
    pub fn without_values(&self) -> Self {
        Self {
            excerpt: self.excerpt.clone(),
            secret: true,
            ..Self::new(self.kind, self.line, self.kind.in_words())
        }
    }

    /// Its kind alone.
    pub fn without_line(&self) -> Self {
        Self { secret: true, ..Self::new(self.kind, None, self.kind.in_words()) }
    }
}
