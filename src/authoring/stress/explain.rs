//! Attaches a smallest failing input to each wrong submission of a class. It reads marks and changes none.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::shrink::shrink;
use super::trial::Trial;
use crate::authoring::Unfit;
use crate::base::blob::Digest;
use crate::grading::{ClassResults, ContestProblem, Counterexample, Exam, Graded, Grader, Submitted};

use crate::base::verdict::Verdict;

impl Grader {
    /// Returns what kept submissions from being explained.
    pub(crate) fn explain(
        &self,
        contest: &[ContestProblem],
        class: &mut ClassResults,
        budget: Duration,
    ) -> Vec<String> {
        let end = Instant::now() + budget;
        let cells = class.students.iter_mut().flat_map(|student| contest.iter().zip(&mut student.results));
        let is_wrong = |graded: &Graded| {
            graded.environment.is_some()
                && !graded.tests.is_empty()
                && !matches!(graded.verdict, Verdict::Ac | Verdict::Error)
        };
        let mut wrong: Vec<_> = cells
            .filter(|(_, graded)| is_wrong(graded))
            .filter_map(|(problem, graded)| Some((problem.exam.as_ref().ok()?, graded)))
            .collect();
        // Each step on a slow program costs a whole time limit, so those get what the others leave.
        wrong.sort_by_key(|(_, graded)| graded.verdict == Verdict::Tle);

        let waiting = AtomicUsize::new(wrong.len());
        let explain = |(exam, graded): (&Exam, &mut Graded)| {
            let turns = waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(rayon::current_num_threads());
            let Some(left) = end.checked_duration_since(Instant::now()) else {
                return Some("the time for --explain ran out before every submission was reached".into());
            };
            let found = self.explain_one(exam, graded, Instant::now() + left / turns as u32);
            found
                .and_then(|found| {
                    graded.counterexample = found.map(|found| with_secrecy(found, exam)).transpose()?;
                    Ok(())
                })
                .err()
                .map(|unfit| format!("cannot explain {}", unfit.into_fault(&exam.problem.id)))
        };
        let mut warnings: Vec<String> = wrong.into_iter().par_bridge().filter_map(explain).collect();
        warnings.sort();
        warnings.dedup();
        warnings
    }

    fn explain_one(
        &self,
        exam: &Exam,
        graded: &Graded,
        deadline: Instant,
    ) -> Result<Option<Counterexample>, Unfit> {
        let failing =
            exam.tests.iter().zip(graded.tests.iter()).filter(|(_, result)| result.verdict == graded.verdict);
        let (Some(test), Some(handed)) =
            (failing.map(|(test, _)| test).min_by_key(|test| test.input.size()), &graded.handed)
        else {
            return Ok(None);
        };
        if exam.problem.trusted().is_none() {
            return Err(Unfit::flaw("it has no accepted solution to compare programs with"));
        }
        let (problem, subject) =
            (&exam.problem, self.source_of(&exam.problem, Submitted::ByStudent(handed))?);
        let trial = Trial::new(self, problem, &exam.referee, subject, None, None, exam.tests.len())?;
        let helpers = trial
            .maker
            .reference
            .iter()
            .chain(&trial.maker.validators)
            .map(|helper| helper.digest)
            .collect::<Vec<_>>();
        let rules = (
            problem.spec.as_ref().map(|spec| spec.digest()),
            &problem.io,
            problem.limits(test),
            exam.referee.key,
        );
        let key = Digest::of(&(
            "explained",
            self.edition,
            trial.subject.program(self)?.key,
            helpers,
            rules,
            &test.input,
        ));
        if let Some(known) = self.store.get(key).filter(|_| !self.fresh) {
            return Ok(Some(known));
        }
        let Some(failure) = trial.on_given(&test.input)? else { return Ok(None) };
        let found = shrink(&trial, failure, None, deadline)?.counterexample;
        if found.minimal {
            self.store.put(key, &found)?;
        }
        Ok(Some(found))
    }
}

/// A large input is much of the test that it came from, and a small one may be all of another.
fn with_secrecy(mut found: Counterexample, exam: &Exam) -> Result<Box<Counterexample>, Unfit> {
    const SMALL: usize = 500;
    found.secret = !found.minimal || found.input.len() > SMALL;
    let secret_tests = exam.tests.iter().zip(&exam.problem.tests).filter(|(_, plan)| !plan.sample);
    for (test, _) in secret_tests.filter(|(test, _)| test.input.size() < 4 * SMALL as u64) {
        found.secret |= bstr::ByteSlice::fields(&test.input.bytes()?[..])
            .eq(found.input.split_whitespace().map(str::as_bytes));
    }
    Ok(found.into())
}
