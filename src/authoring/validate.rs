//! Holds an input against the spec and the validator program.

use super::Unfit;
use super::maker::{Helper, LIMITS, Maker};
use crate::base::blob::{Blob, Digest};
use crate::base::paths::shown;
use crate::compare::printable;
use crate::grading::Cause;
use crate::input::Reached;
use crate::problem::Group;
use crate::sandbox::Ending;

impl Maker<'_> {
    /// Checks `input` for each of `groups`. `place` names it in a complaint.
    pub fn validate<'g>(
        &self,
        groups: impl Iterator<Item = &'g Group>,
        input: &Blob,
        place: &dyn Fn() -> String,
    ) -> Result<Reached, Unfit> {
        let (mut reached, mut asked) = (Reached::default(), Vec::new());
        for group in groups {
            let of_group = group.name.as_ref().map(|name| format!(" (group `{name}`)")).unwrap_or_default();
            if let Some(spec) = &group.spec {
                reached.merge(self.once(Digest::of(&("valid", spec.digest(), input)), || {
                    spec.validate(&input.bytes()?)
                        .map_err(|invalid| Unfit::flaw(format!("{}:{invalid}{of_group}", place())))
                })?);
            }
            let arguments = &group.validator_arguments;
            for validator in self.validators.iter().filter(|_| !asked.contains(&arguments)) {
                self.once(Digest::of(&("valid", validator.digest, arguments, input)), || {
                    match self.objection_of(validator, arguments, input)? {
                        None => Ok(()),
                        Some(why) => Err(Unfit::flaw(format!(
                            "{} rejects {}{of_group}: {why}",
                            shown(&validator.source.path),
                            place()
                        ))),
                    }
                })?;
            }
            asked.push(arguments);
        }
        Ok(reached)
    }

    pub fn is_rejected(&self, arguments: &[String], input: &Blob) -> Result<bool, Unfit> {
        self.validators.iter().try_fold(false, |rejected, validator| {
            Ok(rejected || self.objection_of(validator, arguments, input)?.is_some())
        })
    }

    /// What a validator program has against `input`. It accepts by exiting with 42, as for Kattis, or 0, as testlib does.
    fn objection_of(
        &self,
        validator: &Helper,
        arguments: &[String],
        input: &Blob,
    ) -> Result<Option<String>, Unfit> {
        let program = validator.runnable(self.grader)?;
        let mut request = program.request(LIMITS);
        request.arguments.extend(arguments.iter().cloned());
        request.stdin = Some(input.clone());
        let outcome = self.grader.sandbox.run(&request)?;
        if matches!(outcome.ending, Ending::Exited(0 | 42)) {
            return Ok(None);
        }
        let said = [outcome.stderr_tail()?, Blob::from_file(outcome.stdout.try_clone()?)?.head(1000)?];
        let last_line =
            said.iter().find_map(|text| printable(text).trim_end().lines().last().map(String::from));
        Ok(match Cause::of_run(program, &outcome)? {
            Some(Cause::Exit { detail, .. }) if detail.is_empty() && last_line.is_some() => last_line,
            cause => cause.map(|cause| format!("it {cause}")),
        })
    }
}
