//! Grades many submissions at once, in an order that keeps every core busy.

use rayon::prelude::*;

use super::{Event, Graded, Grader, Submission};

impl Grader {
    /// The results, in the order of `submissions`.
    pub(crate) fn grade_all(&self, submissions: &[Submission]) -> Vec<Graded> {
        let steps = submissions.iter().map(|submission| submission.exam.tests.len()).sum();
        (self.observer)(Event::Planned { job: "grading", steps });
        let read = |(index, submission): (usize, &Submission)| {
            let program = self.program_of(submission);
            let wants_header = program.as_ref().is_ok_and(|program| self.toolchains.announce(program, 1));
            (wants_header, index, program)
        };
        let mut queue: Vec<_> = submissions.par_iter().enumerate().map(read).collect();
        // The first to want the precompiled header builds it, while the other cores take those that do not.
        let builder = queue.iter().position(|(wants_header, ..)| *wants_header);
        queue.sort_by_key(|&(wants_header, index, _)| (Some(index) != builder, wants_header));
        // Submissions start in order; a core that finds none left takes tests from those still running.
        let grade = |(_, index, program)| (index, self.grade(&submissions[index], program));
        let mut results: Vec<(usize, Graded)> = queue.into_iter().par_bridge().map(grade).collect();
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, graded)| graded).collect()
    }
}
