//! `judge audit`: grades a class, and looks among its full marks for those that are not deserved.

use std::path::PathBuf;
use std::time::Duration;

use super::contest::{Contest, Graders};
use super::grade::{GradeRequest, Grading};
use super::ledger::{Entry, Ledger};
use super::settings::SettingsChange;
use super::sheet::{Cell, MarkSheet, Row};
use crate::authoring::Preparation;
use crate::authoring::audit::{Audit, Budget, Findings, FullMarks, audit_problem, source_key};
use crate::authoring::stress::random_seed;
use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::notice::Notify;
use crate::base::units::{Millis, tidy};
use crate::base::verdict::Verdict;
use crate::grading::Runner;
use crate::workspace::CountRule;

const DEFAULT_CASES: u64 = 2000;
const DEFAULT_TIME: Duration = Duration::from_secs(60);
const UNLIMITED_TIME: Duration = Duration::from_secs(365 * 24 * 3600);
/// How much of each input and output the ledger keeps for the report.
const STORED_BYTES: u64 = 4 << 10;

/// Without `cases` and `time`, an audit ends after 2,000 inputs for each problem, or after a minute in all.
pub struct AuditRequest {
    /// The students' work.
    pub class: PathBuf,
    /// With none named, the contest's.
    pub problems: Vec<String>,
    pub seed: Option<u64>,
    /// For each problem.
    pub cases: Option<u64>,
    /// For all problems together. Grading and compiling do not count.
    pub time: Option<Duration>,
    /// Whether the proposed tests are added to the problems.
    pub save: bool,
}

pub struct Audited {
    /// The ledger that the class was graded into, and its marks.
    pub ledger: Ledger,
    pub sheet: MarkSheet,
    pub problems: Vec<Findings>,
    /// What could not be graded, audited or saved.
    pub faults: Vec<Message>,
}

/// Grades the class into `ledger`, and audits each problem. One that fails does not stop the others.
pub fn audit(graders: Graders, ledger: Ledger, request: AuditRequest, notify: Notify) -> Result<Audited> {
    let AuditRequest { class, problems, seed, cases, time, save } = request;
    let settings = SettingsChange::default();
    let grade = GradeRequest {
        class,
        problems,
        students: Vec::new(),
        round: None,
        weight: None,
        explain: None,
        settings,
        is_repeat: false,
    };
    let mut grading = Grading::new(graders, ledger, grade, notify)?;
    let graded = grading.run()?;
    let (sheet, mut faults) = (MarkSheet::new(&grading.ledger, None)?, graded.faults);

    let (audits, failures) = audit_sheet(graders.runner, &sheet, &graded.contest, (seed, cases, time));
    faults.extend(failures);
    let mut problems = Vec::new();
    for (preparation, mut audit) in audits {
        if save && let Err(fault) = audit.save(&preparation.problem) {
            faults.push(fault.to_message());
        }
        problems.push(audit.findings);
    }
    Ok(Audited { ledger: grading.ledger, sheet, problems, faults })
}

/// Audits the sheet's full marks on each of the contest's problems, with the seed, the cases and the time of an
/// [`AuditRequest`]. It also returns why any could not be audited.
pub(super) fn audit_sheet<'a>(
    runner: &Runner,
    sheet: &MarkSheet,
    contest: &'a Contest,
    (seed, cases, time): (Option<u64>, Option<u64>, Option<Duration>),
) -> (Vec<(&'a Preparation, Audit)>, Vec<Message>) {
    let (cases, mut time_left) = match (cases, time) {
        (None, None) => (DEFAULT_CASES, DEFAULT_TIME),
        (cases, time) => (cases.unwrap_or(u64::MAX), time.unwrap_or(UNLIMITED_TIME).min(UNLIMITED_TIME)),
    };
    let seed = seed.unwrap_or_else(random_seed);
    let mut work = Vec::new();
    for (preparation, problem) in contest.preparations.iter().zip(&contest.problems) {
        let column = sheet.columns.iter().rposition(|column| column.key.problem == problem.id);
        if let (Ok(preparation), Some(column)) = (preparation, column) {
            work.push((preparation, problem.points, column, full_marks(sheet, column)));
        }
    }
    let mut waiting = work.iter().filter(|own| !own.3.is_empty()).count() as u32;
    let (mut audits, mut faults) = (Vec::new(), Vec::new());
    for (preparation, points, column, submissions) in work {
        let budget = Budget { seed, cases, time: time_left / waiting.max(1) };
        waiting -= u32::from(!submissions.is_empty());
        let mut audit = match audit_problem(runner, preparation, &submissions, budget) {
            Ok(audit) => audit,
            Err(fault) => {
                faults.push(msg!("audit-failed", fault));
                continue;
            }
        };
        time_left = time_left.saturating_sub(audit.spent);
        let findings = &mut audit.findings;
        findings.max_score = points.unwrap_or(findings.max_score);
        if sheet.rounds[sheet.columns[column].round].count == CountRule::Icpc {
            findings.shares.iter_mut().for_each(|(_, share)| *share = 0.0);
        }
        audits.push((preparation, audit));
    }
    (audits, faults)
}

fn has_full_marks(cell: &Cell) -> bool {
    cell.evaluation.verdict == Verdict::Ac && !cell.is_out_of_date
}

fn full_marks(sheet: &MarkSheet, column: usize) -> Vec<FullMarks<'_>> {
    let cells = sheet.rows.iter().filter_map(|row| row.cells.get(column)).filter(|cell| has_full_marks(cell));
    let slowest = |cell: &Cell| Millis(cell.evaluation.tests.slowest_ms().unwrap_or_default());
    cells.filter_map(|cell| Some(FullMarks { file: cell.file.as_ref()?, slowest: slowest(cell) })).collect()
}

/// Keeps the findings for the class report. Returns a warning for each problem whose findings it cannot show in full,
/// because `ledger` holds other work or other tests than were audited.
pub fn store_findings(ledger: &mut Ledger, problems: &[Findings]) -> Result<Vec<Message>> {
    ledger.write(|ledger| {
        problems
            .iter()
            .try_for_each(|own| ledger.add(Entry::Audit(own.clipped(STORED_BYTES).into())).map(drop))
    })?;
    let sheet = MarkSheet::new(ledger, None)?;
    let is_hidden = |findings: &&Findings| {
        let mut sources =
            findings.tests.iter().flat_map(|test| &test.failures).flat_map(|same| &same.sources);
        Doubts::new(&sheet, findings)
            .is_none_or(|doubts| sources.any(|source| doubts.authors(&[*source]).is_empty()))
    };
    let hidden = problems.iter().filter(|findings| findings.has_doubts()).filter(is_hidden);
    Ok(hidden
        .map(|findings| msg!("audit-not-shown", problem = findings.problem, folder = ledger.folder()))
        .collect())
}

/// Finds the students whom an audit's findings are about. A student who has handed in other work since is not among them.
pub struct Doubts<'a> {
    findings: &'a Findings,
    /// The full marks on the problem, each with its source's key.
    full_marks: Vec<(Digest, &'a Row, &'a Cell)>,
}

/// A student whose full marks are in doubt.
pub struct Doubted<'a> {
    pub row: &'a Row,
    pub cell: &'a Cell,
    /// The mark with the new tests; `None` if the problem cannot take them, or if an appeal has set the mark.
    pub new_score: Option<f64>,
}

impl<'a> Doubts<'a> {
    /// `None` if the sheet does not have the problem as it was audited.
    pub fn new(sheet: &'a MarkSheet, findings: &'a Findings) -> Option<Self> {
        let column = sheet.columns.iter().rposition(|column| {
            column.key.problem == findings.problem && column.problem.digest == Some(findings.version)
        })?;
        let keyed = |row: &'a Row| {
            let cell = row.cells.get(column).filter(|cell| has_full_marks(cell))?;
            Some((source_key(cell.file.as_ref()?), row, cell))
        };
        Some(Self { findings, full_marks: sheet.rows.iter().filter_map(keyed).collect() })
    }

    /// The students who handed in one of these sources, in the order of the sheet.
    pub fn authors(&self, sources: &[Digest]) -> Vec<Doubted<'a>> {
        let doubted = |&(key, row, cell): &(Digest, &'a Row, &'a Cell)| {
            let share =
                self.findings.shares.iter().find(|(source, _)| *source == key && cell.appeal.is_none());
            Doubted { row, cell, new_score: share.map(|(_, share)| tidy(share * self.findings.max_score)) }
        };
        self.full_marks.iter().filter(|(key, ..)| sources.contains(key)).map(doubted).collect()
    }
}
