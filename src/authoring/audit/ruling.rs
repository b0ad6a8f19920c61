//! Decides, for an input on which the programs disagree, whether anyone can be blamed.

use std::cmp::{Ordering, Reverse};
use std::collections::HashSet;

use bstr::ByteSlice;
use rayon::prelude::*;

use super::differences::{common_order, has_number_beyond_64_bits, is_reordering, is_rounding, is_wrapped};
use super::programs::{Programs, Run};
use super::vote::{Authority, Decision, Votes, votes_of};
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::verdict::Verdict;
use crate::grading::Test;

/// The programs whose outputs the checker takes for one answer.
#[derive(Clone)]
pub struct Camp {
    pub answer: Blob,
    pub members: Vec<usize>,
}

/// What the programs did on one input.
pub struct Tally {
    /// The reference's comes first, and otherwise the largest.
    pub camps: Vec<Camp>,
    pub unfinished: Vec<(usize, Verdict)>,
    checker_failed: bool,
}

pub enum Ruling {
    /// The test has its answer, which the `supporters` give and the `failing` programs do not.
    Trusted {
        test: Test,
        supporters: Vec<usize>,
        failing: Vec<(usize, Verdict)>,
        has_majority: bool,
    },
    /// Nobody is blamed, and the teacher sees the answers of both camps. The `dissenters` differ from the first.
    Disputed {
        kind: DisputeKind,
        test: Test,
        camps: [Camp; 2],
        dissenters: Vec<usize>,
    },
    Unclear,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DisputeKind {
    Outvoted,
    Split,
    Reordering,
    Rounding,
}

/// The programs, with all that bears on their vote.
pub struct Voters<'a> {
    pub programs: Programs<'a>,
    /// One for each of the class's programs, which come first.
    pub copy_groups: Vec<usize>,
    pub reference: Option<usize>,
    pub has_own_spec: bool,
    /// How the words of all of the tests' answers are sorted, if they are.
    pub order_of_answers: Option<Ordering>,
}

/// The votes on an input, and each program's run by its index.
type Poll = (Tally, Vec<(usize, Run)>);

impl Tally {
    /// The programs that do not give this camp's answer, and how each fails if that answer is right.
    pub fn against(&self, camp: usize) -> Vec<(usize, Verdict)> {
        let others = self.camps.iter().enumerate().filter(|(index, _)| *index != camp);
        let wrong = others.flat_map(|(_, other)| &other.members).map(|&program| (program, Verdict::Wa));
        let mut against: Vec<_> = wrong.chain(self.unfinished.iter().copied()).collect();
        against.sort_by_key(|(program, _)| *program);
        against
    }

    /// The programs outside the first of two camps whose answers may be right if both of those are. Where the two
    /// answers have as many words, one with more or fewer is not of their kind.
    fn dissenters(&self, first: usize, second: usize) -> Result<Vec<usize>> {
        let count = |camp: &Camp| Ok(camp.answer.bytes()?.fields().count());
        let words: Vec<_> = self.camps.iter().map(count).collect::<Result<_>>()?;
        let is_alike = |camp: usize| words[first] != words[second] || words[camp] == words[first];
        let others = (0..self.camps.len()).filter(|&camp| camp != first && is_alike(camp));
        Ok(others.flat_map(|camp| self.camps[camp].members.clone()).collect())
    }
}

impl Voters<'_> {
    /// Runs these programs and the reference. It is `None` if the reference fails.
    pub fn poll(&self, programs: &[usize], test: &Test) -> Result<Option<Poll>> {
        let mut runs = self.programs.run_all(self.reference.as_slice(), test)?;
        if runs.iter().any(|(_, run)| run.is_err()) {
            return Ok(None);
        }
        runs.extend(self.programs.run_all(programs, test)?);
        Ok(Some((self.tally(test, &runs), runs)))
    }

    fn tally(&self, test: &Test, runs: &[(usize, Run)]) -> Tally {
        let (mut same_bytes, mut unfinished) = (Vec::<Camp>::new(), Vec::new());
        for (program, run) in runs {
            match run {
                Err(verdict) => unfinished.push((*program, *verdict)),
                Ok(output) => {
                    match same_bytes.iter_mut().find(|camp| camp.answer.digest() == output.digest()) {
                        Some(camp) => camp.members.push(*program),
                        None => same_bytes.push(Camp { answer: output.clone(), members: vec![*program] }),
                    }
                }
            }
        }
        let rank = |camp: &Camp| (Some(camp.members[0]) != self.reference, Reverse(camp.members.len()));
        same_bytes.sort_by_key(rank);
        let (mut camps, mut checker_failed) = (Vec::<Camp>::new(), false);
        for Camp { answer, members } in same_bytes {
            let accepting = camps.iter().enumerate().position(|(index, camp)| {
                let accepted = self.programs.accepts(test, &camp.answer, &answer);
                checker_failed |= accepted.is_none() && index == 0;
                accepted == Some(true)
            });
            match accepting {
                Some(camp) => camps[camp].members.extend(members),
                None => camps.push(Camp { answer, members }),
            }
        }
        camps.sort_by_key(rank);
        Tally { camps, unfinished, checker_failed }
    }

    /// Runs every program on the test, and the checking builds where the decision may rest on them.
    pub fn rule(&mut self, test: &Test) -> Result<Ruling> {
        let class: Vec<_> = (0..self.copy_groups.len()).collect();
        let Some((tally, runs)) = self.poll(&class, test)? else { return Ok(Ruling::Unclear) };
        if tally.camps.is_empty() || tally.checker_failed || self.programs.is_late() {
            return Ok(Ruling::Unclear);
        }
        let (of_reference, of_class) = runs.split_at(self.reference.iter().count());
        let mut unsound = self.unsound(test, of_reference)?;
        let mut ruling = self.decide(test, &tally, &unsound)?;
        let is_settled = match ruling {
            Ruling::Trusted { .. } => self.reference.is_some() && unsound.is_empty(),
            Ruling::Disputed { kind, .. } => matches!(kind, DisputeKind::Rounding | DisputeKind::Reordering),
            Ruling::Unclear => false,
        };
        if !is_settled {
            unsound.extend(self.unsound(test, of_class)?);
            ruling = self.decide(test, &tally, &unsound)?;
        }
        Ok(if self.programs.is_late() { Ruling::Unclear } else { ruling })
    }

    /// The programs that finished, but overflow or trip a sanitizer on this input.
    fn unsound(&mut self, test: &Test, runs: &[(usize, Run)]) -> Result<HashSet<usize>> {
        let finished: Vec<_> =
            runs.iter().filter_map(|(program, run)| Some((*program, run.as_ref().ok()?))).collect();
        self.programs.build_checking(&finished.iter().map(|(program, _)| *program).collect::<Vec<_>>())?;
        let check =
            |(program, output)| Ok((!self.programs.is_sound(program, test, output)?).then_some(program));
        finished.into_par_iter().map(check).filter_map(Result::transpose).collect()
    }

    /// How many votes these programs have.
    pub fn votes_of(&self, programs: impl Iterator<Item = usize>) -> usize {
        votes_of(programs.filter(|&program| Some(program) != self.reference), &self.copy_groups)
    }

    fn decide(&self, test: &Test, tally: &Tally, unsound: &HashSet<usize>) -> Result<Ruling> {
        let sound = |camp: &Camp| Camp {
            answer: camp.answer.clone(),
            members: camp
                .members
                .iter()
                .copied()
                .filter(|own| !unsound.contains(own) || Some(*own) == self.reference)
                .collect(),
        };
        let camps: Vec<_> = tally.camps.iter().map(sound).collect();
        let votes = Votes {
            for_answers: camps.iter().map(|camp| self.votes_of(camp.members.iter().copied())).collect(),
            unfinished: self.votes_of(tally.unfinished.iter().map(|(program, _)| *program)),
        };
        let authority = match self.reference {
            None => Authority::None,
            Some(reference) if unsound.contains(&reference) => Authority::UnsoundReference,
            Some(_) if self.has_own_spec => Authority::ReferenceAndSpec,
            Some(_) => Authority::Reference,
        };
        let disputed = |kind, first: usize, second: usize| {
            let camps = [first, second].map(|camp| tally.camps[camp].clone());
            Ok(Ruling::Disputed {
                kind,
                test: test.clone(),
                camps,
                dissenters: tally.dissenters(first, second)?,
            })
        };
        let decision = votes.decide(authority, self.programs.has_checker_program());
        let leader = match decision {
            Decision::Trust(leader) | Decision::Split(leader, _) => leader,
            Decision::Outvoted(_) | Decision::Scattered => 0,
        };
        // A test on this input would cost these programs their marks, whoever else it caught.
        for rival in (0..camps.len()).filter(|&rival| rival != leader) {
            if let Some(kind) = self.excuse(&camps[leader].answer, &camps[rival].answer)? {
                return disputed(kind, leader, rival);
            }
        }
        Ok(match decision {
            Decision::Scattered => Ruling::Unclear,
            Decision::Outvoted(majority) => disputed(DisputeKind::Outvoted, 0, majority)?,
            Decision::Split(first, second) => disputed(DisputeKind::Split, first, second)?,
            Decision::Trust(_)
                if self.is_suspect(test, &camps, leader, authority, !unsound.is_empty())? =>
            {
                Ruling::Unclear
            }
            Decision::Trust(_) => Ruling::Trusted {
                test: Test { answer: camps[leader].answer.clone(), ..test.clone() },
                supporters: camps[leader].members.clone(),
                failing: tally.against(leader),
                has_majority: votes.majority() == Some(leader),
            },
        })
    }

    /// Whether the answer that won may be wrong all the same, or the input outside the statement's promises.
    fn is_suspect(
        &self,
        test: &Test,
        camps: &[Camp],
        winner: usize,
        authority: Authority,
        has_unsound: bool,
    ) -> Result<bool> {
        let (answer, text) = (&camps[winner].answer, camps[winner].answer.bytes()?);
        for rival in camps.iter().filter(|rival| !rival.members.is_empty()) {
            if is_wrapped(&text, &rival.answer.bytes()?) {
                return Ok(true);
            }
        }
        // Statements often promise that the answer fits in 64 bits, and no spec can say so.
        let may_break_promise =
            has_unsound && authority != Authority::ReferenceAndSpec && has_number_beyond_64_bits(&text);
        Ok(may_break_promise || self.programs.checks(test, answer, answer) != Some(true))
    }

    /// Why `output` may be as right as `answer`, although a built-in checker rejects it.
    pub fn excuse(&self, answer: &Blob, output: &Blob) -> Result<Option<DisputeKind>> {
        if self.programs.has_checker_program() {
            return Ok(None);
        }
        let (answer, output) = (answer.bytes()?, output.bytes()?);
        let must_be_sorted =
            self.order_of_answers.is_some() && self.order_of_answers == common_order([&answer[..]]);
        Ok(if is_rounding(&answer, &output) {
            Some(DisputeKind::Rounding)
        } else if !must_be_sorted && is_reordering(&answer, &output) {
            Some(DisputeKind::Reordering)
        } else {
            None
        })
    }
}
