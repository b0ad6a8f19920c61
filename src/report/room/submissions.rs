//! Lists of submissions, and the page of one.

use askama::Template;

use super::frame::Frame;
use crate::base::lang::Lang;
use crate::base::units::points;
use crate::base::verdict::Verdict;
use crate::course::room::submissions::{Detail, Filter, PAGE, State, Summary};
use crate::course::room::views::ProblemShown;
use crate::report::pages::escape::render;
use crate::report::pages::submission::Submission;
use crate::report::pages::{self, Look};

/// A row of a list.
pub struct Listed<'a> {
    pub own: &'a Summary,
    /// Its state or its verdict.
    pub words: String,
    pub tone: &'static str,
    pub score: String,
    pub tests: Vec<(&'a str, &'static Look)>,
}

#[derive(Template)]
#[template(path = "submissions.html")]
struct ListPage<'a> {
    lang: Lang,
    frame: &'a Frame,
    listed: Vec<Listed<'a>>,
    student: Option<&'a str>,
    /// How many the next page passes over, if there may be one.
    older: Option<usize>,
}

#[derive(Template)]
#[template(path = "upload.html")]
struct SubmissionPage<'a> {
    lang: Lang,
    frame: &'a Frame,
    for_teacher: bool,
    row: Listed<'a>,
    work: Submission,
}

/// A class of `marks.css`.
pub fn tone_of(score: &f64, most: &f64) -> &'static str {
    match *score {
        score if score >= *most => "good",
        score if score > 0.0 => "part",
        _ => "bad",
    }
}

impl<'a> Listed<'a> {
    pub fn all(summaries: &'a [Summary], lang: Lang) -> Vec<Self> {
        summaries.iter().map(|own| Self::new(own, lang)).collect()
    }

    fn new(own: &'a Summary, lang: Lang) -> Self {
        let (words, tone) = match (own.state, own.verdict) {
            (_, Some(verdict)) => {
                (Look::of(lang, verdict).words.as_str().into(), Look::of(lang, verdict).tone)
            }
            _ if own.delayed => (lang.word("room-delayed"), "fault"),
            (State::Queued, _) => (lang.word("room-queued"), "none"),
            (State::Running, _) => (lang.word("room-running"), "none"),
            (State::Done, _) if own.tests.is_empty() => (lang.word("room-compiles"), "over"),
            (State::Done, _) => (lang.word("room-passes-samples"), "over"),
        };
        let score = own
            .score
            .map(|score| format!("{} / {}", points(score), points(own.max_score)))
            .unwrap_or_default();
        let tests = own.tests.iter().map(|test| (&*test.name, Look::of(lang, test.verdict))).collect();
        Self { own, words: words.into(), tone, score, tests }
    }
}

pub fn submissions(frame: &Frame, summaries: &[Summary], filter: &Filter) -> String {
    let older = (frame.status.teacher && summaries.len() == PAGE).then(|| filter.skip.saturating_add(PAGE));
    let student = filter.student.as_deref().filter(|_| frame.status.teacher);
    render(&ListPage { lang: frame.lang, frame, listed: Listed::all(summaries, frame.lang), student, older })
}

pub fn submission(frame: &Frame, Detail { summary, column, cell, is_sample }: &Detail) -> String {
    let (lang, for_teacher, row) = (frame.lang, frame.status.teacher, Listed::new(summary, frame.lang));
    let title = column.problem.title.in_lang(lang);
    let mut work = if for_teacher {
        Submission::for_teacher(title, column, cell, lang)
    } else {
        Submission::of_view(title, column, cell, (&cell.evaluation, is_sample), lang)
    };
    if summary.verdict.is_none() {
        let meaning = if summary.state == State::Done {
            lang.word("room-marks-come-later")
        } else {
            lang.word("room-is-stored")
        };
        work.headline = (row.words.clone().into(), meaning);
        if !(for_teacher && summary.delayed) {
            work.message.clear();
        }
    }
    if summary.score.is_none() && summary.verdict != Some(Verdict::Ce) {
        work.mark.text.clear();
        work.tests.iter_mut().for_each(|test| test.score.clear());
    }
    render(&SubmissionPage { lang, frame, for_teacher, row, work })
}

/// For the teacher's page of a submission, on which the problem is the first.
pub fn tests_script(problem: &ProblemShown, lang: Lang) -> String {
    problem.version.as_ref().map(|version| pages::tests_script(1, version, lang)).unwrap_or_default()
}
