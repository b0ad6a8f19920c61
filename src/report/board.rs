//! The marks as the teacher reports them: with names, absences, appeals and the chosen scale.

use std::collections::HashMap;

use rayon::prelude::*;

use super::wording::Lang;
use crate::base::units::tidy;
use crate::grading::{Graded, ProblemSummary};
use crate::record::{Appeal, Results};
use crate::similarity::{self, Pair};

pub struct Board<'a> {
    pub lang: Lang,
    pub problems: &'a [ProblemSummary],
    /// In the order of the class list, if there is one.
    pub rows: Vec<Row<'a>>,
    pub max_total: f64,
    /// What full marks are scaled to, such as 10.
    pub scale: Option<f64>,
}

pub struct Row<'a> {
    /// The candidate number, or the name of the student's folder.
    pub id: &'a str,
    /// From the class list.
    pub name: Option<&'a str>,
    /// One for each problem; none for a student who is on the class list but absent.
    pub cells: Vec<Cell<'a>>,
    /// `None` for an absent student, and while anything is not graded.
    pub total: Option<f64>,
    pub scaled: Option<f64>,
}

pub struct Cell<'a> {
    pub graded: &'a Graded,
    /// The mark that counts: the appeal's, or else the graded one.
    pub score: Option<f64>,
    pub appeal: Option<&'a Appeal>,
}

/// Sources that are alike; the pair's indices are rows.
pub struct Likeness {
    pub problem: usize,
    pub pair: Pair,
}

impl Row<'_> {
    pub fn is_absent(&self) -> bool {
        self.cells.is_empty()
    }
}

impl<'a> Board<'a> {
    pub fn new(results: &'a Results) -> Self {
        let Results { class, settings, .. } = results;
        let max_total = tidy(class.problems.iter().map(|problem| problem.max_score).sum());
        let appeals: HashMap<_, _> =
            results.appeals_in_force().map(|appeal| ((&appeal.student, &appeal.problem), appeal)).collect();
        let row = |(listed, student): (Option<&'a crate::class_list::Listed>, Option<usize>)| {
            let student = student.map(|index| &class.students[index]);
            let cell = |graded: &'a Graded| {
                let appeal =
                    student.and_then(|student| appeals.get(&(&student.name, &graded.problem)).copied());
                Cell { graded, score: appeal.and_then(|appeal| appeal.score).or(graded.score), appeal }
            };
            let cells: Vec<_> = student.iter().flat_map(|student| &student.results).map(cell).collect();
            let total = student.and(cells.iter().map(|cell| cell.score).sum::<Option<f64>>()).map(tidy);
            Row {
                id: student
                    .map(|student| &student.name)
                    .or(listed.map(|listed| &listed.id))
                    .map_or("", String::as_str),
                name: listed.and_then(|listed| listed.name.as_deref()),
                scaled: total
                    .zip(settings.scale)
                    .map(|(total, scale)| tidy(total * scale / max_total.max(f64::MIN_POSITIVE))),
                cells,
                total,
            }
        };
        let names: Vec<_> = class.students.iter().map(|student| student.name.as_str()).collect();
        let rows = crate::class_list::line_up(&settings.class_list, &names).into_iter().map(row).collect();
        Self { lang: settings.lang, problems: &class.problems, rows, max_total, scale: settings.scale }
    }

    /// Over all problems, most alike first.
    pub fn likenesses(&self) -> Vec<Likeness> {
        let of_problem = |problem: usize| {
            let handed = |(row, student): (usize, &Row)| {
                let graded = student.cells.get(problem)?.graded;
                Some((row, graded.handed.as_ref()?.path.clone(), graded.source_text()))
            };
            let handed: Vec<_> = self.rows.iter().enumerate().filter_map(handed).collect();
            let pairs = similarity::find(
                &handed.iter().map(|(_, path, text)| (path.as_path(), text.as_str())).collect::<Vec<_>>(),
            );
            pairs.into_iter().map(move |pair| Likeness {
                problem,
                pair: Pair { sources: pair.sources.map(|source| handed[source].0), ..pair },
            })
        };
        let mut all: Vec<_> = (0..self.problems.len()).into_par_iter().flat_map_iter(of_problem).collect();
        all.sort_by(|a, b| b.pair.similarity.total_cmp(&a.pair.similarity));
        all
    }
}
