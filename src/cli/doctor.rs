//! `judge doctor`

use rayon::prelude::*;

use super::{Context, Status};
use crate::base::fault::Result;
use crate::base::paths::shown;
use crate::report::doctor::{self, Checkup, LanguageCheck};

pub fn run(context: &Context) -> Result<Status> {
    let grader = &context.grader;
    let (toolchains, sandbox) = (&grader.toolchains, grader.sandbox.mode());
    let check = |(index, language): (usize, &crate::toolchain::Language)| {
        let installed = toolchains.installed(index);
        let trial = installed
            .as_ref()
            .ok()
            .filter(|_| sandbox.is_ok() && language.trial.is_some())
            .map(|_| toolchains.trial(index));
        LanguageCheck {
            id: language.id.clone(),
            name: language.name.clone(),
            extensions: language.extensions.clone(),
            version: installed.as_ref().ok().map(|installed| installed.tool.version.clone()),
            install: language.install.to_string(),
            works: trial.as_ref().map(Result::is_ok),
            error: trial.and_then(Result::err).or(installed.err()),
        }
    };
    let checkup = Checkup {
        languages: toolchains.languages.0.par_iter().enumerate().with_max_len(1).map(check).collect(),
        machine: grader.machine.clone(),
        cache: shown(grader.store.root()),
        sandbox: sandbox.as_ref().ok().copied(),
        error: sandbox.err(),
    };
    context.show(&checkup, || doctor::checkup(&checkup))?;
    let broken = checkup
        .languages
        .iter()
        .filter(|language| language.works == Some(false))
        .flat_map(|language| &language.error);
    let faults = checkup.error.iter().chain(broken).inspect(|fault| crate::report::error(fault)).count();
    Ok(Status::of(checkup.error.is_some(), faults > 0))
}
