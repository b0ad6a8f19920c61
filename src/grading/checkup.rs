//! Tries the sandbox and each language on this machine.

use rayon::prelude::*;
use serde::Serialize;

use super::host;
use super::runner::Runner;
use crate::base::fault::{Fault, Result};
use crate::base::message::{Message, ToMessage};
use crate::base::paths::shown;
use crate::sandbox::Mode;
use crate::toolchain::Language;

#[derive(Serialize)]
pub struct Checkup {
    pub machine: String,
    pub cache: String,
    pub sandbox: Option<Mode>,
    /// Why there is no sandbox.
    pub error: Option<Fault>,
    pub languages: Vec<LanguageCheck>,
    /// What to change in WSL or Docker.
    pub advice: Vec<Message>,
}

#[derive(Serialize)]
pub struct LanguageCheck {
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    /// `None` if it is not installed.
    pub version: Option<String>,
    pub install: Message,
    /// `None` if no trial was run.
    pub works: Option<bool>,
    pub error: Option<Fault>,
}

impl Checkup {
    pub fn of(runner: &Runner) -> Self {
        let (toolchains, sandbox) = (&runner.toolchains, runner.sandbox.mode());
        let check = |(index, language): (usize, &Language)| {
            let installed = toolchains.installed(index);
            let trial = (installed.is_ok() && sandbox.is_ok() && language.trial.is_some())
                .then(|| toolchains.trial(index));
            LanguageCheck {
                id: language.id.clone(),
                name: language.name.clone(),
                extensions: language.extensions.clone(),
                version: installed.as_ref().ok().map(|installed| installed.tool.version.clone()),
                install: language.install.to_message(),
                works: trial.as_ref().map(Result::is_ok),
                error: trial.and_then(Result::err).or(installed.err()),
            }
        };
        let mode = sandbox.as_ref().ok().copied();
        Self {
            advice: host::wsl_advice().into_iter().chain(host::docker_advice(mode)).collect(),
            languages: toolchains.languages.0.par_iter().enumerate().with_max_len(1).map(check).collect(),
            machine: runner.machine.clone(),
            cache: shown(runner.store.root()),
            sandbox: mode,
            error: sandbox.err(),
        }
    }

    /// What is broken. A language that is merely not installed is no fault.
    pub fn faults(&self) -> Vec<&Fault> {
        let broken = self.languages.iter().filter(|language| language.works == Some(false));
        self.error.iter().chain(broken.flat_map(|language| &language.error)).collect()
    }
}
