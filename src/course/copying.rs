//! Finds the pairs of sources that are alike, in a class's folder or among stored marks.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::hand_ins::{Found, Wanted};
use super::identity::Namesakes;
use super::ledger::Class;
use super::sheet::{MarkSheet, Row};
use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::similarity::{self, Pair};
use crate::workspace::Workspace;

/// One problem's sources, and the pairs among them.
pub struct Compared {
    pub id: String,
    pub sources: Vec<StudentSource>,
    pub pairs: Vec<Pair>,
}

pub struct StudentSource {
    pub student: String,
    pub path: PathBuf,
    pub text: String,
}

/// Sources that are alike in one column of a mark sheet. The pair's indices are rows.
pub struct Likeness {
    pub column: usize,
    pub pair: Pair,
}

/// Compares the work in a class's folder or archive, for these problems or else the contest's.
pub fn in_class(
    workspace: &Workspace,
    class: &Path,
    problems: &[String],
    warnings: &mut Vec<Message>,
) -> Result<Vec<Compared>> {
    let entries = workspace.contest(problems)?;
    let mut found = Wanted::new(workspace, &entries, Vec::new()).read(class, None)?;
    warnings.append(&mut found.warnings);
    if found.students.is_empty() {
        return Err(fault!("no-work", class));
    }
    let (namesakes, mut compared) = (Namesakes::among(&found.students), Vec::new());
    let labels: Vec<_> =
        found.students.iter().map(|hand_in| namesakes.label(&Class::default(), hand_in)).collect();
    for (problem, entry) in entries.into_iter().enumerate() {
        let mut sources = Vec::new();
        for (hand_in, student) in found.students.iter().zip(&labels) {
            if let Found::Unreadable { fault, .. } = &hand_in.found[problem] {
                warnings.push(msg!("not-compared", problem = entry.id, student, fault));
            } else if let Some(file) = hand_in.found[problem].files().last() {
                sources.push(StudentSource {
                    student: student.clone(),
                    path: file.path.clone(),
                    text: file.text(),
                });
            }
        }
        let texts: Vec<_> =
            sources.iter().map(|source| (source.path.as_path(), source.text.as_str())).collect();
        compared.push(Compared { id: entry.id.clone(), pairs: similarity::find(&texts), sources });
    }
    Ok(compared)
}

/// Compares the submissions that count, over all problems. The most alike come first.
pub fn in_sheet(sheet: &MarkSheet) -> Vec<Likeness> {
    let of_column = |column: usize| {
        let source = |(row, own): (usize, &Row)| {
            let file = own.cells.get(column)?.file.as_ref()?;
            Some((row, file.path.clone(), file.text()))
        };
        let sources: Vec<_> = sheet.rows.iter().enumerate().filter_map(source).collect();
        let texts: Vec<_> = sources.iter().map(|(_, path, text)| (path.as_path(), text.as_str())).collect();
        let pairs = similarity::find(&texts);
        pairs.into_iter().map(move |pair| Likeness {
            column,
            pair: Pair { sources: pair.sources.map(|source| sources[source].0), ..pair },
        })
    };
    let mut all: Vec<_> = (0..sheet.columns.len()).into_par_iter().flat_map_iter(of_column).collect();
    all.sort_by(|a, b| a.pair.by_rank(&b.pair));
    all
}
