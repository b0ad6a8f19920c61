//! One submission, as a page shows it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::failing_input::FailingInput;
use super::file::FileText;
use super::mark::Mark;
use super::verdicts::Look;
use crate::base::lang::Lang;
use crate::base::units::{Bytes, points};
use crate::base::verdict::Verdict;
use crate::compare::{DiffLine, Side};
use crate::course::{Cell, Column, StudentView};
use crate::grading::worded_reason;
use crate::grading::{Evaluation, TestResult};

type Word = Cow<'static, str>;

pub struct Submission {
    pub title: String,
    pub mark: Mark,
    pub max_score: String,
    pub time_limit_ms: u64,
    pub look: &'static Look,
    /// The verdict in words, and what it means.
    pub headline: (Word, Word),
    /// The compiler's message, or why there was nothing to test.
    pub message: String,
    pub is_out_of_date: bool,
    /// Each group's name and score, and the rule that cost it points.
    pub groups: Vec<(String, String, String)>,
    /// The same rule, for a problem without groups.
    pub shortfall: String,
    pub tests: Vec<TestRow>,
    pub passed: usize,
    /// The index of the test that gave the verdict.
    decisive: Option<usize>,
    pub diff: Vec<DiffRow>,
    pub failing_inputs: Vec<FailingInput>,
    pub diagnosis: Option<DiagnosisShown>,
    pub source: String,
    /// The source that an appeal's mark is for.
    pub corrected_source: Option<String>,
    pub path: Option<String>,
    pub warning: Option<String>,
    pub environment: Vec<(Word, String)>,
}

pub struct DiagnosisShown {
    pub words: String,
    pub is_secret: bool,
    pub line: Option<usize>,
    pub excerpt: Vec<(usize, String)>,
}

pub struct TestRow {
    pub name: String,
    pub is_sample: bool,
    pub look: &'static Look,
    pub score: String,
    pub time: String,
    pub memory: String,
    pub reason: String,
    /// Only on the teacher's page, and only for a test that is not accepted.
    pub output: Option<FileText>,
}

pub struct DiffRow {
    pub tone: &'static str,
    pub side: Word,
    pub number: u64,
    pub text: String,
}

impl Submission {
    pub fn for_teacher(title: String, column: &Column, cell: &Cell, lang: Lang) -> Self {
        let samples: HashSet<_> =
            column.problem.tests.iter().filter(|test| test.sample).map(|test| &*test.name).collect();
        let outputs: HashMap<_, _> = cell.evaluation.tests.outputs().collect();
        let rows = cell.evaluation.tests.iter().enumerate().map(|(index, test)| TestRow {
            output: (test.verdict != Verdict::Ac)
                .then(|| FileText::of_output(outputs.get(&index), test.verdict, lang)),
            ..TestRow::new(&cell.evaluation, &test, samples.contains(test.name), true, lang)
        });
        Self::new(title, column, cell, &cell.evaluation, rows.collect(), lang)
    }

    pub fn for_student(title: String, column: &Column, cell: &Cell, lang: Lang) -> Self {
        let StudentView { evaluation, is_sample } =
            StudentView::new(&cell.evaluation, &column.problem, cell.is_out_of_date, &cell.source_text());
        Self::of_view(title, column, cell, (&evaluation, &is_sample), lang)
    }

    /// The evaluation and the flags are those of a [`StudentView`].
    pub fn of_view(
        title: String,
        column: &Column,
        cell: &Cell,
        (shown, is_sample): (&Evaluation, &[bool]),
        lang: Lang,
    ) -> Self {
        let rows = shown
            .tests
            .iter()
            .zip(is_sample)
            .map(|(test, &is_sample)| TestRow::new(shown, &test, is_sample, is_sample, lang));
        Self::new(title, column, cell, shown, rows.collect(), lang)
    }

    /// `shown` is as much of the cell's evaluation as the reader may see.
    fn new(
        title: String,
        column: &Column,
        cell: &Cell,
        shown: &Evaluation,
        tests: Vec<TestRow>,
        lang: Lang,
    ) -> Self {
        let corrected = cell.appeal.as_ref().and_then(|appeal| appeal.corrected.as_ref());
        let out_of = |score, most| format!("{} / {}", points(score), points(most));
        // The sample of that name may be another by now.
        let is_sample = |test: usize| tests[test].is_sample && !cell.is_out_of_date;
        // The best of several submissions may have earned what this one did not.
        let shortfall = |group: &str, has_lost: bool| {
            if has_lost { shown.shortfall_of(group).in_lang(lang) } else { String::new() }
        };
        Self {
            title,
            is_out_of_date: cell.is_out_of_date,
            failing_inputs: FailingInput::all(shown, &column.problem, is_sample, lang),
            shortfall: shortfall("", shown.score < Some(shown.max_score)),
            mark: Mark::of_cell(column, cell, lang),
            max_score: points(column.max_score),
            time_limit_ms: column.problem.time_ms,
            look: Look::of(lang, shown.verdict),
            headline: (
                Look::of(lang, shown.verdict).words.as_str().into(),
                Look::of(lang, shown.verdict).meaning.clone(),
            ),
            message: shown.why_untested().map(|message| message.in_lang(lang)).unwrap_or_default(),
            groups: shown
                .groups
                .iter()
                .map(|group| {
                    let why = shortfall(&group.name, group.score < group.max_score);
                    (group.name.clone(), out_of(group.score, group.max_score), why)
                })
                .collect(),
            passed: tests.iter().filter(|test| test.look.verdict == Verdict::Ac).count(),
            decisive: tests
                .iter()
                .position(|test| test.look.verdict == shown.verdict && shown.verdict != Verdict::Ac),
            tests,
            diff: shown.diff.iter().map(|line| DiffRow::new(lang, line)).collect(),
            diagnosis: shown.diagnosis.as_ref().map(|found| DiagnosisShown {
                words: found.message.in_lang(lang),
                is_secret: found.secret,
                line: found.line,
                excerpt: found.excerpt.clone(),
            }),
            source: cell.source_text(),
            corrected_source: corrected.map(|file| file.text()),
            path: shown.source.clone(),
            warning: shown.warning.as_ref().map(|warning| warning.in_lang(lang)),
            environment: environment(lang, shown),
        }
    }

    pub fn is_marked(&self, line: &usize) -> bool {
        self.diagnosis.as_ref().is_some_and(|found| found.line == Some(*line))
    }

    pub fn first_failure(&self) -> Option<&TestRow> {
        self.tests.get(self.decisive?)
    }
}

fn environment(lang: Lang, evaluation: &Evaluation) -> Vec<(Word, String)> {
    let Some(environment) = evaluation.environment.clone() else { return Vec::new() };
    vec![
        (lang.word("page-machine"), environment.machine),
        (lang.word("page-compiler"), environment.compiler),
        (lang.word("page-command"), environment.command),
    ]
}

impl TestRow {
    fn new(
        evaluation: &Evaluation,
        test: &TestResult,
        is_sample: bool,
        shows_usage: bool,
        lang: Lang,
    ) -> Self {
        let is_measured = shows_usage && !matches!(test.verdict, Verdict::Skipped | Verdict::Error);
        Self {
            name: test.name.into(),
            is_sample,
            look: Look::of(lang, test.verdict),
            score: points(evaluation.score.map(|_| test.score)),
            time: if is_measured { format!("{} ms", test.time_ms) } else { String::new() },
            memory: if is_measured { Bytes(test.memory_kib << 10).to_string() } else { String::new() },
            reason: worded_reason(&test.message(), lang),
            output: None,
        }
    }
}

impl DiffRow {
    fn new(lang: Lang, line: &DiffLine) -> Self {
        let (tone, side) = match line.side {
            Side::Both => ("", "".into()),
            Side::Answer => ("good", lang.word("page-diff-answer")),
            Side::Output => ("bad", lang.word("page-diff-output")),
        };
        Self { tone, side, number: line.number, text: line.text.in_lang(lang) }
    }
}
