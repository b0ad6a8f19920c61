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
    /// The points for an output that a checker program accepts without giving any, if not its whole worth.
    pub default_points: Option<f64>,
    /// Its weight is what full credit earns, whatever its group's points. Only the problem's total is a bound.
    pub earns_weight: bool,
    /// Partial credit on it is also the most that a test earns in the groups that depend on its own.
    pub caps_dependents: bool,
    /// Its acceptance alone passes its group.
    pub passes_group: bool,
}
