//! A program that talks with an interactor.

use super::Grader;
use super::attempt::{Attempt, Test};
use super::reason::{Cause, MixUp};
use super::referee::{Output, Referee, Ruling};
use crate::base::fault::Result;
use crate::compare::printable;
use crate::sandbox::{Ending, Limit, Limits};
use crate::toolchain::{Program, Runnable};

impl Grader {
    /// What a program and the interactor say to each other on a test, which is run again for that; nothing without one.
    pub(crate) fn transcript(
        &self,
        referee: &Referee,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<Vec<String>> {
        let talk = self.interact(referee, self.needed(program)?, test, limits, true)?;
        Ok(talk.map(|(_, lines)| lines).unwrap_or_default())
    }

    /// With `record`, also the lines that were exchanged: `>` from the program, `<` to it.
    pub(super) fn interact(
        &self,
        referee: &Referee,
        program: &Runnable,
        test: &Test,
        limits: Limits,
        record: bool,
    ) -> Result<Option<(Attempt, Vec<String>)>> {
        let Some(interactor) = &referee.interactor else { return Ok(None) };
        let requests = [&program.request(limits), &interactor.request(self, test, None)?];
        let mut talk = self.sandbox.converse(requests, &|outcome| interactor.accepts(outcome), record)?;

        // As in problemtools: a rejection that comes first explains whatever the program does next.
        let mut ruling = Ruling::of_program(interactor.read(self, test, &mut talk.interactor)?);
        let rejected_first = talk.interactor_ended_first && ruling.credit == 0.0;
        if let Some(cause) = Cause::of_run(program, &talk.program)?.filter(|_| !rejected_first) {
            ruling = Ruling::failed(cause);
        } else if let Some(written) = talk
            .interactor
            .take_file("test.out")
            .flatten()
            .filter(|_| ruling.cause.is_none() && referee.program().is_some())
        {
            ruling = referee.rule(self, test, Output::Files(&[written]))?;
        }
        let mix_up = (talk.program.ending == Ending::Exceeded(Limit::Idle)).then_some(MixUp::Unflushed);
        Ok(Some((
            Attempt::ruled(ruling, mix_up, talk.program.time, talk.program.memory),
            lines(talk.transcript),
        )))
    }
}

fn lines(transcript: Vec<(bool, Vec<u8>)>) -> Vec<String> {
    let turns = transcript
        .chunk_by(|a, b| a.0 == b.0)
        .map(|turn| (turn[0].0, turn.iter().flat_map(|(_, bytes)| bytes).copied().collect::<Vec<_>>()));
    let marked = |(from_program, bytes): (bool, Vec<u8>)| {
        printable(&bytes)
            .lines()
            .map(|line| format!("{} {line}", if from_program { '>' } else { '<' }))
            .collect::<Vec<_>>()
    };
    turns.flat_map(marked).collect()
}
