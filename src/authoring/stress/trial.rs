//! One program against a trusted one, on one input.

use std::time::{Duration, Instant};

use super::calls::GeneratorCall;
use super::cases::Case;
use super::shrink::{Patience, shrink};
use crate::authoring::error::ProblemError;
use crate::authoring::maker::{SetterProgram, TestMaker};
use crate::base::blob::Blob;
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::units::{Bytes, Millis};
use crate::base::verdict::Verdict;
use crate::compare::printable;
use crate::grading::{
    Cause, Counterexample, Output, Progress, Stage, Test, TestOutcome, run_test, transcript,
};
use crate::problem::Group;
use crate::sandbox::{Limit, Limits};
use crate::toolchain::{Source, Usage};

/// How much of an output a counterexample keeps.
const KEPT_BYTES: u64 = 1 << 20;
/// On a small input, a program that needs more than one of these is likely never to stop.
const LOWERED_TIME: Millis = Millis(150);
const LOWERED_MEMORY: Bytes = Bytes::mib(32);

pub struct Trial<'a> {
    pub maker: TestMaker<'a>,
    /// Holds the spec and the validator's arguments that inputs must meet.
    pub group: Group,
    pub subject: SetterProgram,
    /// The trusted program is not the problem's own, and may be a brute force.
    may_be_slow: bool,
    /// The time for getting further once no single step of shrinking helps.
    pub polish: Duration,
    /// The verdict whose limit is lowered, so that a run which passes it costs little.
    pub lowered: Option<Verdict>,
}

pub enum Tried {
    /// In this CPU time.
    Passed(Millis),
    /// For the trusted program.
    TooSlow,
    Failed(Box<Failure>),
}

pub struct Failure {
    pub test: Test,
    output: Vec<u8>,
    outcome: TestOutcome,
}

impl<'a> Trial<'a> {
    /// `against` is trusted in place of the problem's reference.
    pub fn new(
        mut maker: TestMaker<'a>,
        subject: Source,
        against: Option<Source>,
        group: Option<&Group>,
    ) -> Result<Self> {
        let TestMaker { runner, problem, task, .. } = maker;
        let may_be_slow = against.is_some();
        let trusted = match (against, problem.trusted()) {
            (Some(against), _) => against,
            (None, Some(path)) => task.setter_source(path, &runner.toolchains.languages)?,
            (None, None) => return Err(fault!("nothing-to-trust")),
        };
        maker.reference = Some(SetterProgram::new(trusted, Usage { online_judge: problem.io.online_judge }));
        let subject = SetterProgram::new(subject, task.usage());
        maker.compile_all(Some(&subject));
        runner.build_required(subject.program(runner)?)?;
        let widest = || Group { spec: problem.spec.clone(), ..Group::default() };
        Ok(Self {
            maker,
            group: group.cloned().unwrap_or_else(widest),
            subject,
            may_be_slow,
            polish: Patience::POLISH,
            lowered: None,
        })
    }

    /// Tries an input that the user named, and that must therefore be usable.
    pub fn on_given(&self, input: &Blob) -> Result<Option<Failure>, ProblemError> {
        self.maker.validate([&self.group].into_iter(), input, &|| msg!("the-input"))?;
        match self.on(input)? {
            Tried::Failed(failure) => Ok(Some(*failure)),
            Tried::TooSlow => Err(ProblemError::finding(msg!("trusted-too-slow"))),
            Tried::Passed(_) => Ok(None),
        }
    }

    /// The input is known to be valid.
    pub fn on(&self, input: &Blob) -> Result<Tried, ProblemError> {
        let TestMaker { runner, problem, task, checker, .. } = self.maker;
        let blame = |what: Message| match input.head(400) {
            Ok(head) => ProblemError::finding(msg!(
                "not-the-programs-fault",
                what,
                input = printable(&head).trim_end()
            )),
            Err(error) => error.into(),
        };
        let trusted = self.maker.reference.as_ref().map(|reference| &reference.source.path);
        let answer = match self.maker.solve_within(input, if self.may_be_slow { 2.0 } else { 10.0 })? {
            Ok(answer) => answer,
            Err(reason)
                if self.may_be_slow
                    && matches!(reason.cause, Cause::Exceeded(Limit::Time | Limit::Memory, _)) =>
            {
                return Ok(Tried::TooSlow);
            }
            Err(reason) => return Err(blame(msg!("reference-failed", path = trusted, reason = *reason))),
        };
        let checking = problem.tests.last().map(|test| test.checking.clone()).unwrap_or_default();
        let test = Test { checking, ..Test::new("stress", input.clone(), answer) };
        let try_on = |own: &SetterProgram| {
            run_test(runner, &task.io, checker, own.runnable(runner)?, &test, self.limits(own, &test))
                .map_err(|fault| blame(fault.to_message()))
        };
        let (outcome, output) = try_on(&self.subject)?;
        if outcome.reason.is_none() {
            return Ok(Tried::Passed(outcome.time));
        }
        let own_failure = match &self.maker.reference {
            Some(reference) if problem.interactor.is_some() => {
                try_on(reference)?.0.reason.map(|reason| reason.cause)
            }
            _ => {
                checker
                    .check(runner, &test, Output::Blob(&test.answer))
                    .map_err(|fault| blame(fault.to_message()))?
                    .cause
            }
        };
        if let Some(cause) = own_failure {
            return Err(blame(msg!("checker-rejects-reference", path = trusted, cause)));
        }
        let output =
            output.map(|file| Blob::from_file(file)?.head(KEPT_BYTES)).transpose()?.unwrap_or_default();
        Ok(Tried::Failed(Failure { test, output, outcome }.into()))
    }

    fn limits(&self, program: &SetterProgram, test: &Test) -> Limits {
        let TestMaker { runner, task, .. } = self.maker;
        let limits = task.limits(test);
        match self.lowered {
            Some(Verdict::Tle) => Limits { time: limits.time.min(LOWERED_TIME), ..limits },
            Some(Verdict::Mle) => {
                let runtime = runner.toolchains.languages.0[program.source.language].runtime_memory;
                let lowered = Bytes(LOWERED_MEMORY.0 + runtime.map_or(0, |own| own.0.0));
                Limits { memory: limits.memory.min(lowered), ..limits }
            }
            Some(Verdict::Ole) => task.limits_with_less_output(test),
            _ => limits,
        }
    }

    /// The smallest input that fails as `failure` does, and a warning if the reference or checker failed on the way.
    pub fn shrink(
        &self,
        failure: Failure,
        call: Option<GeneratorCall>,
        deadline: Instant,
    ) -> Result<(Counterexample, Option<Message>), ProblemError> {
        let progress = &self.maker.runner.progress;
        progress(Progress::Planned { stage: Stage::Shrinking, steps: 0 });
        let (input, kind) = (failure.test.input.clone(), failure.kind());
        let (original_bytes, mut judged_all) = (input.size(), true);
        let shrunk = shrink(
            &self.maker,
            &self.group,
            Case { input, call },
            failure,
            Patience { deadline, polish: self.polish },
            |input| {
                progress(Progress::Done { steps: 1 });
                Ok(match self.on(input)? {
                    Tried::Failed(failure) if failure.kind() == kind => Some(*failure),
                    Tried::TooSlow => {
                        judged_all = false;
                        None
                    }
                    _ => None,
                })
            },
        )?;
        let found = shrunk.failure.into_counterexample(self, original_bytes)?;
        Ok((
            Counterexample { finished: shrunk.finished, minimal: shrunk.minimal && judged_all, ..found },
            shrunk.warning,
        ))
    }
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict
    }

    pub fn message(&self) -> Message {
        self.outcome.reason.as_deref().to_message()
    }

    /// The verdict and, for a crash, the signal or exit status.
    fn kind(&self) -> (Verdict, i32) {
        let how = match self.outcome.reason.as_deref().map(|reason| &reason.cause) {
            Some(Cause::Signal { number, .. }) => -number,
            Some(Cause::Exit { status, .. }) => *status,
            _ => 0,
        };
        (self.outcome.verdict, how)
    }

    fn into_counterexample(self, trial: &Trial, original_bytes: u64) -> Result<Counterexample> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let TestMaker { runner, checker, .. } = trial.maker;
        Ok(Counterexample {
            transcript: transcript(
                runner,
                checker,
                trial.subject.program(runner)?,
                &self.test,
                trial.limits(&trial.subject, &self.test),
            )?,
            verdict: self.outcome.verdict,
            message: self.message(),
            input: text(&self.test.input.bytes()?),
            expected: text(&self.test.answer.head(KEPT_BYTES)?),
            output: text(&self.output),
            original_bytes,
            finished: false,
            minimal: false,
            secret: false,
            test: Some(self.test),
        })
    }
}
