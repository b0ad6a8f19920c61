//! What the teacher can decide about stored marks. Each decision is a new entry, and can be taken back.

use super::identity::find_student;
use super::ledger::{Class, Dropped, Entry, EntryId, Recorded, RoomEntry, SubmissionId, Transaction, undone};
use crate::base::fault::{Result, fault};
use crate::base::paths::is_same_name;
use crate::base::spelling::did_you_mean;

/// A decision as the teacher words it.
pub enum Decision<'a> {
    Merge {
        from: &'a str,
        into: &'a str,
    },
    DropStudent(&'a str),
    DropProblem {
        problem: &'a str,
        round: Option<&'a str>,
    },
    DropRound(&'a str),
    DropSubmission(u32),
    /// Without a number, it takes back the latest decision that stands.
    Undo(Option<u32>),
}

pub fn decide(ledger: &mut Transaction, decision: &Decision) -> Result<EntryId> {
    let class = ledger.class();
    let drop_unless = |is_dropped: bool, dropped| {
        if is_dropped { Err(fault!("dropped-already")) } else { Ok(Entry::Drop(dropped)) }
    };
    let entry = match *decision {
        Decision::Merge { from, into } => {
            let (from, into) = (find_student(class, from)?, find_student(class, into)?);
            if from == into {
                return Err(fault!("merge-with-itself", student = class.students[&into].label));
            }
            if class.students[&into].is_dropped {
                return Err(fault!(
                    "dropped-student",
                    student = class.students[&into].label,
                    folder = ledger.folder()
                ));
            }
            Entry::Merge { from, into }
        }
        Decision::DropStudent(name) => {
            let student = find_student(class, name)?;
            drop_unless(class.students[&student].is_dropped, Dropped::Student(student))?
        }
        Decision::DropProblem { problem, round } => match find_columns(class, problem, round)?[..] {
            [column] => Entry::Drop(Dropped::Problem(class.columns[column].key.clone())),
            ref several => {
                let rounds: Vec<_> =
                    several.iter().map(|&column| class.columns[column].key.round.as_str()).collect();
                return Err(fault!("problem-in-several-rounds", problem, rounds = rounds.join(", ")));
            }
        },
        Decision::DropRound(name) => {
            let round = &class.rounds[find_round(class, name)?];
            drop_unless(round.is_dropped, Dropped::Round(round.name.clone()))?
        }
        Decision::DropSubmission(number) => {
            let id = SubmissionId(EntryId(number));
            let submission = class
                .submissions
                .get(&id)
                .ok_or_else(|| fault!("no-such-submission", number, folder = ledger.folder()))?;
            drop_unless(submission.is_dropped, Dropped::Submission(id))?
        }
        Decision::Undo(number) => Entry::Undo(undoable(ledger.entries(), number)?),
    };
    ledger.add(entry)
}

pub fn find_round(class: &Class, name: &str) -> Result<usize> {
    class.round_called(name).ok_or_else(|| {
        let rounds: Vec<_> = class.rounds.iter().map(|round| round.name.as_str()).collect();
        fault!("no-such-round", name, rounds = rounds.join(", "))
    })
}

/// The columns of the gradebook that a problem has, oldest first. There is at least one.
pub fn find_columns(class: &Class, problem: &str, round: Option<&str>) -> Result<Vec<usize>> {
    let round = round.map(|name| find_round(class, name)).transpose()?;
    let mut columns = class.counted_columns();
    columns.retain(|&column| round.is_none_or(|round| class.columns[column].round == round));
    let id_of = |column: &usize| class.columns[*column].key.problem.as_str();
    let found: Vec<_> =
        columns.iter().copied().filter(|column| is_same_name(id_of(column), problem)).collect();
    if found.is_empty() {
        return Err(fault!(
            "no-such-column",
            problem,
            hint = did_you_mean(problem, columns.iter().map(id_of))
        ));
    }
    Ok(found)
}

fn undoable(entries: &[Recorded], number: Option<u32>) -> Result<EntryId> {
    let undone = undone(entries);
    let mut standing = entries.iter().filter(|recorded| !undone.contains(&recorded.id));
    let Some(number) = number else {
        let latest = standing
            .rfind(|recorded| recorded.entry.is_decision() && !matches!(recorded.entry, Entry::Undo(_)));
        return latest.map(|recorded| recorded.id).ok_or_else(|| fault!("nothing-to-undo"));
    };
    let named = standing
        .clone()
        .find(|recorded| recorded.id.0 == number)
        .ok_or_else(|| fault!("no-such-entry", number))?;
    let mut subject = named;
    while let Entry::Undo(target) = subject.entry {
        subject = &entries[target.0 as usize - 1];
    }
    match subject.entry {
        // A later run builds on the students and the submissions of an earlier one.
        Entry::Run(_) if has_receipt_of_its_own(entries, subject) => Err(fault!("undo-has-receipts", number)),
        Entry::Run(_) => {
            match standing
                .rfind(|later| later.id > subject.id && (later.entry.is_part_of_a_run() || is_receipt(later)))
            {
                Some(later) => Err(fault!("undo-later-run-first", number, later = later.id.0)),
                None => Ok(named.id),
            }
        }
        ref entry if entry.is_decision() => Ok(named.id),
        _ => Err(fault!("cannot-undo", number)),
    }
}

fn is_receipt(recorded: &Recorded) -> bool {
    matches!(recorded.entry, Entry::Room(RoomEntry::Receipt(_)))
}

/// Taking back such a run would take back the students whose uploads have a receipt.
fn has_receipt_of_its_own(entries: &[Recorded], run: &Recorded) -> bool {
    let before = entries[..run.id.0 as usize - 1].iter().rev();
    before.take_while(|recorded| !matches!(recorded.entry, Entry::Run(_))).any(is_receipt)
}
