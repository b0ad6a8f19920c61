//! The students who made each kind of mistake, so that the teacher sees what to teach again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::student::teachers_path;
use crate::base::lang::Lang;
use crate::course::MarkSheet;
use crate::report::style::cell;

pub struct Mistake {
    pub words: String,
    pub students: Vec<Maker>,
}

pub struct Maker {
    pub who: String,
    pub page: String,
    /// The problems in which they made it.
    pub problems: String,
}

/// The commonest first.
pub fn mistakes(sheet: &MarkSheet, lang: Lang) -> Vec<Mistake> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for row in &sheet.rows {
        let mut own = BTreeMap::<_, Vec<_>>::new();
        for (column, marked) in sheet.columns.iter().zip(&row.cells) {
            if let Some(found) = &marked.evaluation.diagnosis {
                own.entry(found.kind).or_default().push(column.heading.as_str());
            }
        }
        for (kind, problems) in own {
            let who = cell(row.name().unwrap_or(&row.id));
            by_kind.entry(kind).or_default().push(Maker {
                who,
                page: teachers_path(row),
                problems: cell(&problems.join(", ")),
            });
        }
    }
    let mut all: Vec<_> = by_kind
        .into_iter()
        .map(|(kind, students)| Mistake { words: kind.in_words().in_lang(lang), students })
        .collect();
    all.sort_by_key(|mistake| Reverse(mistake.students.len()));
    all
}
