//! A class's table of marks.

use std::collections::BTreeMap;

use super::stress;
use super::style::{HEADING, cell, counted, heading, points, shortened, table, verdict};
use crate::base::verdict::Verdict;
use crate::grading::{ClassResults, Graded};

/// A long reason keeps so many characters at each end, as the advice comes last. `judge run` shows it whole.
const REASON_END: usize = 70;

pub fn marks(class: &ClassResults) -> String {
    let Some(first) = class.students.first() else { return String::new() };
    let problems = first.results.iter().map(|result| result.problem.as_str());
    let header = heading(["student"].into_iter().chain(problems).chain(["total"]));
    let column_width = |column: usize| {
        class.students.iter().map(|student| points(student.results[column].score).len()).max()
    };
    let widths: Vec<_> = (0..first.results.len()).map(|column| column_width(column).unwrap_or(0)).collect();
    let rows = class.students.iter().map(|student| {
        let mark = |(result, &width): (&Graded, &usize)| {
            format!("{:>width$} {}", points(result.score), verdict(result.verdict))
        };
        let marks = student.results.iter().zip(&widths).map(mark);
        [cell(&student.name)]
            .into_iter()
            .chain(marks)
            .chain([format!("{:>5}", points(student.total))])
            .collect()
    });
    let marks = table([header].into_iter().chain(rows));

    let reasons = table(class.students.iter().flat_map(|student| {
        let explained =
            |result: &&Graded| !matches!(result.verdict, Verdict::Ac | Verdict::Missing | Verdict::Error);
        let row = |result: &Graded| {
            vec![cell(&student.name), cell(&result.problem), verdict(result.verdict), reason(result)]
        };
        student.results.iter().filter(explained).map(row)
    }));
    let explanations = class.students.iter().flat_map(|student| {
        student.results.iter().filter_map(|result| {
            let title = format!("{HEADING}{}, {}{HEADING:#}", cell(&student.name), cell(&result.problem));
            Some(format!("{title}\n{}", stress::counterexample(result.counterexample.as_ref()?)))
        })
    });
    explanations.chain([reasons, marks]).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn reason(result: &Graded) -> String {
    let lines = || result.message.lines().map(str::trim);
    // A compiler's first line is often only context.
    let error = lines().find(|line| result.verdict == Verdict::Ce && line.to_lowercase().contains("error"));
    let line = error.or(lines().next()).unwrap_or_default();
    match line.char_indices().nth_back(REASON_END) {
        Some((tail, _)) if line.chars().count() > 2 * REASON_END + 4 => {
            shortened(line, REASON_END) + &cell(&line[tail..])
        }
        _ => cell(line),
    }
}

/// Each fault once, with whom it left without a mark.
pub fn faults(class: &ClassResults) -> Vec<String> {
    let mut affected: BTreeMap<&str, Vec<&str>> =
        class.errors.iter().map(|error| (error.as_str(), Vec::new())).collect();
    for student in &class.students {
        for result in student.results.iter().filter(|result| result.verdict == Verdict::Error) {
            affected.entry(&result.message).or_default().push(&student.name);
        }
    }
    let described = |(fault, students): (&str, Vec<&str>)| match students[..] {
        [] => fault.to_string(),
        [only] => format!("{fault}\n  not graded: {only}"),
        [first, ..] => format!(
            "{fault}\n  not graded: {}, the first from {first}",
            counted(students.len(), "submission")
        ),
    };
    affected.into_iter().map(described).collect()
}

pub fn appeal(appeal: &crate::record::Appeal) -> String {
    let (student, problem, graded) =
        (cell(&appeal.student), cell(&appeal.problem), points(appeal.graded_score));
    format!(
        "{student} has {} on {problem}; the graded mark is {graded}\n",
        points(appeal.score.or(appeal.graded_score))
    )
}
