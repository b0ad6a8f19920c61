//! The problems, the questions and the scoreboard. The teacher sees these pages too.

use std::borrow::Cow;

use askama::Template;

use super::frame::Frame;
use super::statements::Statement;
use super::submissions::{Listed, tone_of};
use crate::base::lang::Lang;
use crate::base::message::msg;
use crate::base::units::points;
use crate::course::room::scoreboard::Board;
use crate::course::room::submissions::Summary;
use crate::course::room::uploads::MOST_BYTES;
use crate::course::room::views::ProblemShown;
use crate::course::room::{Phase, posts};
use crate::report::pages::escape::render;
use crate::toolchain::Languages;
use crate::workspace::CountRule;

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    lang: Lang,
    frame: &'a Frame,
    problems: &'a [ProblemShown],
}

#[derive(Template)]
#[template(path = "problem.html")]
struct ProblemPage<'a> {
    lang: Lang,
    frame: &'a Frame,
    problem: &'a ProblemShown,
    statement: &'a Statement,
    listed: Vec<Listed<'a>>,
    /// Each language's name and endings.
    languages: Vec<(&'a str, String)>,
    too_large: String,
}

#[derive(Template)]
#[template(path = "questions.html")]
struct Questions<'a> {
    lang: Lang,
    frame: &'a Frame,
    questions: Vec<posts::Shown>,
}

#[derive(Template)]
#[template(path = "scoreboard.html")]
struct ScoreboardPage<'a> {
    lang: Lang,
    frame: &'a Frame,
    board: &'a Board,
}

pub fn home(frame: &Frame, problems: &[ProblemShown]) -> String {
    render(&Home { lang: frame.lang, frame, problems })
}

pub fn problem(
    frame: &Frame,
    problem: &ProblemShown,
    statement: &Statement,
    own: &[Summary],
    languages: &Languages,
) -> String {
    let lang = frame.lang;
    let mut languages: Vec<_> =
        languages.0.iter().filter(|language| !language.extensions.is_empty()).collect();
    // These three are what schools teach.
    languages.sort_by_key(|language| {
        ["pascal", "python", "cpp"].iter().position(|id| *id == language.id).map(std::cmp::Reverse).ok_or(())
    });
    let languages =
        languages.into_iter().map(|language| (&*language.name, language.extensions.join(" "))).collect();
    let too_large = msg!("room-too-large", most = MOST_BYTES).in_lang(lang);
    render(&ProblemPage {
        lang,
        frame,
        problem,
        statement,
        listed: Listed::all(own, lang),
        languages,
        too_large,
    })
}

pub fn questions(frame: &Frame, mut questions: Vec<posts::Shown>) -> String {
    questions.retain(|post| post.student.is_some());
    if frame.status.teacher {
        // The question that has waited longest comes first.
        questions.sort_by_key(|question| {
            if question.answer.is_some() { (1, -question.time) } else { (0, question.time) }
        });
    }
    render(&Questions { lang: frame.lang, frame, questions })
}

pub fn scoreboard(frame: &Frame, board: &Board) -> String {
    render(&ScoreboardPage { lang: frame.lang, frame, board })
}

fn count_rule(frame: &Frame) -> Cow<'static, str> {
    let lang = frame.lang;
    match frame.status.count {
        CountRule::Last => lang.word("room-counts-last"),
        CountRule::Best => lang.word("room-counts-best"),
        CountRule::BestGroups => lang.word("room-counts-best-groups"),
        CountRule::Icpc => lang.word("room-counts-icpc"),
    }
}
