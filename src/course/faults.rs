//! The faults of a run, and whom they left without a new mark.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::contest::Contest;
use super::hand_ins::{Found, HandIns};
use super::intake::ToGrade;
use super::ledger::Class;
use crate::base::message::{Message, ToMessage, msg};
use crate::base::verdict::Verdict;
use crate::grading::Evaluation;

/// Why problems could not be prepared.
pub fn of_problems(contest: &Contest) -> Vec<Message> {
    contest
        .preparations
        .iter()
        .filter_map(|preparation| Some(preparation.as_ref().err()?.to_message()))
        .collect()
}

/// Each fault, with the student whom it left without a new mark.
pub fn of_results(class: &Class, results: &[(ToGrade, Arc<Evaluation>)]) -> Vec<(Message, String)> {
    let failed = results.iter().filter(|(_, evaluation)| evaluation.verdict == Verdict::Error);
    let label = |student| Some(class.students.get(student)?.label.clone());
    failed.filter_map(|(one, evaluation)| Some((evaluation.message.clone(), label(&one.student)?))).collect()
}

pub fn of_unreadable(found: &HandIns, selected: &[bool]) -> Vec<(Message, String)> {
    let mut faults = Vec::new();
    for (hand_in, _) in found.students.iter().zip(selected).filter(|(_, is_selected)| **is_selected) {
        for found in &hand_in.found {
            if let Found::Unreadable { fault, .. } = found {
                faults.push((fault.to_message(), hand_in.identity.name.clone()));
            }
        }
    }
    faults
}

/// Each fault once, with the students whom it struck.
pub fn summarise(errors: Vec<Message>, faults: Vec<(Message, String)>) -> Vec<Message> {
    let mut struck: BTreeMap<_, Vec<String>> = errors.into_iter().map(|error| (error, Vec::new())).collect();
    for (fault, student) in faults {
        struck.entry(fault).or_default().push(student);
    }
    let worded = |(fault, students): (Message, Vec<String>)| match students.first() {
        Some(first) => Message::join("\n  ", [fault, msg!("not-graded-for", count = students.len(), first)]),
        None => fault,
    };
    struck.into_iter().map(worded).collect()
}
