//! Holds an input against the spec and the validator program.

use super::error::ProblemError;
use super::maker::{LIMITS, SetterProgram, TestMaker};
use crate::base::blob::{Blob, Digest};
use crate::base::message::{Message, msg};
use crate::compare::printable;
use crate::grading::Cause;
use crate::input::Reached;
use crate::problem::Group;
use crate::sandbox::Ending;

impl TestMaker<'_> {
    /// Checks `input` for each of `groups`. `place` names it in a complaint.
    pub fn validate<'g>(
        &self,
        groups: impl Iterator<Item = &'g Group>,
        input: &Blob,
        place: &dyn Fn() -> Message,
    ) -> Result<Reached, ProblemError> {
        let (mut reached, mut asked) = (Reached::default(), Vec::new());
        for group in groups {
            let group_note = group.name.as_ref().map(|name| msg!("in-group", name));
            if let Some(spec) = &group.spec {
                reached.merge(self.runner.get_or_run(
                    Digest::of(&("valid", spec.digest(), input)),
                    || {
                        spec.validate(&input.bytes()?).map_err(|invalid| {
                            ProblemError::finding(msg!("invalid-input", place = place(), invalid, group_note))
                        })
                    },
                )?);
            }
            let arguments = &group.validator_arguments;
            for validator in self.validators.iter().filter(|_| !asked.contains(&arguments)) {
                self.runner.get_or_run(Digest::of(&("valid", validator.digest, arguments, input)), || {
                    match self.objection_of(validator, arguments, input)? {
                        None => Ok(()),
                        Some(why) => Err(ProblemError::finding(msg!(
                            "validator-rejects",
                            validator = validator.source.path,
                            place = place(),
                            group_note,
                            why
                        ))),
                    }
                })?;
            }
            asked.push(arguments);
        }
        Ok(reached)
    }

    pub fn is_rejected(&self, arguments: &[String], input: &Blob) -> Result<bool, ProblemError> {
        self.validators.iter().try_fold(false, |rejected, validator| {
            Ok(rejected || self.objection_of(validator, arguments, input)?.is_some())
        })
    }

    /// What a validator program has against `input`. It accepts by exiting with 42, as for Kattis, or 0, as testlib does.
    fn objection_of(
        &self,
        validator: &SetterProgram,
        arguments: &[String],
        input: &Blob,
    ) -> Result<Option<Message>, ProblemError> {
        let program = validator.runnable(self.runner)?;
        let mut request = program.request(LIMITS);
        request.arguments.extend(arguments.iter().cloned());
        request.stdin = Some(input.clone());
        let outcome = self.runner.sandbox.run(&request)?;
        if matches!(outcome.ending, Ending::Exited(0 | 42)) {
            return Ok(None);
        }
        let said = [outcome.stderr_tail()?, Blob::from_file(outcome.stdout.try_clone()?)?.head(1000)?];
        let last_line =
            said.iter().find_map(|text| printable(text).trim_end().lines().last().map(Message::text));
        Ok(match Cause::of_run(program, &outcome)? {
            Some(Cause::Exit { detail, .. }) if detail.is_empty() && last_line.is_some() => last_line,
            cause => cause.map(|cause| msg!("validator-ended", cause)),
        })
    }
}
