//! What a reader may see of one submission. Templates get only this, so all secrecy is decided here.

use std::collections::HashSet;

use super::mark::Mark;
use super::verdicts::Look;
use crate::base::lang::Lang;
use crate::base::units::Bytes;
use crate::base::verdict::Verdict;
use crate::compare::{DiffLine, Side};
use crate::grading::{Counterexample, Graded, ProblemSummary, TestResult};
use crate::report::board::{Board, Cell};
use crate::report::style::points;

/// How much is shown of a failing input and of its outputs.
const MOST_CHARACTERS: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Teacher,
    Student,
}

pub struct Submission<'a> {
    pub title: &'a str,
    pub mark: Mark,
    pub max_score: String,
    pub time_limit_ms: u64,
    pub look: Look,
    /// The compiler's message, or why there was nothing to test.
    pub message: String,
    pub groups: Vec<(&'a str, String)>,
    pub tests: Vec<TestRow<'a>>,
    pub passed: usize,
    /// The index of the test that gave the verdict.
    decisive: Option<usize>,
    pub diff: Vec<DiffRow<'a>>,
    pub failing_input: Option<FailingInput<'a>>,
    pub source: String,
    pub path: Option<&'a str>,
    pub warning: Option<&'a str>,
    pub environment: Vec<(&'static str, &'a str)>,
}

pub struct TestRow<'a> {
    pub name: &'a str,
    pub is_sample: bool,
    pub look: Look,
    pub score: String,
    pub time: String,
    pub memory: String,
    pub reason: String,
}

pub struct DiffRow<'a> {
    pub tone: &'static str,
    pub side: &'static str,
    pub line: &'a DiffLine,
}

pub struct FailingInput<'a> {
    pub look: Look,
    pub message: &'a str,
    pub is_minimal: bool,
    pub is_secret: bool,
    /// The input, and the two outputs or the transcript, with their headings.
    pub parts: Vec<(&'static str, String)>,
}

impl<'a> Submission<'a> {
    pub fn new(board: &Board, problem: &'a ProblemSummary, cell: &Cell<'a>, reader: Reader) -> Self {
        let (lang, graded, is_teacher) = (board.lang, cell.graded, reader == Reader::Teacher);
        let source = graded.source_text();
        // By name, as the result may be older than the problem's tests. An unknown test is secret.
        let samples: HashSet<_> =
            problem.tests.iter().filter(|test| test.sample).map(|test| test.name.as_str()).collect();
        // A fault's message is about the teacher's files, even on a sample.
        let is_open =
            |test: &TestResult| is_teacher || samples.contains(test.name) && test.verdict != Verdict::Error;
        let row = |test: &TestResult<'a>| {
            // A program chooses its time and memory too, and could spell out a secret input in them.
            let is_measured = is_open(test) && !matches!(test.verdict, Verdict::Skipped | Verdict::Error);
            let reason = match &test.reason {
                None => String::new(),
                Some(reason) if is_open(test) => lang.reason(reason),
                Some(reason) => lang.reason_without_secrets(reason, test.verdict, &source),
            };
            let look = Look::of(lang, test.verdict);
            TestRow {
                name: test.name,
                is_sample: samples.contains(test.name),
                score: points(graded.score.map(|_| test.score)),
                time: if is_measured { format!("{} ms", test.time_ms) } else { String::new() },
                memory: if is_measured { Bytes(test.memory_kib << 10).to_string() } else { String::new() },
                reason: if reason == look.words.to_lowercase() { String::new() } else { reason },
                look,
            }
        };
        let tests: Vec<_> = graded.tests.iter().collect();
        let decisive =
            tests.iter().position(|test| test.verdict == graded.verdict && test.verdict != Verdict::Ac);
        let shows_diff = decisive.is_some_and(|test| is_open(&tests[test]));
        let found = graded.counterexample.as_deref();
        let groups = graded.groups.iter();
        Self {
            title: &problem.title,
            mark: Mark::of_cell(board, cell),
            max_score: points(graded.max_score),
            time_limit_ms: problem.time_ms,
            look: Look::of(lang, graded.verdict),
            message: message(lang, graded, reader),
            groups: groups
                .map(|group| (&*group.name, format!("{} / {}", points(group.score), points(group.max_score))))
                .collect(),
            tests: tests.iter().map(row).collect(),
            passed: tests.iter().filter(|test| test.verdict == Verdict::Ac).count(),
            decisive,
            diff: graded.diff.iter().filter(|_| shows_diff).map(|line| DiffRow::new(lang, line)).collect(),
            failing_input: found
                .filter(|found| is_teacher || !found.secret)
                .map(|found| FailingInput::new(lang, found)),
            path: graded.source.as_deref().filter(|_| is_teacher),
            warning: graded.warning.as_deref().filter(|_| is_teacher),
            environment: if is_teacher { environment(lang, graded) } else { Vec::new() },
            source,
        }
    }

    pub fn first_failure(&self) -> Option<&TestRow<'a>> {
        self.tests.get(self.decisive?)
    }
}

fn message(lang: Lang, graded: &Graded, reader: Reader) -> String {
    match (reader, &graded.source) {
        (Reader::Teacher, _) if graded.tests.is_empty() => lang.message(graded),
        // The refusal of an oversized source gives its path, in which a folder may be named after anybody.
        (Reader::Student, Some(path)) if graded.verdict == Verdict::Ce => {
            graded.message.replace(path, &graded.problem)
        }
        _ => String::new(),
    }
}

fn environment(lang: Lang, graded: &Graded) -> Vec<(&'static str, &str)> {
    let Some(environment) = &graded.environment else { return Vec::new() };
    vec![
        (lang.pick("Machine", "Máy chấm"), &environment.machine),
        (lang.pick("Compiler", "Trình dịch"), &environment.compiler),
        (lang.pick("Command", "Lệnh"), &environment.command),
    ]
}

impl<'a> DiffRow<'a> {
    fn new(lang: Lang, line: &'a DiffLine) -> Self {
        let (tone, side) = match line.side {
            Side::Both => ("", ""),
            Side::Answer => ("good", lang.pick("− expected", "− đáp án")),
            Side::Output => ("bad", lang.pick("+ output", "+ bài làm")),
        };
        Self { tone, side, line }
    }
}

impl<'a> FailingInput<'a> {
    fn new(lang: Lang, found: &'a Counterexample) -> Self {
        let clipped = |text: &str| match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}\n… ({})", &text[..end], Bytes(text.len() as u64)),
            None => text.into(),
        };
        let transcript = found.transcript.join("\n");
        let mut parts = vec![
            (lang.pick("Input", "Dữ liệu vào"), &found.input),
            (lang.pick("Expected", "Đáp án"), &found.expected),
            (lang.pick("The program's output", "Kết quả của bài làm"), &found.output),
        ];
        if !transcript.is_empty() {
            parts.splice(
                1..,
                [(
                    lang.pick(
                        "Transcript (> from the program, < to it)",
                        "Hội thoại (> chương trình gửi, < nhận)",
                    ),
                    &transcript,
                )],
            );
        }
        Self {
            look: Look::of(lang, found.verdict),
            message: &found.message,
            is_minimal: found.minimal,
            is_secret: found.secret,
            parts: parts
                .into_iter()
                .map(|(heading, text)| (heading, clipped(&text.replace("\r\n", "\n"))))
                .collect(),
        }
    }
}
