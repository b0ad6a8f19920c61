//! The one place that decides what a student may see of an evaluation.
//!
//! A program chooses its error output, its exit status, its signal, its time, its memory and the names that it opens,
//! so on a secret test any of them could spell out the input. A test's name may give away its input too.

use std::collections::HashSet;

use super::ledger::ProblemVersion;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::verdict::Verdict;
use crate::compare::Mismatch;
use crate::grading::{Cause, Evaluation, MixUp, Reason, TestResult};

/// Feedback pages and the drop folder's logs show this, and nothing else.
pub struct StudentView {
    /// A secret test is named by its number here, its time and memory are zero, and it has no output.
    pub evaluation: Evaluation,
    /// For each test, whether it is a sample and is shown in full.
    pub is_sample: Vec<bool>,
}

impl StudentView {
    /// A mark that is out of date shows no sample, since a test of that name may have been secret at the time.
    pub fn new(whole: &Evaluation, problem: &ProblemVersion, is_out_of_date: bool, source: &str) -> Self {
        let samples: HashSet<_> =
            problem.tests.iter().filter(|test| test.sample).map(|test| test.name.as_str()).collect();
        // A fault's message is about the teacher's files, even on a sample.
        let is_open = |test: &TestResult| {
            !is_out_of_date && samples.contains(test.name) && test.verdict != Verdict::Error
        };
        let tests: Vec<_> = whole.tests.iter().collect();
        let is_sample: Vec<_> = tests.iter().map(is_open).collect();
        let shows_diff = tests.iter().find(|test| test.verdict == whole.verdict).is_some_and(is_open);
        let numbers: Vec<_> = (1..=tests.len()).map(|number| number.to_string()).collect();
        let shown = tests.into_iter().zip(&numbers).map(|(test, number)| {
            if is_open(&test) {
                return test;
            }
            let reason =
                test.reason.as_deref().and_then(|reason| without_secrets(reason, test.verdict, source));
            TestResult { name: number, time_ms: 0, memory_kib: 0, reason: reason.map(Box::new), ..test }
        });

        let message = if whole.verdict == Verdict::Ce { whole.message.clone() } else { Message::default() };
        let mut evaluation = Evaluation::untested(&whole.problem, whole.max_score, whole.verdict, message);
        (evaluation.score, evaluation.groups, evaluation.tests) =
            (whole.score, whole.groups.clone(), shown.collect());
        let outputs = whole.tests.outputs().filter(|(test, _)| is_sample[*test]);
        evaluation.tests = evaluation.tests.with_outputs(outputs);
        evaluation.shortfalls = whole.shortfalls.clone();
        if shows_diff {
            evaluation.diff = whole.diff.clone();
        }
        // A newer version of the problem may have taken the counterexample as a secret test.
        evaluation.counterexample =
            whole.counterexample.clone().filter(|found| !found.secret && !is_out_of_date);
        Self { evaluation, is_sample }
    }
}

/// What may be said of a failure on a secret test beyond its verdict, if anything. Only what is listed here is said.
fn without_secrets(reason: &Reason, verdict: Verdict, source: &str) -> Option<Reason> {
    let hint = match &reason.mix_up {
        Some(own @ (MixUp::InputUnopened { .. } | MixUp::LeftEmpty { .. } | MixUp::Unflushed)) => {
            own.to_message()
        }
        Some(own @ MixUp::WrongFile { opened, wanted }) => match (opened.writing, wanted) {
            _ if first_file_name(source, opened.writing).as_ref() == Some(&opened.name) => own.to_message(),
            (true, Some(wanted)) => msg!("secret-wrote-other-file", wanted),
            (true, None) => msg!("secret-wrote-a-file"),
            (false, Some(wanted)) => msg!("hint-input-unopened", wanted),
            (false, None) => msg!("secret-opened-a-file"),
        },
        _ => Message::default(),
    };
    let cause = match &reason.cause {
        Cause::Exceeded(..)
        | Cause::NoOutput { .. }
        | Cause::NotAFile { .. }
        | Cause::EarlierTestFailed
        | Cause::GroupFailed { .. } => reason.cause.to_message(),
        Cause::Mismatch(Mismatch { output_is_empty: true, .. }) => msg!("output-is-empty"),
        _ if hint.is_empty() => return None,
        _ => verdict.in_words(),
    };
    Some(Cause::Checker(Message::join("; ", [cause, hint])).into())
}

/// The first name of an input, or of an output, that a source has in quotes. No other is told, because a program that
/// lists many names could spell out the input by its choice among them.
fn first_file_name(source: &str, writing: bool) -> Option<String> {
    let endings = if writing { [".out", ".ans", "output.txt"] } else { [".inp", ".in", ".txt"] };
    let is_name = |piece: &&str| endings.iter().any(|ending| piece.to_ascii_lowercase().ends_with(ending));
    source.split(['"', '\'']).find(is_name).map(|name| name.replace("\\\\", "\\"))
}
