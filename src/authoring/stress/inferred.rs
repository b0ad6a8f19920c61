//! Stresses a problem that has no spec within one that is inferred from its tests.

use std::sync::Arc;

use super::calls::GeneratorCall;
use super::search::{DEFAULT_CASES, DEFAULT_TIME, Stress, Stressed, search};
use super::trial::{Failure, Trial};
use crate::authoring::error::ProblemError;
use crate::authoring::infer::spec_of_tests;
use crate::base::blob::Blob;
use crate::base::message::{Message, msg};
use crate::input::Spec;
use crate::problem::{Origin, TestPlan};

type Found = Option<(Failure, Option<GeneratorCall>)>;

/// Searches, or tries `start`. The trial keeps the inferred spec only if the failure is within it.
pub fn find(
    trial: &mut Trial,
    start: Option<Blob>,
    stress: &Stress,
    stressed: &mut Stressed,
) -> Result<Found, ProblemError> {
    if let Some(input) = start {
        let bytes = input.bytes()?;
        if let Ok(spec) = inferred(trial)?
            && spec.validate(&bytes).is_ok()
        {
            keep_to(spec, trial, stressed);
        }
        return Ok(trial.on_given(&input)?.map(|failure| (failure, None)));
    }
    let spec = match inferred(trial)? {
        Ok(spec) => spec,
        Err(mut reasons) => {
            stressed.warnings.extend(reasons.iter().cloned());
            return search(trial, stress, stressed).map_err(|error| match error {
                ProblemError::Findings(findings) => {
                    reasons.extend(findings);
                    ProblemError::Findings(reasons)
                }
                fault => fault,
            });
        }
    };
    if !tests(trial).iter().any(|test| matches!(test.input, Origin::Program { .. })) {
        keep_to(spec, trial, stressed);
        return search(trial, stress, stressed);
    }
    // Generator programs go first and without the spec, which would hold them to the sizes of their tests.
    let [first, second] = halves(stress);
    let found = search(trial, &first, stressed)?;
    if found.is_some() || second.cases == Some(0) {
        return Ok(found);
    }
    let earlier = stressed.cases;
    keep_to(spec, trial, stressed);
    let found = search(trial, &second, stressed)?;
    stressed.cases += earlier;
    Ok(found)
}

/// The tests of the group that is stressed.
fn tests<'a>(trial: &Trial<'a>) -> Vec<&'a TestPlan> {
    let all = trial.maker.problem.tests.iter().enumerate();
    all.filter(|&(index, _)| trial.group.name.is_none() || trial.group.has(index))
        .map(|(_, test)| test)
        .collect()
}

/// The spec, or what could not be read.
fn inferred(trial: &Trial) -> Result<Result<Arc<Spec>, Vec<Message>>, ProblemError> {
    match spec_of_tests(&trial.maker, &tests(trial)) {
        Ok(inferred) => Ok(Ok(inferred.spec.into())),
        Err(ProblemError::Findings(reasons)) => Ok(Err(reasons)),
        Err(fault) => Err(fault),
    }
}

fn keep_to(spec: Arc<Spec>, trial: &mut Trial, stressed: &mut Stressed) {
    trial.group.spec = Some(spec);
    stressed.warnings.push(msg!("infer-used", problem = trial.maker.problem.id));
}

fn halves(stress: &Stress) -> [Stress; 2] {
    let (cases, time) = match (stress.cases, stress.time) {
        (None, None) => (Some(DEFAULT_CASES), Some(DEFAULT_TIME)),
        budget => budget,
    };
    [1, 0].map(|odd| Stress {
        cases: cases.map(|cases| cases.saturating_add(odd) / 2),
        time: time.map(|time| time / 2),
        ..stress.clone()
    })
}
