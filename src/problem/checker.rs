//! How a problem's outputs are checked.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::units::Millis;
use crate::compare::Rule;

/// What decides whether an output is right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum CheckerKind {
    Builtin(Rule),
    Program(CheckerProgram),
}

/// A checker or an interactor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckerProgram {
    pub path: PathBuf,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    pub time: Option<Millis>,
}

/// How a checker or an interactor is called.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Protocol {
    Kattis,
    Testlib,
    Cms,
    /// Themis's checkers find the test's first input and answer under these names.
    Themis {
        input: String,
        output: String,
    },
}

/// How one test is checked, beyond what the problem's checker says.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checking {
    /// The rule that replaces the built-in checker's.
    pub rule: Option<Rule>,
    pub arguments: Vec<String>,
    /// What the points that a checker program gives are out of; 0 if they do not count.
    pub worth: Option<f64>,
}
