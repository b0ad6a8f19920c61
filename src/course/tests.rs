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
    /// `uploads` says what each student's new source earns. Without a compiler nothing can be graded.
    Grade {
        column: Column,
        uploads: BTreeMap<usize, u8>,
        has_compiler: bool,
    },
    Decide(Decided),
    Undo,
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
    let uploads = prop::collection::btree_map(student.clone(), score.clone(), 1..=STUDENTS.len());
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
        4 => (column, uploads, prop::bool::weighted(0.8))
            .prop_map(|(column, uploads, has_compiler)| Step::Grade { column, uploads, has_compiler }),
        4 => decided.prop_map(Step::Decide),
        1 => Just(Step::Undo),
    ]
}

struct Upload {
    student: usize,
    column: Column,
    score: u8,
    is_graded: bool,
}

/// It keeps only what was handed in and what was decided, and works everything out anew from those.
struct Model {
    rule: CountRule,
    uploads: Vec<Upload>,
    decisions: Vec<Decided>,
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
        let best = own.iter().filter(|upload| upload.is_graded).map(|upload| upload.score).max().unwrap_or(0);
        appeal.or(own.last().is_none_or(|last| last.is_graded).then_some(best)).map(f64::from)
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
            Step::Grade { column, ref uploads, has_compiler } => {
                let upload = |(&student, &score)| Upload { student, column, score, is_graded: has_compiler };
                self.uploads.extend(uploads.iter().map(upload));
                // Grading also catches up on what an earlier run could not grade.
                for &student in uploads.keys().filter(|_| has_compiler) {
                    for index in self.candidates(self.row_of(student), column) {
                        self.uploads[index].is_graded = true;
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

/// A source's first byte is its score, and the rest makes it differ from every earlier one.
fn hand_in(student: usize, (round, problem): Column, score: u8, run: usize) -> HandIn {
    let folder = Path::new(ROUNDS[round].0).join(STUDENTS[student]);
    let file = SubmittedFile::new(folder.join(PROBLEMS[problem]), vec![score, run as u8]);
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

fn grade(ledger: &mut Ledger, rule: CountRule, column: Column, hand_ins: &[HandIn], has_compiler: bool) {
    let (id, (round, weight), digest) = (PROBLEMS[column.1], ROUNDS[column.0], Some(Digest::of(&"tests")));
    let version =
        ProblemVersion { digest, title: Message::default(), max_score: 100.0, time_ms: 1, tests: Vec::new() };
    let intake = Intake {
        problems: &[RunProblem { id: id.into(), version: Some(version), points: None }],
        selection: Selection::Named,
        hand_ins,
        selected: &[true; STUDENTS.len()],
        class: (Path::new(round), Path::new(round)),
        round: Some(round),
        weight: Some(weight),
        count: rule,
        confirm_names: true,
    };
    for wanted in ledger.write(|ledger| intake.store(ledger)).unwrap().to_grade {
        let verdict = if has_compiler { Verdict::Wa } else { Verdict::Error };
        let score = has_compiler.then(|| ledger.file(wanted.submission).unwrap().bytes[0].into());
        let evaluation = Evaluation { score, ..Evaluation::untested(id, 100.0, verdict, Message::default()) };
        ledger
            .write(|ledger| store_evaluation(ledger, wanted.submission, digest, evaluation.into()))
            .unwrap();
    }
    end_run(ledger, Vec::new(), Vec::new()).unwrap();
}

fn take(ledger: &mut Ledger, rule: CountRule, step: &Step, number: usize) {
    let decision = match *step {
        Step::Grade { column, ref uploads, has_compiler } => {
            let hand_ins: Vec<_> =
                uploads.iter().map(|(&student, &score)| hand_in(student, column, score, number)).collect();
            return grade(ledger, rule, column, &hand_ins, has_compiler);
        }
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
        let mut model = Model { rule, uploads: Vec::new(), decisions: Vec::new() };
        for (number, step) in steps.iter().enumerate() {
            match *step {
                Step::Decide(decided) if !model.allows(decided) => continue,
                Step::Undo if model.decisions.is_empty() => continue,
                _ => model.take(step),
            }
            take(&mut Ledger::open(folder.path()).unwrap(), rule, step, number);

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
