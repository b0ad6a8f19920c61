//! Decides whether an upload is taken, and stores it with its receipt.

use std::collections::HashMap;
use std::path::Path;

use super::backlog::{Answer, Work};
use super::clock::{Clock, Phase};
use super::passwords::random_bytes;
use super::problems::{Problems, RoomProblem};
use super::refusal::{Kind, Refusal};
use super::state::{Member, Room, Viewer};
use crate::base::blob::Blob;
use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::paths::is_same_name;
use crate::base::units::Bytes;
use crate::course::ledger::{
    Attachment, Class, Entry, Identity, Origin, Receipt, RoomEntry, StudentId, SubmissionId, Transaction,
};
use crate::grading::{OwnRun, SubmittedFile, TaskKind, run_on_own_input};

/// The largest source, and the largest input of a student's own.
pub const MOST_BYTES: Bytes = Bytes(1 << 20);
const MOST_NAME_BYTES: usize = 200;

pub struct Upload {
    pub account: String,
    pub problem: String,
    /// Its ending tells the language.
    pub file: String,
    pub source: Vec<u8>,
    pub key: Option<String>,
    /// When its last byte arrived. That decides, however long it then waits.
    pub received: i64,
}

/// What an upload is checked against, apart from the ledger.
struct Contest<'a> {
    round: &'a str,
    problems: &'a Problems,
    columns: &'a [Option<usize>],
    members: &'a HashMap<String, Member>,
}

/// Stores the uploads that may be taken, and the results that are waiting, in one transaction. Then it queues them.
pub(super) fn store(room: &mut Room, uploads: &[Upload]) -> Result<Vec<Result<Receipt, Refusal>>> {
    let Room { ledger, round, problems, columns, members, backlog, .. } = room;
    let (contest, mut added) = (Contest { round, problems, columns, members }, Vec::new());
    let answers = ledger.write(|ledger| {
        backlog.store_results(ledger)?;
        let mut answers = Vec::new();
        for upload in uploads {
            let mut earlier = ledger.class().room.receipts_of(&upload.account);
            if let Some(same) = earlier.find(|receipt| upload.key.is_some() && receipt.key == upload.key) {
                answers.push(Ok(same.clone()));
                continue;
            }
            drop(earlier);
            answers.push(match contest.check(ledger.class(), upload) {
                Err(refusal) => Err(refusal),
                Ok((column, elapsed)) => {
                    let receipt = contest.add(ledger, upload, column, elapsed)?;
                    added.push(receipt.clone());
                    Ok(receipt)
                }
            });
        }
        Ok(answers)
    })?;
    backlog.forget_results();
    for Receipt { account, submission, .. } in added {
        backlog.add(&account, Work::Grade(submission));
        let student = ledger.class().submissions[&submission].student;
        members.entry(account).or_default().student = Some(student);
    }
    Ok(answers)
}

/// Queues a run on the student's own input. `ran` is called on another thread.
pub fn run_own(
    room: &mut Room,
    upload: Upload,
    input: Vec<u8>,
    ran: impl FnOnce(Result<OwnRun>) + Send + 'static,
) -> Result<(), Refusal> {
    let viewer = Viewer::of(&upload.account);
    if viewer != Viewer::Teacher && room.clock().phase(room.extra_time(&upload.account)) == Phase::Paused {
        return Err(Kind::Forbidden.because(msg!("room-is-paused")));
    }
    let mut problems = room.problems_for(&viewer).into_iter().map(|(problem, _)| problem);
    let problem =
        problems.find(|own| is_same_name(&own.listed.id, &upload.problem)).ok_or_else(Refusal::not_found)?;
    let prepared = problem.shown.as_ref().map(|shown| shown.prepared.clone());
    let Some(prepared) = prepared.filter(|prepared| room.disclosure(problem).allows_own_input(prepared))
    else {
        return Err(Kind::Forbidden.because(msg!("room-no-own-input")));
    };
    check_file(&room.problems, problem, &upload)?;
    if input.len() as u64 > MOST_BYTES.0 {
        return Err(Kind::TooLarge.because(msg!("room-too-large", most = MOST_BYTES)));
    }
    let (runner, file) =
        (room.problems.runner.clone(), SubmittedFile::new(file_name(&upload).into(), upload.source));
    let run = move || -> Answer {
        let result =
            run_on_own_input(&runner, &prepared.task, prepared.task.usage(), &file, Blob::new(input));
        Box::new(move || ran(result))
    };
    if !room.backlog.add(&upload.account, Work::Run(Box::new(run))) {
        return Err(Kind::TooMany.because(msg!("room-still-running")));
    }
    Ok(())
}

/// Some clients send the whole path.
fn file_name(upload: &Upload) -> &str {
    upload.file.rsplit(['/', '\\']).next().unwrap_or_default().trim()
}

fn check_file(problems: &Problems, problem: &RoomProblem, upload: &Upload) -> Result<(), Refusal> {
    let (name, languages) = (file_name(upload), &problems.runner.toolchains.languages);
    if problem.shown.as_ref().is_some_and(|shown| matches!(shown.prepared.task.kind, TaskKind::OutputOnly)) {
        return Err(Kind::BadInput.because(msg!("room-output-only", problem = problem.listed.id)));
    }
    if name.len().max(upload.key.as_ref().map_or(0, String::len)) > MOST_NAME_BYTES
        || name.contains(char::is_control)
    {
        return Err(Kind::BadInput.because(msg!("room-bad-name", most = MOST_NAME_BYTES)));
    }
    if !languages.knows(Path::new(name)) {
        return Err(Kind::BadInput.because(msg!("room-wrong-type", name, endings = languages.extensions())));
    }
    if upload.source.len() as u64 > MOST_BYTES.0 {
        return Err(Kind::TooLarge.because(msg!("room-too-large", most = MOST_BYTES)));
    }
    if upload.source.trim_ascii().is_empty() {
        return Err(Kind::BadInput.because(msg!("room-empty-source")));
    }
    Ok(())
}

impl Contest<'_> {
    /// The upload's column, and what the contest's clock showed when it arrived.
    fn check(&self, class: &Class, upload: &Upload) -> Result<(usize, i64), Refusal> {
        let (rules, records) = (&self.problems.rules, class.room.rounds.get(self.round));
        let clock = Clock::at(upload.received, rules, records);
        let extra_time = records.and_then(|own| own.extra_time.get(&upload.account).copied());
        match clock.phase(extra_time.unwrap_or(0)) {
            Phase::Running => {}
            Phase::Waiting => return Err(Kind::Forbidden.because(msg!("room-has-not-started"))),
            Phase::Paused => return Err(Kind::Forbidden.because(msg!("room-is-paused"))),
            Phase::Ended => return Err(Kind::Forbidden.because(msg!("room-has-ended"))),
        }
        let mut problems = self.problems.list.iter().zip(self.columns);
        let Some((problem, &Some(column))) =
            problems.find(|(own, _)| is_same_name(&own.listed.id, &upload.problem))
        else {
            return Err(Kind::NotFound.because(msg!("room-no-such-problem")));
        };
        // Another command may have taken the round back since the columns were looked up.
        if class
            .columns
            .get(column)
            .is_none_or(|own| own.key.round != self.round || !is_same_name(&own.key.problem, &upload.problem))
        {
            return Err(Kind::Unavailable.because(msg!("room-try-again")));
        }
        check_file(self.problems, problem, upload)?;

        let mut earlier = class.room.receipts_of(&upload.account);
        if used_submissions(class, &upload.account, column) >= rules.submissions {
            return Err(Kind::TooMany.because(msg!("room-no-submissions-left", most = rules.submissions)));
        }
        // An upload that overtook another, or a clock that was set back, never lengthens the wait.
        let wait =
            earlier.next_back().map_or(0, |last| rules.interval - (upload.received - last.received).abs());
        if wait > 0 {
            return Err(Kind::TooMany.because(msg!("room-too-soon", seconds = (wait + 999) / 1000)));
        }
        Ok((column, clock.elapsed()))
    }

    fn add(&self, ledger: &mut Transaction, upload: &Upload, column: usize, elapsed: i64) -> Result<Receipt> {
        let (class, account) = (ledger.class(), &upload.account);
        let mut numbers =
            std::iter::repeat_with(|| 100_000_000 + u64::from_ne_bytes(random_bytes()) % 900_000_000);
        let number =
            numbers.find(|&number| class.room.receipt(number).is_none()).expect("the numbers never end");
        let column = class.columns[column].key.clone();
        let member = self.members.get(account).and_then(|member| member.student);
        let known = member
            .filter(|id| class.students.contains_key(id))
            .or(class.students_by_label.get(account).copied());
        let student = match known {
            Some(student) => student,
            None => {
                let identity = Identity { name: account.clone(), course_id: None, entry: None };
                StudentId(ledger.add(Entry::Student { identity, label: account.clone() })?)
            }
        };
        let path = format!("{number}/{}", file_name(upload));
        let file = SubmittedFile::new(path.clone().into(), upload.source.clone());
        let entry =
            Entry::Submission { student, column, path, digest: file.digest(), origin: Origin::Uploaded };
        let submission = SubmissionId(ledger.add_with(entry, Attachment::File(file))?);
        let (key, received) = (upload.key.clone(), upload.received);
        let receipt = Receipt { number, account: account.clone(), submission, key, received, elapsed };
        ledger.add(Entry::Room(RoomEntry::Receipt(receipt.clone())))?;
        Ok(receipt)
    }
}

/// One that the teacher has dropped is given back.
pub(super) fn used_submissions(class: &Class, account: &str, column: usize) -> usize {
    let own =
        class.room.receipts_of(account).filter_map(|receipt| class.submissions.get(&receipt.submission));
    own.filter(|submission| submission.column == column && !submission.is_dropped).count()
}
