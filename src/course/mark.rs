//! One student's mark on one problem of one round, derived from the ledger. Marks are shares of the problem.

use super::ledger::{
    Appeal, Class, EntryId, ProblemInRound, Remark, Score, StudentId, Submission, SubmissionId,
};
use crate::base::message::{Message, msg};
use crate::base::verdict::Verdict;
use crate::workspace::CountRule;

pub struct Mark<'a> {
    pub basis: Basis,
    /// What the grader gives; `None` while the work is not graded.
    pub graded: Option<f64>,
    /// The appeal in force, with the mark that it gives.
    pub appeal: Option<(&'a Appeal, f64)>,
    /// What the mark was, while a newer upload is not graded.
    pub earlier: Option<f64>,
    pub is_out_of_date: bool,
    /// What each group gives, if those come from several submissions.
    pub best_groups: Option<Vec<f64>>,
    /// How many submissions that might have been the best could not be graded.
    pub ungraded: usize,
    /// Names the files that were handed in and not graded.
    pub about_files: Option<&'a Message>,
}

/// What a mark rests on.
pub enum Basis {
    /// With a note on a file that may have been meant for the problem.
    Missing(Option<Message>),
    /// There is work that has not become a submission, for this reason.
    NotTaken(Message),
    /// With its evaluation, if it has one yet.
    Submission(SubmissionId, Option<EntryId>),
}

/// Whether two shares are the same mark. They are quotients of rounded points.
pub fn is_same_share(a: Option<f64>, b: Option<f64>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => (a - b).abs() < 1e-7,
        _ => a.is_none() && b.is_none(),
    }
}

impl<'a> Mark<'a> {
    pub fn of(class: &'a Class, student: StudentId, column: usize) -> Self {
        Self::from_entries(class, student, column, |_| true)
    }

    /// What one submission would give if it were the only one.
    pub fn of_submission(class: &Class, id: SubmissionId) -> Self {
        let submission = &class.submissions[&id];
        let basis = Basis::Submission(id, submission.evaluation.as_ref().map(|(entry, _)| *entry));
        Self::of_graded(&class.columns[submission.column], CountRule::Last, &[(id, submission)])
            .unwrap_or(Self::new(basis, None))
    }

    /// The mark from those submissions and appeals that are `included`.
    pub fn from_entries(
        class: &'a Class,
        student: StudentId,
        column: usize,
        included: impl Fn(EntryId) -> bool,
    ) -> Self {
        let (problem, work) = (&class.columns[column], class.work(student, column));
        let mut submissions = class.live_submissions(student, column);
        submissions.retain(|(id, _)| included(id.0));
        let remark = work.and_then(|work| work.remark.as_deref());
        let best = Self::of_graded(problem, class.rounds[problem.round].count, &submissions);
        let not_graded =
            |basis| Self { earlier: best.as_ref().and_then(|best| best.graded), ..Self::new(basis, None) };
        let mut mark = match (remark, submissions.last()) {
            (Some(Remark::Unreadable { fault, .. }), _) => not_graded(Basis::NotTaken(fault.clone())),
            (Some(Remark::NotTaken), None) => not_graded(Basis::NotTaken(msg!("not-graded-yet"))),
            (Some(Remark::Missing { note, .. }), None) => {
                Self::new(Basis::Missing(Some(note.clone())), Some(0.0))
            }
            (_, Some((id, last))) if last.share().is_none() => {
                not_graded(Basis::Submission(*id, last.evaluation.as_ref().map(|(entry, _)| *entry)))
            }
            _ => best.unwrap_or(Self::new(Basis::Missing(None), Some(0.0))),
        };
        mark.about_files = match remark {
            Some(Remark::Aside { note, .. } | Remark::Unreadable { fault: note, .. }) => Some(note),
            Some(Remark::Missing { note, .. }) if submissions.is_empty() => Some(note),
            _ => None,
        };
        if let Some((entry, appeal)) = work.and_then(|work| work.appeal.as_ref())
            && included(*entry)
            && let Some(share) = class.share_of(appeal)
        {
            mark.appeal = Some((appeal, share));
        }
        mark
    }

    /// The mark that counts: the appeal's, or else the graded one.
    pub fn share(&self) -> Option<f64> {
        self.appeal.map(|(_, share)| share).or(self.graded)
    }

    pub fn submission(&self) -> Option<SubmissionId> {
        match self.basis {
            Basis::Submission(id, _) => Some(id),
            Basis::Missing(_) | Basis::NotTaken(_) => None,
        }
    }

    fn new(basis: Basis, graded: Option<f64>) -> Self {
        Self {
            basis,
            graded,
            appeal: None,
            earlier: None,
            is_out_of_date: false,
            best_groups: None,
            ungraded: 0,
            about_files: None,
        }
    }

    /// The mark by the round's rule, from those submissions that have one.
    fn of_graded(
        problem: &ProblemInRound,
        rule: CountRule,
        submissions: &[(SubmissionId, &Submission)],
    ) -> Option<Self> {
        let graded: Vec<(SubmissionId, EntryId, &Score, f64)> = submissions
            .iter()
            .filter_map(|(id, submission)| {
                let (entry, score) = submission.evaluation.as_ref()?;
                Some((*id, *entry, score, score.share?))
            })
            .collect();
        // Of equal marks `max_by` takes the last, which is the source that the student remembers.
        let &(id, entry, score, share) = match rule {
            CountRule::Last => graded.last()?,
            CountRule::Best | CountRule::BestGroups => graded.iter().max_by(|a, b| a.3.total_cmp(&b.3))?,
            CountRule::Icpc => graded.iter().find(|own| own.2.verdict == Verdict::Ac).or(graded.last())?,
        };
        let share = if rule == CountRule::Icpc && score.verdict != Verdict::Ac { 0.0 } else { share };
        let mut mark = Self::new(Basis::Submission(id, Some(entry)), Some(share));
        mark.is_out_of_date = !problem.is_current(score);
        if rule != CountRule::Last {
            mark.ungraded = submissions.len() - graded.len();
        }
        if rule == CountRule::BestGroups {
            // Another version of the problem may have other groups, so only marks on the same one are combined.
            let peers =
                graded.iter().map(|(_, _, other, _)| other).filter(|other| other.version == score.version);
            let mut best = score.groups.clone();
            for peer in peers {
                best.iter_mut().zip(&peer.groups).for_each(|(best, &share)| *best = best.max(share));
            }
            if best != score.groups {
                (mark.graded, mark.best_groups) = (Some(best.iter().sum()), Some(best));
            }
        }
        Some(mark)
    }
}
