//! A class's marks: every student on every problem of the contest.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Exam, Graded, Submission, Submitted};
use crate::base::fault::Result;
use crate::base::units::tidy;
use crate::base::verdict::Verdict;
use crate::roster::{Roster, Work};

pub const NOTHING_HANDED_IN: &str = "nothing was handed in";

pub struct ContestProblem {
    pub id: String,
    /// A broken problem does not stop the others.
    pub exam: Result<Exam>,
    /// What the contest makes it worth, if not its own points.
    pub points: Option<f64>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ClassResults {
    pub problems: Vec<ProblemSummary>,
    pub students: Vec<StudentResults>,
    pub warnings: Vec<String>,
    /// Problems that could not be graded at all.
    #[serde(default)]
    pub errors: Vec<String>,
}

/// What reports need to know of a problem.
#[derive(Clone, Serialize, Deserialize)]
pub struct ProblemSummary {
    pub id: String,
    pub title: String,
    pub max_score: f64,
    pub time_ms: u64,
    pub tests: Vec<TestSummary>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TestSummary {
    pub name: String,
    /// Whether students may see it.
    pub sample: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StudentResults {
    pub name: String,
    /// `None` while any of the scores is.
    pub total: Option<f64>,
    /// One for each problem.
    pub results: Vec<Graded>,
}

impl StudentResults {
    pub fn new(name: String, results: Vec<Graded>) -> Self {
        Self {
            name,
            total: results.iter().map(|result| result.score).sum::<Option<f64>>().map(tidy),
            results,
        }
    }
}

impl ClassResults {
    pub fn is_complete(&self) -> bool {
        self.errors.is_empty() && self.students.iter().all(|student| student.total.is_some())
    }

    /// The marks that `newer` changes though their sources are the same, as other tests or options can.
    pub fn changes_in(&self, newer: &Self) -> Vec<String> {
        let earlier: HashMap<_, _> =
            self.students.iter().map(|student| (&student.name, &student.results)).collect();
        let change = |name: &String, new: &Graded| {
            let old = earlier.get(name)?.iter().find(|old| old.problem == new.problem)?;
            let (from, to) = (old.score?, new.score?);
            (from != to && old.source_text() == new.source_text())
                .then(|| format!("{name} on {}, from {from} to {to}", new.problem))
        };
        newer
            .students
            .iter()
            .flat_map(|student| student.results.iter().filter_map(|new| change(&student.name, new)))
            .collect()
    }

    /// Takes over all that `newer` has, and keeps every other mark. A cell that neither has is not graded.
    pub fn merge(&mut self, newer: Self) {
        for problem in newer.problems {
            match self.problems.iter_mut().find(|known| known.id == problem.id) {
                Some(known) => *known = problem,
                None => self.problems.push(problem),
            }
        }
        let mut by_name = HashMap::<String, Vec<Graded>>::new();
        for student in self.students.drain(..).chain(newer.students) {
            by_name.entry(student.name).or_default().extend(student.results);
        }
        for (name, mut known) in by_name {
            let latest = |problem: &ProblemSummary| match known
                .iter()
                .rposition(|result| result.problem == problem.id)
            {
                Some(index) => known.remove(index),
                None => {
                    Graded::untested(&problem.id, problem.max_score, Verdict::Error, "not graded yet".into())
                }
            };
            self.students.push(StudentResults::new(name, self.problems.iter().map(latest).collect()));
        }
        self.students.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        (self.warnings, self.errors) = (newer.warnings, newer.errors);
    }
}

impl ContestProblem {
    fn summary(&self) -> ProblemSummary {
        let problem = self.exam.as_ref().ok().map(|exam| &exam.problem);
        let tests = problem.iter().flat_map(|problem| &problem.tests);
        ProblemSummary {
            id: self.id.clone(),
            title: problem.map_or(self.id.clone(), |problem| problem.title.to_string()),
            max_score: self.points.or(problem.map(|problem| problem.max_score())).unwrap_or(100.0),
            time_ms: problem.map_or(0, |problem| problem.time.0),
            tests: tests.map(|test| TestSummary { name: test.name.clone(), sample: test.sample }).collect(),
        }
    }
}

impl Roster {
    /// What there is to grade, student by student.
    pub fn submissions<'a>(&'a self, contest: &'a [ContestProblem]) -> Vec<Submission<'a>> {
        let cells = self.students.iter().flat_map(|student| contest.iter().zip(&student.work));
        let submission = |(problem, work): (&'a ContestProblem, &'a Work)| match (&problem.exam, work) {
            (Ok(exam), Work::Handed(handed)) => {
                Some(Submission { exam, source: Submitted::ByStudent(handed) })
            }
            _ => None,
        };
        cells.filter_map(submission).collect()
    }
}

impl ClassResults {
    /// `graded` has a result for each of [`Roster::submissions`].
    pub fn new(contest: &[ContestProblem], roster: Roster, graded: Vec<Graded>) -> Self {
        let mut graded = graded.into_iter();
        let problems: Vec<_> = contest.iter().map(ContestProblem::summary).collect();
        let mut students = Vec::new();
        for student in roster.students {
            let result = |((problem, summary), work): ((&ContestProblem, &ProblemSummary), Work)| {
                let untested = |verdict, message: String| {
                    Graded::untested(&problem.id, summary.max_score, verdict, message)
                };
                let mut result = match (&problem.exam, &work) {
                    (_, Work::Missing(note)) => {
                        untested(Verdict::Missing, note.clone().unwrap_or(NOTHING_HANDED_IN.into()))
                    }
                    (Err(fault), _) | (_, Work::Unreadable(fault)) => {
                        untested(Verdict::Error, fault.to_string())
                    }
                    (Ok(_), Work::Handed(_)) => graded.next().expect("each submission has a result"),
                };
                problem.points.inspect(|&points| result.rescale(points));
                result
            };
            students.push(StudentResults::new(
                student.name,
                contest.iter().zip(&problems).zip(student.work).map(result).collect(),
            ));
        }
        let errors =
            contest.iter().filter_map(|problem| Some(problem.exam.as_ref().err()?.to_string())).collect();
        let doubts =
            students.iter().flat_map(|student| &student.results).filter_map(|result| result.warning.clone());
        Self { warnings: roster.warnings.into_iter().chain(doubts).collect(), problems, students, errors }
    }
}
