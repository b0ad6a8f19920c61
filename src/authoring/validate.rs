//! Holds an input against the spec and the validator program.

use std::collections::HashMap;

use super::error::ProblemError;
use super::maker::{LIMITS, SetterProgram, TestMaker};
use crate::base::blob::{Blob, Digest};
use crate::base::message::{Message, msg};
use crate::base::paths::name_of;
use crate::compare::printable;
use crate::grading::Cause;
use crate::input::Reached;
use crate::problem::{Format, Group, Origin};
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
            let calls = self.validators.iter().flat_map(|validator| {
                self.arguments_for(validator, group, input)
                    .into_iter()
                    .map(move |arguments| (validator, arguments))
            });
            for (validator, arguments) in calls {
                let key =
                    Digest::of(&("valid", validator.digest, self.is_icpc(validator), &arguments, input));
                if asked.contains(&key) {
                    continue;
                }
                asked.push(key);
                self.runner.get_or_run(key, || match self.objection_of(validator, &arguments, input)? {
                    None => Ok(()),
                    Some(why) => Err(ProblemError::finding(msg!(
                        "validator-rejects",
                        validator = validator.source.path,
                        place = place(),
                        group_note,
                        why
                    ))),
                })?;
            }
        }
        Ok(reached)
    }

    /// Whether the group's spec or a validator rejects the input. A validator that does not compile rejects nothing.
    pub fn rejects(&self, group: &Group, input: &Blob) -> Result<bool, ProblemError> {
        let bytes = input.bytes()?;
        Ok(group.spec.as_ref().is_some_and(|spec| spec.validate(&bytes).is_err())
            || self.is_rejected(&group.validator_arguments, input)?)
    }

    pub fn is_rejected(&self, arguments: &[String], input: &Blob) -> Result<bool, ProblemError> {
        self.validators.iter().try_fold(false, |rejected, validator| {
            Ok(rejected || self.objection_of(validator, arguments, input)?.is_some())
        })
    }

    /// The arguments of each of the group's tests that has this input and its own arguments, or else the group's.
    fn arguments_for(&self, validator: &SetterProgram, group: &Group, input: &Blob) -> Vec<Vec<String>> {
        let tests = &self.problem.tests;
        let by_input = self.tests_by_input.get_or_init(|| {
            let mut by_input = HashMap::<_, Vec<_>>::new();
            for (index, test) in tests.iter().enumerate() {
                // A file that cannot be read is reported when its own test is made.
                if let (Origin::File(path), Some(_)) = (&test.input, &test.validator_arguments)
                    && let Ok((input, _)) = self.runner.store.clean_input(path)
                {
                    by_input.entry(input.digest()).or_default().push(index);
                }
            }
            by_input
        });
        let path = &validator.source.path;
        let names = [name_of(path), name_of(&path.with_extension("")), String::new()];
        let own: Vec<_> = (by_input.get(&input.digest()).into_iter().flatten())
            .filter(|&&test| group.has(test))
            .filter_map(|&test| tests[test].validator_arguments.as_ref())
            .map(|by_name| names.iter().find_map(|name| by_name.get(name)).cloned().unwrap_or_default())
            .collect();
        if own.is_empty() { vec![group.validator_arguments.clone()] } else { own }
    }

    fn is_icpc(&self, validator: &SetterProgram) -> bool {
        let is_in = |folder| validator.source.path.starts_with(self.problem.folder.join(folder));
        self.problem.format == Format::Package
            && ["input_validators", "input_format_validators"].into_iter().any(is_in)
    }

    /// What a validator program has against `input`. It accepts by exiting with 42 or, outside an ICPC package, with 0.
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
        match outcome.ending {
            Ending::Exited(0) if self.is_icpc(validator) => return Ok(Some(msg!("icpc-validator-status-0"))),
            Ending::Exited(0 | 42) => return Ok(None),
            _ => {}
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
