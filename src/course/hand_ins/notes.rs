//! Names the files that are not graded, beside the marks that they bear on.

use std::path::Path;

use super::files::{Item, What};
use super::found::Found;
use super::litter::is_by_product;
use super::names::stem;
use super::wanted::Wanted;
use crate::base::message::{Message, ToMessage, msg};

/// How many files one note names. The warnings name all.
const MOST_NAMED: usize = 8;

/// What there is to say of one student's files.
pub struct Notes {
    /// For each problem that is graded.
    by_problem: Vec<Vec<Message>>,
    pub warnings: Vec<Message>,
}

impl Notes {
    pub fn new(problems: usize) -> Self {
        Self { by_problem: vec![Vec::new(); problems], warnings: Vec::new() }
    }

    pub fn add(&mut self, problems: &[usize], note: Message) {
        for &problem in problems {
            self.by_problem[problem].push(note.clone());
        }
        self.warnings.push(note);
    }

    /// One message for each problem, which may be empty.
    pub fn joined(&self) -> Vec<Message> {
        let join = |notes: &Vec<Message>| {
            let more =
                (notes.len() > MOST_NAMED).then(|| msg!("more-files", count = notes.len() - MOST_NAMED));
            Message::join("; ", notes.iter().take(MOST_NAMED).chain(&more))
        };
        self.by_problem.iter().map(join).collect()
    }
}

impl Wanted<'_> {
    /// What may be work is always named. Any other file is named where it may explain a missing source.
    pub(super) fn note_unused(&self, item: &Item, found: &[Found], notes: &mut Notes) {
        let name = item.own_name();
        let lacking: Vec<_> = (0..self.graded).filter(|&problem| found[problem].files().is_empty()).collect();
        let mut about = self.problem_called(name.split('.').next().unwrap_or_default());
        let (note, may_be_work) = match &item.what {
            What::Folder => return,
            What::Refused(why) => (why.clone(), true),
            // Where work is lacking, the fault stands in place of the mark.
            What::Unreadable { .. } if !lacking.is_empty() => return,
            What::Unreadable { fault, .. } => (fault.to_message(), true),
            What::Other(path) if is_by_product(path) || self.is_out_of_the_way(&item.parts) => return,
            What::Other(path) => (msg!("unknown-language", path), self.is_work_in_another_form(path)),
            What::Source(file, _) if self.is_out_of_the_way(&item.parts) => {
                (msg!("source-out-of-the-way", path = file.path), false)
            }
            What::Source(file, _) => {
                about = self.likely_problem(stem(&name)).filter(|likely| lacking.contains(likely));
                let meant = if lacking.is_empty() { (0..self.graded).collect() } else { lacking.clone() };
                (self.misnamed(&file.path, &about.map_or(meant, |problem| vec![problem])), true)
            }
        };
        let problems = match about {
            Some(problem) if lacking.contains(&problem) || may_be_work && problem < self.graded => {
                vec![problem]
            }
            Some(_) => Vec::new(),
            None if lacking.is_empty() && may_be_work => (0..self.graded).take(1).collect(),
            None => lacking,
        };
        if may_be_work || !problems.is_empty() {
            notes.add(&problems, note);
        }
    }

    fn misnamed(&self, path: &Path, meant: &[usize]) -> Message {
        let problems = any_of(meant.iter().map(|&problem| Message::text(format!("`{}`", self.ids[problem]))));
        msg!("misnamed-source", path, problems)
    }
}

pub fn any_of(choices: impl Iterator<Item = Message>) -> Option<Message> {
    choices.reduce(|first, second| msg!("one-or-other", first, second))
}
