//! The one place that decides what a student may see of an evaluation.
//!
//! A program chooses its error output, its exit status, its signal, its time, its memory and the names that it opens,
//! so on a secret test any of them could spell out the input. A test's name may give away its input too.

use std::collections::HashSet;
use std::sync::Arc;

use super::ledger::ProblemVersion;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::verdict::Verdict;
use crate::compare::Mismatch;
use crate::grading::{Cause, Evaluation, MixUp, PreparedProblem, Reason, TaskKind, TestResult, TestResults};
use crate::workspace::Feedback;

/// How much the server tells students of their results on one problem.
pub struct Disclosure {
    pub feedback: Feedback,
    /// The tests whose verdicts are told under `Feedback::Samples`. A sample that may be skipped is not among them,
    /// because its being skipped would tell of the secret tests.
    told: HashSet<Arc<str>>,
    /// Whether programs are built with files of the teacher's, which a program or its compiler could print.
    hides_grader: bool,
}

impl Disclosure {
    /// `problem` is `None` while it is broken.
    pub fn new(feedback: Feedback, is_released: bool, problem: Option<&PreparedProblem>) -> Self {
        let told = problem.into_iter().flat_map(|problem| {
            let tests = problem.tests.iter().enumerate();
            tests
                .filter(|(index, test)| test.sample && problem.always_runs(*index))
                .map(|(_, test)| test.name.clone())
        });
        let has_grader = problem.is_none_or(|problem| !problem.task.included.is_empty());
        let feedback = if is_released { Feedback::Practice } else { feedback };
        Self { feedback, told: told.collect(), hides_grader: has_grader && !is_released }
    }

    pub fn tells_marks(&self) -> bool {
        self.feedback != Feedback::Samples
    }

    fn tells(&self, test: &str) -> bool {
        self.tells_marks() || self.told.contains(test)
    }

    /// Whether a student may run a program on an input of their own.
    pub fn allows_own_input(&self, problem: &PreparedProblem) -> bool {
        matches!(problem.task.kind, TaskKind::Batch) && !self.hides_grader
    }

    /// What is shown of a test that has just run: its name or number, and whether it is a sample.
    pub fn name_of_test(&self, problem: &PreparedProblem, index: usize) -> Option<(String, bool)> {
        let test = &problem.tests[index];
        let name = if test.sample { test.name.to_string() } else { (index + 1).to_string() };
        self.tells(&test.name).then_some((name, test.sample))
    }
}

/// Feedback pages, the drop folder's logs and the server show this, and nothing else.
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
        evaluation.diagnosis = whole
            .diagnosis
            .clone()
            .filter(|_| !is_out_of_date)
            .map(|found| if found.secret { found.without_values().into() } else { found });
        Self { evaluation, is_sample }
    }

    /// The same with no more than `disclosure` allows. Where marks are not told, the score is `None` and the verdict
    /// is that of the samples.
    pub fn limited(
        whole: &Evaluation,
        problem: &ProblemVersion,
        is_out_of_date: bool,
        source: &str,
        disclosure: &Disclosure,
    ) -> Self {
        let mut view = Self::new(whole, problem, is_out_of_date || disclosure.hides_grader, source);
        let shown = &mut view.evaluation;
        if disclosure.hides_grader {
            shown.message = without_grader(&shown.message, source);
        }
        if disclosure.feedback != Feedback::Practice {
            (shown.counterexample, shown.diagnosis) = (None, None);
        }
        // Whoever can submit again and again could have a program spell out a secret test by the line that it fails on.
        if let Some(found) = shown.diagnosis.as_mut().filter(|found| found.secret) {
            **found = found.without_line();
        }
        if disclosure.tells_marks() {
            return view;
        }
        let told =
            whole.tests.iter().enumerate().filter(|(_, test)| !is_out_of_date && disclosure.tells(test.name));
        let told: Vec<_> = told.map(|(index, _)| index).collect();
        let tests = shown.tests.iter().enumerate().filter(|(index, _)| told.contains(index));
        let tests: TestResults = tests.map(|(_, test)| TestResult { score: 0.0, ..test }).collect();
        let outputs = shown
            .tests
            .outputs()
            .filter_map(|(index, output)| Some((told.binary_search(&index).ok()?, output)));
        let failure = tests.iter().map(|test| test.verdict).find(|&verdict| verdict != Verdict::Ac);
        let verdict = if whole.tests.is_empty() { whole.verdict } else { failure.unwrap_or(Verdict::Ac) };
        // There is no diff, since there is one only when no secret test has failed before the sample.
        let evaluation = Evaluation {
            score: None,
            tests: tests.with_outputs(outputs),
            ..Evaluation::untested(&whole.problem, whole.max_score, verdict, shown.message.clone())
        };
        Self { evaluation, is_sample: told.iter().map(|&index| view.is_sample[index]).collect() }
    }
}

/// A compiler's errors without the lines of source under them. An error can quote a grader too, as the assembler's do
/// for each line of a file that it is told to include, so each ends before its first quotation from elsewhere.
fn without_grader(message: &Message, source: &str) -> Message {
    let is_error = |line: &&str| {
        // The number of a quoted line may fill its margin.
        !line.starts_with(' ') && !line.contains(" | ") && line.to_lowercase().contains("error")
    };
    let cut = |line: &str| {
        let mut rest = line;
        while let Some((before, after)) = rest.split_once(['‘', '`', '\'', '"']) {
            let closing = match rest[before.len()..].chars().next() {
                Some('‘') => '’',
                Some('"') => '"',
                _ => '\'',
            };
            match after.split_once(closing) {
                Some((quoted, after)) if !quoted.is_empty() && source.contains(quoted) => rest = after,
                _ => return format!("{}{before}…", &line[..line.len() - rest.len()]),
            }
        }
        line.to_owned()
    };
    Message::join("\n", message.to_string().lines().filter(is_error).map(cut))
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
