//! Tries input after input on all programs, and follows up each disagreement.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Instant;

use rayon::prelude::*;

use super::ruling::{Camp, DisputeKind, Ruling, Voters};
use crate::authoring::error::ProblemError;
use crate::authoring::maker::TestMaker;
use crate::authoring::stress::{Case, CaseGenerator, Patience, shrink};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::base::verdict::Verdict;
use crate::grading::{Progress, Test, TestOutcome};
use crate::problem::Group;

/// How many inputs are tried at once. It is fixed, so that the number of jobs does not change the result.
const BATCH: u64 = 8;
/// After so many draws in a row without a new input, the spec is taken to have no more.
const MOST_REPEATS: u64 = 2000;
/// How many of the trusted programs give the answers while an input is shrunk.
const PANEL: usize = 3;

/// A test with a trusted answer, and every program that would fail it.
pub struct Catch {
    pub test: Test,
    pub failures: Vec<Failure>,
    pub is_shrunk: bool,
    has_majority: bool,
}

pub struct Failure {
    pub program: usize,
    pub outcome: TestOutcome,
    pub output: Option<Blob>,
}

pub struct Search<'a> {
    pub voters: Voters<'a>,
    maker: &'a TestMaker<'a>,
    group: &'a Group,
    pub catches: Vec<Catch>,
    /// The smallest of each kind.
    pub disputes: BTreeMap<DisputeKind, (Test, [Camp; 2])>,
    /// Programs that were on the other side of a split. Any answer of theirs may be just another right one.
    excused: HashSet<usize>,
    /// How often each set of programs has disagreed with the rest, and nobody was blamed.
    fruitless: HashMap<Vec<usize>, u32>,
    pub cases: u64,
    pub unclear: u64,
    pub reference_failures: u64,
    /// Whether a program seemed too slow when there was no time left to make sure.
    pub has_unconfirmed: bool,
}

impl<'a> Search<'a> {
    pub fn new(voters: Voters<'a>, maker: &'a TestMaker<'a>, group: &'a Group) -> Self {
        let (catches, disputes, excused, fruitless) = Default::default();
        Self {
            voters,
            maker,
            group,
            catches,
            disputes,
            excused,
            fruitless,
            cases: 0,
            unclear: 0,
            reference_failures: 0,
            has_unconfirmed: false,
        }
    }

    /// Goes on until `most` inputs have been tried, the deadline has passed, or every program is caught.
    pub fn run(&mut self, generator: &CaseGenerator, most: u64) -> Result<(), ProblemError> {
        let mut seen: HashSet<Digest> =
            self.voters.programs.problem.tests.iter().map(|test| test.input.digest()).collect();
        let (mut next, mut last_new, class) = (0, 0, 0..self.voters.copy_groups.len());
        while self.cases < most
            && next - last_new < MOST_REPEATS
            && !self.voters.programs.is_late()
            && !class.clone().all(|program| self.is_caught(program))
        {
            let draws = next..next + BATCH.min(most - self.cases);
            next = draws.end;
            let drawn: Vec<_> =
                draws.into_par_iter().map(|case| generator.draw(case)).collect::<Result<_, _>>()?;
            let new: Vec<_> =
                drawn.into_iter().flatten().filter(|case| seen.insert(case.input.digest())).collect();
            if !new.is_empty() {
                last_new = next;
            }
            let quick: Vec<_> = class.clone().filter(|&program| !self.is_too_slow(program)).collect();
            let dissents: Vec<_> =
                new.par_iter().map(|case| self.dissent_on(&quick, case)).collect::<Result<_>>()?;
            if self.voters.programs.is_late() {
                break;
            }
            (self.maker.runner.progress)(Progress::Done { steps: new.len() });
            self.cases += new.len() as u64;
            for (case, dissent) in new.into_iter().zip(dissents) {
                match dissent {
                    Some(dissent) => self.follow_up(case, &dissent)?,
                    None => self.reference_failures += 1,
                }
            }
        }
        Ok(())
    }

    /// The programs that differ from the reference or from most others; `None` if the reference fails.
    fn dissent_on(&self, programs: &[usize], case: &Case) -> Result<Option<Vec<(usize, Verdict)>>> {
        let test = self.voters.programs.test_of(&case.input)?;
        Ok(self.voters.poll(programs, &test)?.map(|(tally, _)| tally.against(0)))
    }

    fn failures_of(&self, program: usize) -> impl Iterator<Item = &Failure> {
        self.catches
            .iter()
            .flat_map(|catch| &catch.failures)
            .filter(move |failure| failure.program == program)
    }

    fn is_caught(&self, program: usize) -> bool {
        self.failures_of(program).next().is_some()
    }

    fn is_too_slow(&self, program: usize) -> bool {
        self.failures_of(program).any(|failure| failure.outcome.verdict == Verdict::Tle)
    }

    fn is_excused(&self, program: usize, verdict: Verdict) -> bool {
        verdict == Verdict::Wa && self.excused.contains(&program)
    }

    fn follow_up(&mut self, case: Case, dissent: &[(usize, Verdict)]) -> Result<(), ProblemError> {
        let is_news = |&&(program, verdict): &&(usize, Verdict)| {
            !self.is_caught(program) && !self.is_excused(program, verdict)
        };
        let suspects: Vec<_> = dissent.iter().filter(is_news).map(|(program, _)| *program).collect();
        if suspects.is_empty() || self.voters.programs.is_late() {
            return Ok(());
        }
        // A ruling is costly, so the same fruitless disagreement gets one ever more rarely.
        let times = self.fruitless.entry(suspects.clone()).or_default();
        *times += 1;
        if *times > 4 && !times.is_power_of_two() {
            return Ok(());
        }
        match self.rule(&case.input)? {
            Ruling::Unclear => self.unclear += u64::from(!self.voters.programs.is_late()),
            Ruling::Disputed { kind, test, camps, dissenters } => {
                let is_first = !self.disputes.contains_key(&kind);
                self.record_dispute(kind, test, camps.clone(), dissenters);
                if is_first && matches!(kind, DisputeKind::Outvoted | DisputeKind::Split) {
                    let smaller = self.shrink(&case, &camps[1].members, camps[0].members[0], Verdict::Wa)?;
                    if let Ruling::Disputed { kind, test, camps, dissenters } = self.rule(&smaller)? {
                        self.disputes.remove(&kind);
                        self.record_dispute(kind, test, camps, dissenters);
                    }
                }
            }
            Ruling::Trusted { test, supporters, failing, has_majority } => {
                for &(program, verdict) in &failing {
                    if self.is_caught(program)
                        || self.is_excused(program, verdict)
                        || self.voters.programs.is_late()
                    {
                        continue;
                    }
                    // Shrinking is wasted on a program that would pass. One that is slow is tried later, and alone.
                    if verdict != Verdict::Tle && self.voters.programs.confirm(program, &test)?.is_none() {
                        continue;
                    }
                    let smaller = self.shrink(&case, &supporters, program, verdict)?;
                    if smaller.digest() == case.input.digest() {
                        self.record_catch(test.clone(), &failing, has_majority, true)?;
                        return Ok(());
                    }
                    if let Ruling::Trusted { test, failing, has_majority, .. } = self.rule(&smaller)? {
                        self.record_catch(test, &failing, has_majority, true)?;
                    }
                }
                self.record_catch(test, &failing, has_majority, false)?;
            }
        }
        Ok(())
    }

    /// An input that could not become a test of any group accuses nobody.
    fn rule(&mut self, input: &Blob) -> Result<Ruling, ProblemError> {
        let test = self.voters.programs.test_of(input)?;
        for group in &self.maker.problem.groups {
            match self.maker.validate([group].into_iter(), &test.input, &Message::default) {
                Ok(_) => return Ok(self.voters.rule(&test)?),
                Err(ProblemError::Findings(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(Ruling::Unclear)
    }

    /// The smallest input on which the first few `supporters` still agree, and `program` still gets this verdict.
    fn shrink(
        &self,
        case: &Case,
        supporters: &[usize],
        program: usize,
        verdict: Verdict,
    ) -> Result<Blob, ProblemError> {
        let (voters, programs) = (&self.voters, &self.voters.programs);
        let still_fails = |input: &Blob| -> Result<bool> {
            let test = programs.test_of(input)?;
            let Ok(answer) = programs.run(supporters[0], &test)? else { return Ok(false) };
            let fails = match programs.run(program, &test)? {
                Ok(output) => {
                    verdict == Verdict::Wa
                        && programs.accepts(&test, &answer, &output) == Some(false)
                        && voters.excuse(&answer, &output)?.is_none()
                }
                Err(own) => own == verdict,
            };
            let agrees = |(_, run): &(usize, Result<Blob, Verdict>)| {
                run.as_ref().is_ok_and(|output| programs.accepts(&test, &answer, output) == Some(true))
            };
            let others = &supporters[1..supporters.len().min(PANEL)];
            Ok(fails && programs.run_all(others, &test)?.iter().all(agrees) && !programs.is_late())
        };
        // The rest of the time is for the ruling on the result, and for the other programs.
        let deadline = Instant::now() + programs.time_left() / 8;
        let fails = |input: &Blob| Ok(still_fails(input)?.then_some(()));
        Ok(shrink(
            self.maker,
            self.group,
            case.clone(),
            (),
            Patience { deadline, polish: Patience::POLISH },
            fails,
        )?
        .input)
    }

    /// Grades each of the `failing` programs on the test, and keeps the test if that catches a new one.
    fn record_catch(
        &mut self,
        test: Test,
        failing: &[(usize, Verdict)],
        has_majority: bool,
        is_shrunk: bool,
    ) -> Result<()> {
        if failing.iter().all(|&(program, _)| self.is_caught(program))
            || failing.iter().any(|&(program, verdict)| self.is_excused(program, verdict))
            || !has_majority && self.disputes.contains_key(&DisputeKind::Outvoted)
        {
            return Ok(());
        }
        let programs = &self.voters.programs;
        let confirm = |&(program, verdict): &(usize, Verdict)| {
            let failure = programs.confirm(program, &test)?;
            // A shrunk input is only just too slow for the search, and says nothing of the larger ones.
            if failure.is_none() && verdict == Verdict::Tle && !is_shrunk {
                programs.wait_for(program);
            }
            Ok(failure.map(|(outcome, output)| Failure { program, outcome, output }))
        };
        // Nothing else runs while a program is first found too slow.
        let (alone, together): (Vec<_>, Vec<_>) = failing
            .iter()
            .partition(|&&(program, verdict)| verdict == Verdict::Tle && !self.is_too_slow(program));
        let mut failures: Vec<_> = together.into_par_iter().map(confirm).collect::<Result<_>>()?;
        for suspect in alone {
            if !programs.has_time_to_confirm(&test) {
                self.has_unconfirmed = true;
                break;
            }
            failures.push(confirm(suspect)?);
        }
        let failures: Vec<_> = failures.into_iter().flatten().collect();
        if failures.iter().any(|failure| !self.is_caught(failure.program)) {
            self.catches.push(Catch { test, failures, is_shrunk, has_majority });
        }
        Ok(())
    }

    /// Keeps the smallest dispute of its kind, and withdraws the accusations that it casts doubt on.
    fn record_dispute(&mut self, kind: DisputeKind, test: Test, camps: [Camp; 2], dissenters: Vec<usize>) {
        match kind {
            DisputeKind::Outvoted => self.catches.retain(|catch| catch.has_majority),
            DisputeKind::Split => {
                self.excused.extend(dissenters);
                let is_excused = |failure: &Failure| {
                    failure.outcome.verdict == Verdict::Wa && self.excused.contains(&failure.program)
                };
                self.catches.retain(|catch| !catch.failures.iter().any(is_excused));
            }
            DisputeKind::Reordering | DisputeKind::Rounding => {}
        }
        if self.disputes.get(&kind).is_none_or(|(kept, _)| test.input.size() < kept.input.size()) {
            self.disputes.insert(kind, (test, camps));
        }
    }
}
