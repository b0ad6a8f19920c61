//! Random histories of a class. After each step the ledger is opened again, and must agree with a simple model.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::MarkSheet;
use super::decisions::{Decision, decide};
use super::hand_ins::{Found, HandIn};
use super::identity::find_student;
use super::intake::{Intake, RunProblem, Selection};
use super::ledger::{Appeal, ColumnKey, Entry, Identity, Ledger, ProblemVersion};
use super::runs::{end_run, store_evaluation};
use crate::base::blob::Digest;
use crate::base::message::Message;
use crate::base::verdict::Verdict;
use crate::grading::{Evaluation, SubmittedFile};
use crate::workspace::CountRule;

const STUDENTS: [&str; 3] = ["student-01", "student-02", "student-03"];
const PROBLEMS: [&str; 2] = ["a", "b"];
const ROUNDS: [(&str, f64); 2] = [("week", 1.0), ("exam", 2.0)];

/// A round and a problem.
type Column = (usize, usize);

#[derive(Clone, Debug)]
enum Step {
    Grade(Run),
    Decide(Decided),
    Undo,
}

#[derive(Clone, Debug)]
struct Run {
    column: Column,
    /// Each student's new source, or `None` if the last one is still there.
    uploads: BTreeMap<usize, Option<u8>>,
    /// `None` if the problem is broken.
    version: Option<Version>,
    has_compiler: bool,
}

#[derive(Clone, Copy, Debug)]
struct Version {
    tests: u8,
    worth: u8,
}

impl Version {
    /// In percent.
    fn earned_by(self, source: u8) -> u8 {
        (source + 37 * self.tests) % 101
    }
}

#[derive(Clone, Copy, Debug)]
enum Decided {
    Appeal { student: usize, column: Column, score: u8 },
    Merge { from: usize, into: usize },
    DropStudent(usize),
    DropUpload(usize),
}

fn step() -> impl Strategy<Value = Step> {
    let (student, column, score) = (0..STUDENTS.len(), (0..ROUNDS.len(), 0..PROBLEMS.len()), 0..=100u8);
    let uploads =
        prop::collection::btree_map(student.clone(), prop::option::of(score.clone()), 1..=STUDENTS.len());
    let version =
        (0..3u8, prop_oneof![Just(100), Just(200)]).prop_map(|(tests, worth)| Version { tests, worth });
    let decided = prop_oneof![
        (student.clone(), column.clone(), score).prop_map(|(student, column, score)| Decided::Appeal {
            student,
            column,
            score
        }),
        (student.clone(), student.clone()).prop_map(|(from, into)| Decided::Merge { from, into }),
        student.prop_map(Decided::DropStudent),
        (0..8usize).prop_map(Decided::DropUpload),
    ];
    prop_oneof![
        5 => (column, uploads, prop::option::weighted(0.85, version), prop::bool::weighted(0.85))
            .prop_map(|(column, uploads, version, has_compiler)| Step::Grade(Run { column, uploads, version, has_compiler })),
        4 => decided.prop_map(Step::Decide),
        1 => Just(Step::Undo),
    ]
}

struct Upload {
    student: usize,
    column: Column,
    source: u8,
    earned: Option<u8>,
}

/// It keeps only what was handed in and what was decided, and works everything out anew from those.
struct Model {
    rule: CountRule,
    uploads: Vec<Upload>,
    decisions: Vec<Decided>,
    worth: BTreeMap<Column, u8>,
}

impl Model {
    fn row_of(&self, student: usize) -> usize {
        self.decisions.iter().fold(student, |row, decided| match *decided {
            Decided::Merge { from, into } if from == row => into,
            _ => row,
        })
    }

    fn rows(&self) -> BTreeSet<usize> {
        let is_dropped =
            |row| self.decisions.iter().any(|own| matches!(*own, Decided::DropStudent(gone) if gone == row));
        self.uploads
            .iter()
            .map(|upload| self.row_of(upload.student))
            .filter(|&row| !is_dropped(row))
            .collect()
    }

    fn columns(&self) -> BTreeSet<Column> {
        self.uploads.iter().map(|upload| upload.column).collect()
    }

    fn is_dropped(&self, upload: usize) -> bool {
        self.decisions.iter().any(|own| matches!(*own, Decided::DropUpload(gone) if gone == upload))
    }

    /// The uploads that the rule looks at, oldest first.
    fn candidates(&self, row: usize, column: Column) -> Vec<usize> {
        let is_own = |upload: &Upload| (self.row_of(upload.student), upload.column) == (row, column);
        let mut own: Vec<_> = (0..self.uploads.len())
            .filter(|&index| is_own(&self.uploads[index]) && !self.is_dropped(index))
            .collect();
        if self.rule == CountRule::Last { own.pop().into_iter().collect() } else { own }
    }

    fn mark(&self, row: usize, wanted: Column) -> Option<f64> {
        let appeal = self.decisions.iter().rev().find_map(|decided| match *decided {
            Decided::Appeal { student, column, score } if (self.row_of(student), column) == (row, wanted) => {
                Some(score)
            }
            _ => None,
        });
        let own: Vec<_> =
            self.candidates(row, wanted).into_iter().map(|index| &self.uploads[index]).collect();
        let best = own.iter().filter_map(|upload| upload.earned).max().unwrap_or(0);
        let percent = appeal.or(own.last().is_none_or(|last| last.earned.is_some()).then_some(best))?;
        Some(f64::from(percent) * f64::from(*self.worth.get(&wanted).unwrap_or(&100)) / 100.0)
    }

    /// The upload that lies in the student's folder.
    fn latest(&self, student: usize, column: Column) -> Option<usize> {
        self.uploads.iter().rposition(|upload| (upload.student, upload.column) == (student, column))
    }

    fn total(&self, row: usize) -> Option<f64> {
        let rounds: BTreeSet<_> = self.columns().iter().map(|&(round, _)| round).collect();
        let weight = |round: usize| if rounds.len() > 1 { ROUNDS[round].1 } else { 1.0 };
        self.columns().into_iter().map(|column| Some(self.mark(row, column)? * weight(column.0))).sum()
    }

    fn allows(&self, decided: Decided) -> bool {
        let rows = self.rows();
        match decided {
            Decided::Appeal { student, column, .. } => {
                rows.contains(&student) && self.columns().contains(&column)
            }
            Decided::Merge { from, into } => from != into && rows.contains(&from) && rows.contains(&into),
            Decided::DropStudent(student) => rows.contains(&student),
            Decided::DropUpload(upload) => upload < self.uploads.len() && !self.is_dropped(upload),
        }
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Grade(Run { column, ref uploads, version, has_compiler }) => {
                for (&student, &source) in uploads {
                    if source.is_some() || self.latest(student, column).is_none() {
                        self.uploads.push(Upload {
                            student,
                            column,
                            source: source.unwrap_or(0),
                            earned: None,
                        });
                    }
                }
                self.worth.extend(version.map(|version| (column, version.worth)));
                let Some(version) = version.filter(|_| has_compiler) else { return };
                // Grading also catches up on earlier uploads that may count.
                for &student in uploads.keys() {
                    for index in self
                        .candidates(self.row_of(student), column)
                        .into_iter()
                        .chain(self.latest(student, column))
                    {
                        self.uploads[index].earned = Some(version.earned_by(self.uploads[index].source));
                    }
                }
            }
            Step::Decide(decided) => self.decisions.push(decided),
            Step::Undo => drop(self.decisions.pop()),
        }
    }
}

fn key_of((round, problem): Column) -> ColumnKey {
    ColumnKey { round: ROUNDS[round].0.into(), problem: PROBLEMS[problem].into() }
}

/// A file's first byte is the source, and the second makes it differ from every earlier upload.
fn hand_in(model: &Model, student: usize, (round, problem): Column) -> HandIn {
    let upload = model.latest(student, (round, problem)).unwrap();
    let folder = Path::new(ROUNDS[round].0).join(STUDENTS[student]);
    let file =
        SubmittedFile::new(folder.join(PROBLEMS[problem]), vec![model.uploads[upload].source, upload as u8]);
    HandIn {
        identity: Identity {
            name: STUDENTS[student].into(),
            course_id: None,
            entry: Some(STUDENTS[student].into()),
        },
        found: vec![Found::Files(vec![file])],
        notes: vec![Default::default()],
        other_problems: Vec::new(),
        entries: vec![folder],
    }
}

fn grade(ledger: &mut Ledger, model: &Model, run: &Run) {
    let (id, (round, weight)) = (PROBLEMS[run.column.1], ROUNDS[run.column.0]);
    let digest = run.version.map(|version| Digest::of(&(version.tests, version.worth)));
    let max_score = run.version.map_or(0.0, |version| version.worth.into());
    let version =
        ProblemVersion { digest, title: Message::default(), max_score, time_ms: 1, tests: Vec::new() };
    let hand_ins: Vec<_> = run.uploads.keys().map(|&student| hand_in(model, student, run.column)).collect();
    let intake = Intake {
        is_repeat: false,
        problems: &[RunProblem { id: id.into(), version: digest.map(|_| version), points: None }],
        selection: Selection::Named,
        hand_ins: &hand_ins,
        selected: &[true; STUDENTS.len()],
        class: (Path::new(round), Path::new(round)),
        round: Some(round),
        weight: Some(weight),
        count: model.rule,
        confirm_names: true,
    };
    for wanted in ledger.write(|ledger| intake.store(ledger)).unwrap().to_grade {
        let source = ledger.file(wanted.submission).unwrap().bytes[0];
        let percent = run.version.filter(|_| run.has_compiler).map(|version| version.earned_by(source));
        let score = percent.map(|percent| f64::from(percent) * max_score / 100.0);
        let verdict = if score.is_some() { Verdict::Wa } else { Verdict::Error };
        let evaluation =
            Evaluation { score, ..Evaluation::untested(id, max_score, verdict, Message::default()) };
        ledger
            .write(|ledger| store_evaluation(ledger, wanted.submission, digest, evaluation.into()))
            .unwrap();
    }
    end_run(ledger, Vec::new(), Vec::new()).unwrap();
}

fn take(ledger: &mut Ledger, model: &Model, step: &Step) {
    let decision = match *step {
        Step::Grade(ref run) => return grade(ledger, model, run),
        Step::Decide(Decided::Appeal { student, column, score }) => {
            let (student, share) =
                (find_student(ledger.class(), STUDENTS[student]).unwrap(), f64::from(score) / 100.0);
            let appeal =
                Appeal { share: Some(share), graded_share: None, reason: "why".into(), correction: None };
            let entry = Entry::Appeal { student, column: key_of(column), appeal: appeal.into() };
            ledger.write(|ledger| ledger.add(entry)).unwrap();
            return;
        }
        Step::Decide(Decided::Merge { from, into }) => {
            Decision::Merge { from: STUDENTS[from], into: STUDENTS[into] }
        }
        Step::Decide(Decided::DropStudent(student)) => Decision::DropStudent(STUDENTS[student]),
        Step::Decide(Decided::DropUpload(upload)) => {
            let numbers: BTreeSet<_> = ledger.class().submissions.keys().map(|id| id.0.0).collect();
            Decision::DropSubmission(numbers.into_iter().nth(upload).unwrap())
        }
        Step::Undo => Decision::Undo(None),
    };
    ledger.write(|ledger| decide(ledger, &decision)).unwrap();
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_marks_are_those_of_the_model(
        rule in prop_oneof![Just(CountRule::Last), Just(CountRule::Best)],
        steps in prop::collection::vec(step(), 1..20),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let mut model = Model { rule, uploads: Vec::new(), decisions: Vec::new(), worth: BTreeMap::new() };
        for step in &steps {
            match *step {
                Step::Decide(decided) if !model.allows(decided) => continue,
                Step::Undo if model.decisions.is_empty() => continue,
                _ => model.take(step),
            }
            take(&mut Ledger::open(folder.path()).unwrap(), &model, step);

            let sheet = MarkSheet::new(&Ledger::open(folder.path()).unwrap(), None).unwrap();
            let (mut marks, mut totals) = (BTreeMap::new(), Vec::new());
            for row in model.rows() {
                totals.push((STUDENTS[row], model.total(row)));
                for column in model.columns() {
                    marks.insert((STUDENTS[row], ROUNDS[column.0].0, PROBLEMS[column.1]), model.mark(row, column));
                }
            }
            let shown = sheet.cells().map(|(row, column, cell)| ((&*row.id, &*column.key.round, &*column.key.problem), cell.score));
            prop_assert_eq!(shown.collect::<BTreeMap<_, _>>(), marks);
            prop_assert_eq!(sheet.rows.iter().map(|row| (&*row.id, row.total)).collect::<Vec<_>>(), totals);
        }
    }
}
