//! An audit's findings, as text and as JSON.

use serde_json::{Value, json};

use super::stress::block;
use super::style::{HEADING, cell, fitted, heading, table, verdict};
use super::terminal::{lines, worded};
use crate::authoring::audit::{Dispute, Findings, SpecOrigin, Trusted};
use crate::base::excerpt::Excerpt;
use crate::base::message::{Message, msg};
use crate::base::units::points;
use crate::course::audit::{Audited, Doubted, Doubts};

pub fn json(audited: &Audited) -> Value {
    let problems: Vec<_> =
        with_doubts(audited).map(|(findings, doubts)| problem_json(findings, &doubts)).collect();
    json!({ "problems": problems, "errors": audited.faults })
}

fn with_doubts(audited: &Audited) -> impl Iterator<Item = (&Findings, Doubts<'_>)> {
    audited.problems.iter().filter_map(|findings| Some((findings, Doubts::new(&audited.sheet, findings)?)))
}

fn problem_json(findings: &Findings, doubts: &Doubts) -> Value {
    let failures = findings.tests.iter().flat_map(|test| test.failures.iter().map(move |same| (test, same)));
    let mut students = Vec::new();
    for (group, (test, same)) in (1..).zip(failures) {
        students.extend(doubts.authors(&same.sources).into_iter().map(|Doubted { row, cell, new_score }| {
            json!({
                "student": row.id, "verdict": same.verdict, "input": text_of(&test.input), "expected": text_of(&test.answer),
                "output": same.output.as_ref().map(text_of).unwrap_or_default(), "message": same.message,
                "source": cell.evaluation.source, "test": test.name, "group": group,
                "score": cell.score, "new_score": new_score,
            })
        }));
    }
    let dispute = |Dispute { reason, doubts_reference, input, answers }: &Dispute| {
        let answers =
            answers.each_ref().map(|(whose, output)| json!({ "of": whose, "output": text_of(output) }));
        json!({ "reason": reason, "doubts_reference": doubts_reference, "input": text_of(input), "answers": answers })
    };
    json!({
        "id": findings.problem, "spec": findings.spec, "inferred_spec": findings.inferred_spec, "trusted": findings.trusted,
        "seed": findings.seed, "programs": findings.programs, "cases": findings.cases, "doubts": students,
        "tests": findings.tests.iter().map(|test| &test.name).collect::<Vec<_>>(), "saved": findings.is_saved,
        "new_max_score": findings.max_score,
        "disputes": findings.disputes.iter().map(dispute).collect::<Vec<_>>(), "notes": findings.notes,
    })
}

pub fn text(audited: &Audited) -> String {
    with_doubts(audited)
        .map(|(findings, doubts)| problem_text(findings, &doubts))
        .collect::<Vec<_>>()
        .join("\n")
}

/// What was tried, and what was trusted. It is empty for a problem that was not audited.
pub fn method(findings: &Findings) -> Vec<Message> {
    let Findings { programs, cases, seed, trusted: Some(trusted), .. } = findings else { return Vec::new() };
    let answers = match trusted {
        Trusted::Reference => msg!("audit-by-reference"),
        Trusted::Vote => msg!("audit-by-vote"),
    };
    let inputs = match findings.spec {
        Some(SpecOrigin::Given) => msg!("audit-given-spec"),
        Some(SpecOrigin::Inferred) => msg!("audit-inferred-spec", problem = findings.problem),
        None => msg!("audit-generators"),
    };
    vec![msg!("audit-tried", programs, cases, seed), inputs, answers]
}

/// What the teacher can do about the new tests, or that none is needed.
pub fn conclusion(findings: &Findings, students: usize) -> Option<Message> {
    let count = findings.tests.len();
    match students {
        _ if findings.cases == 0 => None,
        0 => Some(msg!("audit-no-doubts")),
        _ if findings.is_saved => Some(msg!("audit-saved", count, students)),
        _ if findings.shares.is_empty() => Some(msg!("audit-caught", count, students)),
        _ => Some(msg!("audit-proposed", count, students)),
    }
}

/// The mark that a student would get, as in `10/11`.
pub fn new_mark(findings: &Findings, doubted: &Doubted) -> String {
    doubted
        .new_score
        .map(|score| format!("{}/{}", points(score), points(findings.max_score)))
        .unwrap_or_default()
}

fn problem_text(findings: &Findings, doubts: &Doubts) -> String {
    let sentences = |messages: &[Message]| fitted(&lines(messages), std::io::stdout());
    let mut text =
        format!("{HEADING}{}{HEADING:#}\n{}", cell(&findings.problem), sentences(&method(findings)));
    let mut marks = Vec::new();
    for test in &findings.tests {
        text += &format!("\n{HEADING}{}{HEADING:#}\n", worded(msg!("audit-new-test", name = test.name)));
        text += &block(msg!("heading-input"), &text_of(&test.input));
        text += &block(msg!("heading-expected"), &text_of(&test.answer));
        for same in &test.failures {
            let authors = doubts.authors(&same.sources);
            let names = Message::join(", ", authors.iter().map(|own| cell(&own.row.id)));
            if let Some(output) = &same.output {
                text += &block(msg!("audit-output-of", names), &text_of(output));
            }
            let whose = if same.output.is_some() { same.message.clone() } else { same.message.about(names) };
            text += &fitted(&format!("{}: {}\n", verdict(same.verdict), worded(whose)), std::io::stdout());
            let row =
                |own: &Doubted| vec![cell(&own.row.id), points(own.cell.score), new_mark(findings, own)];
            marks.extend(authors.iter().map(row));
        }
    }
    for Dispute { reason, input, answers, .. } in &findings.disputes {
        text += &format!("\n{}", sentences(std::slice::from_ref(reason)));
        text += &block(msg!("heading-input"), &text_of(input));
        text.extend(answers.iter().map(|(whose, answer)| block(whose.clone(), &text_of(answer))));
    }
    let ending: Vec<_> = findings.notes.iter().cloned().chain(conclusion(findings, marks.len())).collect();
    if !findings.shares.is_empty() {
        let titles = [msg!("heading-student"), msg!("audit-mark-now"), msg!("audit-mark-after")];
        text += &format!("\n{}", table([heading(titles.map(worded))].into_iter().chain(marks)));
    }
    let has_details = !findings.tests.is_empty() || !findings.disputes.is_empty();
    text + if has_details { "\n" } else { "" } + &sentences(&ending)
}

fn text_of(file: &Excerpt) -> String {
    String::from_utf8_lossy(&file.start).into_owned()
}
