//! Changes one mark, to a number or to what a corrected file earns.

use std::path::Path;

use serde::Serialize;

use super::contest::Graders;
use super::decisions::find_columns;
use super::identity::find_student;
use super::ledger::{Appeal, Attachment, Entry, Ledger, Origin, ProblemInRound, SubmissionId};
use super::mark::Mark;
use super::runs::store_evaluation;
use super::settings::SettingsChange;
use super::sheet::Column;
use crate::authoring::{Purpose, prepare};
use crate::base::fault::{Result, fault};
use crate::base::message::Message;
use crate::base::paths::shown;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, Job, Submitted, SubmittedFile};

pub struct AppealRequest<'a> {
    /// A name or a number.
    pub student: &'a str,
    pub problem: &'a str,
    /// By default the latest round that has the problem.
    pub round: Option<&'a str>,
    pub reason: &'a str,
    pub remedy: Remedy<'a>,
    pub settings: SettingsChange,
}

pub enum Remedy<'a> {
    Points(f64),
    CorrectedFile(Correction<'a>),
    /// Goes back to the graded mark.
    Withdraw,
}

pub struct Correction<'a> {
    pub path: &'a Path,
    /// The share of the file's mark that is taken off.
    pub penalty: f64,
    pub graders: Graders<'a>,
}

/// An appeal that has been stored, in points.
#[derive(Serialize)]
pub struct Appealed {
    pub student: String,
    pub problem: String,
    pub round: String,
    /// `None` for a withdrawal.
    pub score: Option<f64>,
    pub graded_score: Option<f64>,
    pub reason: String,
    pub unix_time: i64,
    /// The corrected file's verdict, and the reason for it.
    #[serde(skip)]
    pub correction: Option<(Verdict, Message)>,
}

pub fn appeal(ledger: &mut Ledger, request: &AppealRequest) -> Result<Appealed> {
    let class = ledger.class();
    let student = find_student(class, request.student)?;
    let label = class.students[&student].label.clone();
    if class.students[&student].is_dropped {
        return Err(fault!("dropped-student", student = label, folder = ledger.folder()));
    }
    let problem =
        &class.columns[find_columns(class, request.problem, request.round)?.pop().expect("there is one")];
    let column = Column::new(problem);
    let (share, corrected) = match &request.remedy {
        Remedy::Withdraw => (None, None),
        Remedy::Points(_) if problem.worth().is_none() => {
            return Err(fault!("worth-unknown", problem = column.key.problem));
        }
        Remedy::Points(points) if !(0.0..=column.max_score).contains(points) => {
            return Err(fault!("mark-out-of-range", problem = column.key.problem, most = column.max_score));
        }
        Remedy::Points(points) => {
            (Some(if column.max_score > 0.0 { points / column.max_score } else { 0.0 }), None)
        }
        Remedy::CorrectedFile(correction) => {
            let (file, evaluation) = correction.grade(problem)?;
            (
                evaluation.share().map(|share| share * (1.0 - correction.penalty)),
                Some((file, evaluation, correction.penalty)),
            )
        }
    };
    let outcome =
        corrected.as_ref().map(|(_, evaluation, _)| (evaluation.verdict, evaluation.message.clone()));
    let version = problem.digest();

    ledger.write(|ledger| {
        request.settings.store(ledger)?;
        let mut correction = None;
        if let Some((file, evaluation, penalty)) = corrected {
            let (column, path, digest) = (column.key.clone(), shown(&file.path), file.digest());
            let entry = Entry::Submission { student, column, path, digest, origin: Origin::Correction };
            let submission = SubmissionId(ledger.add_with(entry, Attachment::File(file))?);
            store_evaluation(ledger, submission, version, evaluation.into())?;
            correction = Some((submission, penalty));
        }
        let class = ledger.class();
        let graded_share =
            class.column_at(&column.key).and_then(|column| Mark::of(class, student, column).graded);
        let (reason, unix_time) = (request.reason.to_owned(), jiff::Timestamp::now().as_second());
        let appeal = Appeal { share, graded_share, reason: reason.clone(), correction }.into();
        ledger.add_dated(Entry::Appeal { student, column: column.key.clone(), appeal }, unix_time)?;
        let (score, graded_score) = (column.points(share), column.points(graded_share));
        let (problem, round) = (column.key.problem, column.key.round);
        Ok(Appealed {
            student: label,
            problem,
            round,
            score,
            graded_score,
            reason,
            unix_time,
            correction: outcome,
        })
    })
}

impl Correction<'_> {
    /// Grades the file on the very version of the problem that the class was graded on.
    fn grade(&self, column: &ProblemInRound) -> Result<(SubmittedFile, Evaluation)> {
        let (Graders { workspace, runner, scheduler, io }, id) = (self.graders, &column.key.problem);
        let file = SubmittedFile::read(self.path)?;
        let problem = workspace.load(workspace.entry(id)?)?;
        let prepared =
            prepare(runner, problem, Purpose::Use, io).map_err(|error| error.into_fault(id))?.prepared;
        if column.digest().is_some_and(|digest| digest != prepared.digest()) {
            return Err(fault!("correction-on-other-version", problem = id));
        }
        let job = Job { problem: prepared, submitted: Submitted::ByStudent(file.clone()), student: 0 };
        let evaluation = scheduler.grade_all(runner, vec![job]).remove(0);
        match evaluation.verdict {
            Verdict::Error => Err(evaluation.message.into()),
            Verdict::Ce => Err(fault!("does-not-compile", path = self.path, message = evaluation.message)),
            _ => Ok((file, evaluation)),
        }
    }
}
