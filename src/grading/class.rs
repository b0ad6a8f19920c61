//! Grades a class: every student on every problem of the contest.

use serde::Serialize;

use super::{Exam, Graded, Grader, Submission, score};
use crate::fault::Result;
use crate::roster::Roster;
use crate::toolchain::Author;
use crate::verdict::Verdict;

pub struct ContestProblem {
    pub id: String,
    /// A broken problem does not stop the others.
    pub exam: Result<Exam>,
    /// What the contest makes it worth, if not its own points.
    pub points: Option<f64>,
}

#[derive(Serialize)]
pub struct ClassResults {
    pub students: Vec<StudentResults>,
    pub warnings: Vec<String>,
    /// Problems that could not be graded at all.
    pub errors: Vec<String>,
}

#[derive(Serialize)]
pub struct StudentResults {
    pub name: String,
    /// `None` while any of the scores is.
    pub total: Option<f64>,
    pub results: Vec<Graded>,
}

impl ClassResults {
    pub fn is_complete(&self) -> bool {
        self.errors.is_empty() && self.students.iter().all(|student| student.total.is_some())
    }
}

impl Grader {
    pub(crate) fn grade_class(&self, contest: &[ContestProblem], roster: Roster) -> ClassResults {
        let cells = roster.students.iter().flat_map(|student| contest.iter().zip(&student.sources));
        let submissions = cells.filter_map(|(problem, source)| {
            let (exam, path) = (problem.exam.as_ref().ok()?, source.as_ref().ok()?.as_deref()?);
            Some(Submission { exam, path, author: Author::Student })
        });
        let mut graded = self.grade_all(&submissions.collect::<Vec<_>>()).into_iter();

        let mut students = Vec::new();
        for student in roster.students {
            let result = |(problem, source): (&ContestProblem, Result<Option<_>>)| {
                let max_score = problem.exam.as_ref().map_or(100.0, |exam| exam.problem.max_score());
                let untested =
                    |verdict, message: String| Graded::untested(&problem.id, max_score, verdict, message);
                let mut result = match (&problem.exam, &source) {
                    (_, Ok(None)) => untested(Verdict::Missing, "nothing was handed in".into()),
                    (Err(fault), _) | (_, Err(fault)) => untested(Verdict::Error, fault.to_string()),
                    (Ok(_), Ok(Some(_))) => graded.next().expect("each submission has a result"),
                };
                problem.points.inspect(|&points| result.rescale(points));
                result
            };
            let results: Vec<_> = contest.iter().zip(student.sources).map(result).collect();
            let total = results.iter().map(|result| result.score).sum::<Option<f64>>().map(score::tidy);
            students.push(StudentResults { name: student.name, total, results });
        }
        let errors =
            contest.iter().filter_map(|problem| Some(problem.exam.as_ref().err()?.to_string())).collect();
        let doubts =
            students.iter().flat_map(|student| &student.results).filter_map(|result| result.warning.clone());
        ClassResults { warnings: roster.warnings.into_iter().chain(doubts).collect(), students, errors }
    }
}
