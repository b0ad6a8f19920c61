//! Counts the votes on one input.

use std::collections::HashSet;

/// The fewest different programs whose answer can be trusted.
pub const QUORUM: usize = 3;

/// The votes for each answer. Where there is a reference, its answer is the first, and it has no vote of its own.
pub struct Votes {
    pub for_answers: Vec<usize>,
    /// Of programs that crashed or passed a limit.
    pub unfinished: usize,
}

/// What there is to go by, beside the votes.
#[derive(Clone, Copy, PartialEq)]
pub enum Authority {
    /// There is no reference.
    None,
    /// The reference overflows or trips a sanitizer on this input.
    UnsoundReference,
    /// The input is from an inferred spec, and may break a promise of the statement.
    Reference,
    ReferenceAndSpec,
}

/// Answers are known by their indices.
#[derive(Debug, PartialEq)]
pub enum Decision {
    Trust(usize),
    /// The reference is outvoted by this answer.
    Outvoted(usize),
    /// Both have so many votes that both may be right.
    Split(usize, usize),
    Scattered,
}

impl Votes {
    /// The answer that two thirds of the votes, and at least three, are for.
    pub fn majority(&self) -> Option<usize> {
        self.for_answers.iter().position(|&votes| votes >= QUORUM && 3 * votes >= 2 * self.total())
    }

    fn total(&self) -> usize {
        self.for_answers.iter().sum::<usize>() + self.unfinished
    }

    fn most_voted(&self, except: Option<usize>) -> Option<usize> {
        let answers = (0..self.for_answers.len()).filter(|&answer| Some(answer) != except);
        answers.rev().max_by_key(|&answer| self.for_answers[answer])
    }

    /// With a checker program, two answers that differ cannot both be right.
    pub fn decide(&self, authority: Authority, has_checker: bool) -> Decision {
        let (majority, total) = (self.majority(), self.total());
        let leader = match (authority, majority) {
            (Authority::None, _) => self.most_voted(None),
            (_, Some(other @ 1..)) => return Decision::Outvoted(other),
            _ => Some(0),
        };
        let Some(leader) = leader else { return Decision::Scattered };
        let is_trusted = match authority {
            Authority::None | Authority::UnsoundReference => majority == Some(leader),
            Authority::Reference => total < QUORUM || 2 * self.for_answers[0] + 1 >= total,
            Authority::ReferenceAndSpec => return Decision::Trust(leader),
        };
        let is_sizeable = |&rival: &usize| {
            let votes = self.for_answers[rival];
            if is_trusted {
                votes >= QUORUM && 4 * votes > total
            } else {
                votes >= 2 && 3 * (votes + self.for_answers[leader]) >= 2 * total
            }
        };
        match self.most_voted(Some(leader)).filter(is_sizeable) {
            Some(rival) if !has_checker => Decision::Split(leader, rival),
            _ if is_trusted => Decision::Trust(leader),
            _ => Decision::Scattered,
        }
    }
}

/// For each of `count` programs, a number that it shares with those that `pairs` link it to, directly or not.
pub fn copy_groups(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut groups: Vec<_> = (0..count).collect();
    for pair in pairs {
        let [kept, joined] = pair.map(|program| groups[program]);
        groups.iter_mut().filter(|group| **group == joined).for_each(|group| *group = kept);
    }
    groups
}

/// How many votes these programs have, when copies count once.
pub fn votes_of(programs: impl Iterator<Item = usize>, copy_groups: &[usize]) -> usize {
    programs.map(|program| copy_groups[program]).collect::<HashSet<_>>().len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decide(for_answers: &[usize], unfinished: usize, authority: Authority) -> Decision {
        Votes { for_answers: for_answers.into(), unfinished }.decide(authority, false)
    }

    #[test]
    fn a_vote_needs_two_thirds_and_three() {
        assert_eq!(decide(&[1, 3], 0, Authority::None), Decision::Trust(1));
        assert_eq!(decide(&[4, 2], 0, Authority::None), Decision::Trust(0));
        assert_eq!(decide(&[2, 1], 0, Authority::None), Decision::Scattered);
        assert_eq!(decide(&[3], 2, Authority::None), Decision::Scattered);
        assert_eq!(decide(&[3, 2], 0, Authority::None), Decision::Split(0, 1));
        assert_eq!(decide(&[7, 3], 0, Authority::None), Decision::Split(0, 1));
        assert_eq!(decide(&[], 5, Authority::None), Decision::Scattered);
    }

    #[test]
    fn a_reference_is_trusted_unless_the_class_gives_cause_for_doubt() {
        assert_eq!(decide(&[0, 2], 0, Authority::Reference), Decision::Trust(0));
        assert_eq!(decide(&[1, 3], 0, Authority::ReferenceAndSpec), Decision::Outvoted(1));
        assert_eq!(decide(&[4, 4], 0, Authority::Reference), Decision::Split(0, 1));
        assert_eq!(decide(&[4, 4], 0, Authority::ReferenceAndSpec), Decision::Trust(0));
        assert_eq!(decide(&[1, 1, 1], 3, Authority::Reference), Decision::Scattered);
        assert_eq!(decide(&[1, 1], 0, Authority::UnsoundReference), Decision::Scattered);
    }

    #[test]
    fn copies_of_copies_count_once() {
        let groups = copy_groups(5, [[0, 1], [2, 3], [1, 3]].into_iter());
        assert_eq!(votes_of(0..5, &groups), 2);
    }
}
