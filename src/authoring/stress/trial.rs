//! One program against a trusted one, on one input.

use std::path::Path;

use crate::authoring::Unfit;
use crate::authoring::maker::{Helper, Maker};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;
use crate::compare::printable;
use crate::grading::{Attempt, Cause, Counterexample, Grader, Output, Referee, Submitted, Test};
use crate::problem::{Group, Problem};
use crate::sandbox::Limit;
use crate::toolchain::Source;

/// How much of an output a counterexample keeps.
const KEPT_BYTES: u64 = 1 << 20;

pub struct Trial<'a> {
    pub maker: Maker<'a>,
    /// Holds the spec and the validator's arguments that inputs must meet.
    pub group: Group,
    pub subject: Helper,
    /// The trusted program is not the problem's own, and may be a brute force.
    may_be_slow: bool,
}

pub enum Tried {
    Passed(Digest),
    Invalid,
    /// For the trusted program, at this size of input.
    TooSlow(u64),
    Failed(Box<Failure>),
}

pub struct Failure {
    pub test: Test,
    output: Vec<u8>,
    attempt: Attempt,
}

impl<'a> Trial<'a> {
    pub fn new(
        grader: &'a Grader,
        problem: &'a Problem,
        referee: &'a Referee,
        subject: Source,
        against: Option<&Path>,
        group: Option<&Group>,
        runs: usize,
    ) -> Result<Self> {
        let mut maker = Maker::new(grader, problem, referee, runs)?;
        let trusted = against.or(problem.trusted()).ok_or_else(|| {
english_fault!("there is no solution to compare with; add one to solutions/accepted/, or name one with --against")
})?;
        let trusted = if against.is_some() {
            grader.source_at(problem, trusted)?
        } else {
            grader.source_of(problem, Submitted::BySetter(trusted))?
        };
        maker.reference = Some(Helper::new(trusted, problem.usage(runs)));
        let subject = Helper::new(subject, problem.usage(runs));
        maker.build_helpers(Some(&subject));
        grader.needed(subject.program(grader)?)?;
        let widest = || Group { spec: problem.spec.clone(), ..Group::default() };
        Ok(Self {
            maker,
            group: group.cloned().unwrap_or_else(widest),
            subject,
            may_be_slow: against.is_some(),
        })
    }

    /// Tries an input that the user named, and that must therefore be usable.
    pub fn on_given(&self, input: &Blob) -> Result<Option<Failure>, Unfit> {
        self.maker.validate([&self.group].into_iter(), input, &|| "the input".into())?;
        match self.on(input)? {
            Tried::Failed(failure) => Ok(Some(*failure)),
            Tried::TooSlow(_) => {
                Err(Unfit::flaw("the trusted program is too slow for this input; leave out --against"))
            }
            Tried::Passed(_) | Tried::Invalid => Ok(None),
        }
    }

    /// The input is known to meet the spec, if there is one.
    pub fn on(&self, input: &Blob) -> Result<Tried, Unfit> {
        let Maker { grader, problem, referee, .. } = self.maker;
        if self.maker.is_rejected(&self.group.validator_arguments, input)? {
            return Ok(Tried::Invalid);
        }
        let blame = |what: String| match input.head(400) {
            Ok(head) => Unfit::flaw(format!(
                "{what}\nthis is no fault of the program under test; the input begins:\n{}",
                printable(&head).trim_end()
            )),
            Err(error) => error.into(),
        };
        let trusted =
            || self.maker.reference.as_ref().map(|helper| shown(&helper.source.path)).unwrap_or_default();
        let answer = match self.maker.solve_within(input, if self.may_be_slow { 2.0 } else { 10.0 })? {
            Ok(answer) => answer,
            Err(reason)
                if self.may_be_slow
                    && matches!(reason.cause, Cause::Exceeded(Limit::Time | Limit::Memory, _)) =>
            {
                return Ok(Tried::TooSlow(input.size()));
            }
            Err(reason) => return Err(blame(format!("the reference {} {reason}", trusted()))),
        };
        let checking = problem.tests.last().map(|test| test.checking.clone()).unwrap_or_default();
        let test = Test { checking, ..Test::new("stress", input.clone(), answer) };
        let try_on = |helper: &Helper| {
            grader
                .try_on(&problem.io, referee, helper.runnable(grader)?, &test, problem.limits(&test))
                .map_err(|fault| blame(fault.to_string()))
        };
        let (attempt, output) = try_on(&self.subject)?;
        if attempt.reason.is_none() {
            return Ok(Tried::Passed(input.digest()));
        }
        let own_failure = match &self.maker.reference {
            Some(reference) if problem.interactor.is_some() => {
                try_on(reference)?.0.reason.map(|reason| reason.cause)
            }
            _ => {
                referee
                    .rule(grader, &test, Output::Blob(&test.answer))
                    .map_err(|fault| blame(fault.to_string()))?
                    .cause
            }
        };
        if let Some(cause) = own_failure {
            return Err(blame(format!(
                "the checker rejects the answer of the reference {}: {cause}",
                trusted()
            )));
        }
        let output =
            output.map(|file| Blob::from_file(file)?.head(KEPT_BYTES)).transpose()?.unwrap_or_default();
        Ok(Tried::Failed(Failure { test, output, attempt }.into()))
    }
}

impl Failure {
    /// The same verdict and, for a crash, the same signal or exit status.
    pub fn is_like(&self, other: &Self) -> bool {
        let how = |failure: &Self| match failure.attempt.reason.as_deref().map(|reason| &reason.cause) {
            Some(Cause::Signal { number, .. }) => -number,
            Some(Cause::Exit { status, .. }) => *status,
            _ => 0,
        };
        self.attempt.verdict == other.attempt.verdict && how(self) == how(other)
    }

    pub fn into_counterexample(
        self,
        trial: &Trial,
        original_bytes: u64,
        minimal: bool,
    ) -> Result<Counterexample> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let Maker { grader, problem, referee, .. } = trial.maker;
        Ok(Counterexample {
            transcript: grader.transcript(
                referee,
                trial.subject.program(grader)?,
                &self.test,
                problem.limits(&self.test),
            )?,
            verdict: self.attempt.verdict,
            message: self.attempt.reason.map(|reason| reason.to_string()).unwrap_or_default(),
            input: text(&self.test.input.bytes()?),
            expected: text(&self.test.answer.head(KEPT_BYTES)?),
            output: text(&self.output),
            original_bytes,
            minimal,
            secret: false,
            test: Some(self.test),
        })
    }
}
