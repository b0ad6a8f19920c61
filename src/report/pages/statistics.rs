//! How the class did as a whole: on the contest, on each problem and on each test.

use std::collections::HashMap;

use crate::base::lang::Lang;
use crate::base::message::{Message, msg};
use crate::base::units::{points, tidy};
use crate::base::verdict::Verdict;
use crate::course::MarkSheet;
use crate::course::ledger::ProblemVersion;
use crate::grading::{Evaluation, TestResult};

const BINS: usize = 10;
/// How many of the tests that tie as the most failed are named.
const MOST_NAMED: usize = 5;

pub struct Bar {
    pub label: String,
    pub count: usize,
    /// As a percentage of the tallest.
    pub height: usize,
}

pub struct Marks {
    pub bars: Vec<Bar>,
    pub mean: String,
    pub median: String,
}

pub struct ProblemFigures<'a> {
    pub heading: &'a str,
    pub title: String,
    pub time_ms: u64,
    pub max_score: String,
    pub marks: Marks,
    pub full_marks: usize,
    /// Each program's slowest test as a share of the limit; the last bar is those that ran out of time.
    pub times: Vec<Bar>,
    pub tests: Vec<TestFigures<'a>>,
    pub hardest: Option<String>,
}

#[derive(Default)]
pub struct TestFigures<'a> {
    pub name: &'a str,
    /// Without the programs that skipped it or met a fault.
    pub ran: usize,
    pub failed: usize,
    pub slowest_accepted_ms: Option<u64>,
}

fn bars(counts: Vec<(String, usize)>) -> Vec<Bar> {
    let tallest = counts.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    counts
        .into_iter()
        .map(|(label, count)| Bar { label, count, height: (count * 100).div_ceil(tallest) })
        .collect()
}

/// How many values lie in each tenth of `most`, labelled by where it starts. The last includes `most`.
fn tenths(values: &[f64], most: f64) -> Vec<(String, usize)> {
    let mut counts: Vec<_> = (0..BINS).map(|bin| (points(most * bin as f64 / BINS as f64), 0)).collect();
    for value in values {
        counts[(tidy(value / most * BINS as f64) as usize).min(BINS - 1)].1 += 1;
    }
    counts
}

/// A result's tests in the order of the problem's. It may have been graded on others, so they go by name.
pub fn lined_up<'a>(problem: &ProblemVersion, evaluation: &'a Evaluation) -> Vec<Option<TestResult<'a>>> {
    let tests: Vec<_> = evaluation.tests.iter().collect();
    if tests.iter().map(|test| test.name).eq(problem.tests.iter().map(|test| &test.name)) {
        return tests.into_iter().map(Some).collect();
    }
    let mut by_name: HashMap<_, _> = tests.into_iter().map(|test| (test.name, test)).collect();
    problem.tests.iter().map(|test| by_name.remove(&*test.name)).collect()
}

impl Marks {
    pub fn new(mut scores: Vec<f64>, most: f64) -> Self {
        scores.sort_by(f64::total_cmp);
        let mean = |scores: &[f64]| match scores.len() {
            0 => "–".into(),
            count => points(scores.iter().sum::<f64>() / count as f64),
        };
        let outer = scores.len().saturating_sub(1) / 2;
        let median = mean(&scores[outer..scores.len() - outer]);
        Self { bars: bars(tenths(&scores, most)), mean: mean(&scores), median }
    }
}

impl<'a> ProblemFigures<'a> {
    pub fn new(sheet: &'a MarkSheet, index: usize, lang: Lang) -> Self {
        let (column, summary) = (&sheet.columns[index], &*sheet.columns[index].problem);
        let cells = || sheet.rows.iter().filter_map(|row| row.cells.get(index));
        let mut tests: Vec<_> =
            summary.tests.iter().map(|test| TestFigures { name: &test.name, ..Default::default() }).collect();
        let (mut shares, mut too_slow) = (Vec::new(), 0);
        for evaluation in cells().map(|cell| &*cell.evaluation) {
            for (figures, result) in tests.iter_mut().zip(lined_up(summary, evaluation)) {
                if let Some(result) = result {
                    figures.add(&result);
                }
            }
            if evaluation.tests.iter().any(|test| test.verdict == Verdict::Tle) {
                too_slow += 1;
            } else {
                shares.extend(
                    evaluation.tests.slowest_ms().map(|ms| ms as f64 * 100.0 / summary.time_ms as f64),
                );
            }
        }
        let mut times = tenths(&shares, 100.0);
        times.push((">100".into(), too_slow));
        let scores: Vec<_> = cells().filter_map(|cell| cell.score).collect();
        Self {
            heading: &column.heading,
            title: sheet.title_of(column, lang),
            time_ms: summary.time_ms,
            max_score: points(column.max_score),
            full_marks: scores.iter().filter(|&&score| score >= column.max_score).count(),
            marks: Marks::new(scores, column.max_score),
            times: bars(times),
            hardest: hardest(&tests).map(|named| named.in_lang(lang)),
            tests,
        }
    }
}

/// Names the tests that most programs failed, if any did.
fn hardest(tests: &[TestFigures]) -> Option<Message> {
    let failed = tests.iter().map(|test| test.failed).max().filter(|&most| most > 0)?;
    let tied: Vec<_> = tests.iter().filter(|test| test.failed == failed).collect();
    let named = tied.iter().take(MOST_NAMED).map(|test| format!("{} ({failed}/{})", test.name, test.ran));
    let mut tests = Message::join(", ", named);
    if tied.len() > MOST_NAMED {
        tests = msg!("page-and-more", tests, more = tied.len() - MOST_NAMED);
    }
    Some(msg!("page-most-failed", count = tied.len(), tests))
}

impl TestFigures<'_> {
    fn add(&mut self, result: &TestResult) {
        match result.verdict {
            Verdict::Skipped | Verdict::Error => return,
            Verdict::Ac => self.slowest_accepted_ms = self.slowest_accepted_ms.max(Some(result.time_ms)),
            _ => self.failed += 1,
        }
        self.ran += 1;
    }

    /// To the nearest, except that 0 means nobody and 100 everybody.
    pub fn percent_failed(&self) -> usize {
        match self.failed {
            0 => 0,
            all if all == self.ran => 100,
            some => ((some * 200 + self.ran) / (2 * self.ran)).clamp(1, 99),
        }
    }
}
