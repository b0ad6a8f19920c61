//! Checks that a problem is sound.

use rayon::prelude::*;
use serde::Serialize;

use super::{Purpose, Unfit};
use crate::fault::Result;
use crate::grading::{Exam, Graded, Grader, Submission};
use crate::problem::{Expected, Problem, Solution};
use crate::toolchain::Author;
use crate::verdict::Verdict;

#[derive(Default, Serialize)]
pub struct Verified {
    pub id: String,
    pub ok: bool,
    /// Mistakes in the problem.
    pub findings: Vec<String>,
    pub warnings: Vec<String>,
    /// What kept the check from being done.
    pub errors: Vec<String>,
    pub solutions: Vec<Graded>,
    /// For each solution: its name, and its verdict in each group.
    #[serde(skip)]
    pub matrix: Vec<(String, Vec<Verdict>)>,
    #[serde(skip)]
    pub groups: Vec<String>,
}

impl Grader {
    pub(crate) fn verify_all(&self, problems: Vec<(String, Result<Problem>)>) -> Vec<Verified> {
        let prepare = |(id, problem): (String, Result<Problem>)| {
            let mut report = Verified { id, ..Verified::default() };
            match problem.map_err(Unfit::from).and_then(|problem| self.prepare(problem, Purpose::Use)) {
                Ok(prepared) => {
                    return (Verified { warnings: prepared.warnings, ..report }, Some(prepared.exam));
                }
                Err(Unfit::Flaws(flaws)) => report.findings = flaws,
                Err(Unfit::Fault(fault)) => report.errors.push(fault.to_string()),
            }
            (report, None)
        };
        let (mut reports, exams): (Vec<_>, Vec<_>) =
            problems.into_par_iter().with_max_len(1).map(prepare).unzip();

        let submissions = exams.iter().flatten().flat_map(|exam| {
            exam.problem.solutions.iter().map(move |solution| Submission {
                exam,
                path: &solution.path,
                author: Author::Setter,
            })
        });
        let mut graded = self.grade_all(&submissions.collect::<Vec<_>>()).into_iter();
        for (report, exam) in reports.iter_mut().zip(&exams) {
            if let Some(exam) = exam {
                report.solutions = graded.by_ref().take(exam.problem.solutions.len()).collect();
                report.review_solutions(exam);
            }
            report.ok = report.findings.is_empty() && report.errors.is_empty();
        }
        reports
    }
}

impl Verified {
    fn review_solutions(&mut self, exam: &Exam) {
        let problem = &exam.problem;
        self.groups = problem.groups.iter().map(|group| group.name.clone()).collect();
        if problem.solutions.is_empty() {
            self.warnings.push("there are no solutions to run; add one to solutions/accepted/".into());
        }
        for (solution, graded) in problem.solutions.iter().zip(&self.solutions) {
            let in_group = |tests: &[usize]| {
                let mut verdicts = tests
                    .iter()
                    .map(|&test| graded.tests.get(test).map_or(graded.verdict, |test| test.verdict));
                verdicts.find(|verdict| *verdict != Verdict::Ac).unwrap_or(Verdict::Ac)
            };
            self.matrix.push((
                solution.name.clone(),
                problem.groups.iter().map(|group| in_group(&group.tests)).collect(),
            ));
            match graded.score {
                None => self.errors.push(format!("{}: {}", solution.name, graded.message)),
                Some(score) => self.findings.extend(broken_promise(solution, graded, score)),
            }
        }
    }
}

fn broken_promise(solution: &Solution, graded: &Graded, score: f64) -> Option<String> {
    let promised = match (solution.expected, solution.score) {
        (Expected::Verdict(verdicts), _) if !verdicts.contains(&graded.verdict) => {
            format!("get {}", verdicts[0])
        }
        (Expected::PartialScore, _) if score <= 0.0 || score >= graded.max_score => {
            "earn some points but not all".into()
        }
        // A declared score is written to two decimals.
        (_, Some(declared)) if (declared - score).abs() > 0.005 => format!("score {declared}"),
        _ => return None,
    };
    let why = if graded.message.is_empty() { String::new() } else { format!(" ({})", graded.message) };
    Some(format!("{} should {promised}, but gets {} and scores {score}{why}", solution.name, graded.verdict))
}
