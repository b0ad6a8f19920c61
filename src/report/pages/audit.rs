//! An audit's findings, as the class report shows them. No student's page has them.

use super::file::{Figure, FileText};
use super::student::teachers_path;
use super::verdicts::Look;
use crate::authoring::audit::{Dispute, Findings, NewTest};
use crate::base::excerpt::Excerpt;
use crate::base::lang::Lang;
use crate::base::message::{Message, msg};
use crate::base::units::points;
use crate::course::MarkSheet;
use crate::course::audit::{Doubted, Doubts};
use crate::grading::worded_reason;
use crate::report::audit::{conclusion, method, new_mark};
use crate::report::style::cell;

pub struct AuditSection {
    pub title: String,
    pub sentences: Vec<String>,
    pub conclusion: Option<String>,
    pub tests: Vec<ShownTest>,
    /// Each with its reason.
    pub disputes: Vec<(String, Vec<Figure>)>,
    pub students: usize,
}

pub struct ShownTest {
    pub heading: String,
    pub figures: [Figure; 2],
    pub failures: Vec<ShownFailure>,
}

pub struct ShownFailure {
    pub look: &'static Look,
    pub message: String,
    pub output: Figure,
    pub students: Vec<ShownStudent>,
}

pub struct ShownStudent {
    pub who: String,
    pub page: String,
    pub mark: String,
    pub new_mark: String,
}

impl AuditSection {
    /// `None` if the sheet no longer has the problem.
    pub fn new(sheet: &MarkSheet, findings: &Findings, lang: Lang) -> Option<Self> {
        let column = sheet.columns.iter().rfind(|column| column.key.problem == findings.problem)?;
        let (sentences, conclusion_text, tests, disputes) = Default::default();
        let title = sheet.title_of(column, lang);
        let mut section =
            Self { title, sentences, conclusion: conclusion_text, tests, disputes, students: 0 };
        let Some(doubts) = Doubts::new(sheet, findings) else {
            section.sentences.push(msg!("audit-out-of-date").in_lang(lang));
            return Some(section);
        };
        let worded = |message: &Message| message.in_lang(lang);
        section.sentences = method(findings).iter().chain(&findings.notes).map(worded).collect();
        section.tests =
            findings.tests.iter().map(|test| ShownTest::new(findings, test, &doubts, lang)).collect();
        section.tests.retain(|test| !test.failures.is_empty());
        section.students =
            section.tests.iter().flat_map(|test| &test.failures).map(|own| own.students.len()).sum();
        let mut sources =
            findings.tests.iter().flat_map(|test| &test.failures).flat_map(|same| &same.sources);
        let has_changed = sources.any(|source| doubts.authors(&[*source]).is_empty());
        let ending = if has_changed {
            Some(msg!("audit-work-changed"))
        } else {
            conclusion(findings, section.students)
        };
        section.conclusion = ending.as_ref().map(worded);
        for Dispute { reason, input, answers, .. } in &findings.disputes {
            let answers = answers.iter().map(|(whose, answer)| figure(worded(whose), answer, lang));
            let figures = [figure(lang.word("page-input"), input, lang)].into_iter().chain(answers);
            section.disputes.push((worded(reason), figures.collect()));
        }
        Some(section)
    }
}

impl ShownTest {
    fn new(findings: &Findings, test: &NewTest, doubts: &Doubts, lang: Lang) -> Self {
        let student = |own: &Doubted| ShownStudent {
            who: cell(&own.row.name().map_or(own.row.id.clone(), |name| format!("{} {name}", own.row.id))),
            page: teachers_path(own.row),
            mark: points(own.cell.score),
            new_mark: new_mark(findings, own),
        };
        let failures = test.failures.iter().map(|same| {
            let output = FileText::of_output(same.output.as_ref(), same.verdict, lang);
            ShownFailure {
                look: Look::of(lang, same.verdict),
                message: worded_reason(&same.message, lang),
                output: Figure::new(lang.word("page-programs-output"), output, lang),
                students: doubts.authors(&same.sources).iter().map(student).collect(),
            }
        });
        Self {
            heading: msg!("audit-new-test", name = test.name).in_lang(lang),
            figures: [
                figure(lang.word("page-input"), &test.input, lang),
                figure(lang.word("page-expected"), &test.answer, lang),
            ],
            failures: failures.filter(|failure| !failure.students.is_empty()).collect(),
        }
    }
}

fn figure(heading: impl Into<String>, file: &Excerpt, lang: Lang) -> Figure {
    Figure::new(heading, FileText::of(file, lang), lang)
}
