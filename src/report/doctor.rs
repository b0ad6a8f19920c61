//! What `judge doctor` says of the machine.

use serde::Serialize;

use super::style::{BAD, FAINT, GOOD, cell, heading, table};
use crate::base::fault::Fault;
use crate::sandbox::Mode;

#[derive(Serialize)]
pub struct Checkup {
    pub machine: String,
    pub cache: String,
    pub sandbox: Option<Mode>,
    /// Why there is no sandbox.
    pub error: Option<Fault>,
    pub languages: Vec<LanguageCheck>,
}

#[derive(Serialize)]
pub struct LanguageCheck {
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    /// `None` if it is not installed.
    pub version: Option<String>,
    pub install: String,
    /// `None` if no trial was run.
    pub works: Option<bool>,
    pub error: Option<Fault>,
}

pub fn checkup(checkup: &Checkup) -> String {
    let sandbox = checkup.sandbox.map_or(format!("{BAD}none{BAD:#}"), |mode| format!("{mode}, with seccomp"));
    let facts = [("machine", cell(&checkup.machine)), ("sandbox", sandbox), ("cache", cell(&checkup.cache))];
    let row = |language: &LanguageCheck| {
        let state = match (&language.version, language.works) {
            (None, _) => format!("{FAINT}missing{FAINT:#}"),
            (_, None) => "not tried".into(),
            (_, Some(true)) => format!("{GOOD}works{GOOD:#}"),
            (_, Some(false)) => format!("{BAD}fails{BAD:#}"),
        };
        let detail = language.version.as_ref().unwrap_or(&language.install);
        vec![cell(&language.name), cell(&language.extensions.join(" ")), state, cell(detail)]
    };
    let header = heading(["language", "extensions", "trial", "version, or how to install"]);
    let languages = table([header].into_iter().chain(checkup.languages.iter().map(row)));
    format!("{}\n{languages}", table(facts.map(|(name, value)| vec![name.into(), value])))
}
