//! What every page shows of a problem: its title, limits, statement, subtasks and samples.

use std::borrow::Cow;
use std::path::Path;

use askama::Template;

use super::markdown;
use crate::authoring::Preparation;
use crate::base::blob::Blob;
use crate::base::excerpt::Excerpt;
use crate::base::fault::Result;
use crate::base::lang::Lang;
use crate::base::message::{Message, msg};
use crate::base::text;
use crate::base::units::{Bytes, points};
use crate::problem::{Group, Problem, Scoring};
use crate::report::pages::escape::render;
use crate::report::pages::file::{Figure, FileText};

#[derive(Template)]
#[template(path = "../statement/content.html")]
struct Content<'a> {
    lang: Lang,
    title: &'a str,
    heading: Option<String>,
    facts: [(Cow<'static, str>, String); 5],
    body: String,
    /// The name, the points and the conditions of each.
    subtasks: Vec<[String; 3]>,
    samples: Vec<[Figure; 2]>,
}

/// The language of the headings around a statement. We have words only in two.
pub fn words_for(code: &str) -> Lang {
    Lang::ALL.into_iter().find(|lang| lang.code() == code).unwrap_or_default()
}

/// The title, the limits, the Markdown at `path` and the samples, as a part of a page.
pub fn content(
    preparation @ Preparation { problem, prepared, .. }: &Preparation,
    path: Option<&Path>,
    worth: f64,
    lang: Lang,
) -> Result<String> {
    let (heading, body) = match path {
        Some(path) => {
            markdown::to_html(path, &text::read_string(path, Bytes::mib(1), msg!("kind-statement"))?)?
        }
        None => Default::default(),
    };
    let (facts, subtasks) = (facts(preparation, worth, lang), subtasks(problem, worth, &body, lang));
    let shown = |heading: &str, file: &Blob| -> Result<Figure> {
        Ok(Figure::new(heading, FileText::of(&Excerpt::of_blob(file, Excerpt::SAMPLE)?, lang), lang))
    };
    let samples = prepared.tests.iter().filter(|test| test.sample);
    let samples = samples
        .map(|test| Ok([shown(&facts[2].0, &test.input)?, shown(&facts[3].0, &test.answer)?]))
        .collect::<Result<_>>()?;
    Ok(render(&Content { lang, title: problem.title.get(lang), heading, facts, body, subtasks, samples }))
}

/// The limits, the files and the points, each under its heading.
pub fn facts(
    Preparation { problem, prepared, .. }: &Preparation,
    worth: f64,
    lang: Lang,
) -> [(Cow<'static, str>, String); 5] {
    let io = &prepared.task.io;
    let place = |file: &Option<String>, stream: Cow<str>| match file {
        None => stream.into(),
        Some(file) if io.either => format!("{file} {} {stream}", lang.word("statement-or")),
        Some(file) => file.clone(),
    };
    [
        (lang.word("statement-time-limit"), problem.time.to_string()),
        (lang.word("statement-memory-limit"), problem.memory.to_string()),
        (lang.word("page-input"), place(&io.input, lang.word("statement-standard-input"))),
        (lang.word("statement-output"), place(&io.output, lang.word("statement-standard-output"))),
        (lang.word("page-points"), points(worth)),
    ]
}

/// The rows of the table of subtasks, unless the statement's `body` has a table that names them all.
fn subtasks(problem: &Problem, worth: f64, body: &str, lang: Lang) -> Vec<[String; 3]> {
    let scored = || {
        problem
            .groups
            .iter()
            .filter(|group| group.points > 0.0)
            .filter_map(|group| Some((group.name.as_ref()?, group)))
    };
    if scored().all(|(name, _)| body.contains(&format!("<td>{name}</td>"))) {
        return Vec::new();
    }
    let row = |(name, group): (&String, &Group)| {
        let limits = group
            .spec
            .iter()
            .flat_map(|spec| spec.constraints())
            .map(|rules| Message::text(rules.replace("<=", "≤").replace(">=", "≥")));
        let rule = if group.rule == Scoring::Sum {
            msg!("statement-by-test")
        } else {
            msg!("statement-whole-group")
        };
        let needed = Message::join(", ", group.depends.iter().map(|&earlier| &problem.groups[earlier].name));
        let needed = (!needed.is_empty()).then(|| msg!("statement-needs", groups = needed));
        let conditions = Message::join("; ", limits.chain([rule]).chain(needed)).in_lang(lang);
        [name.clone(), points(group.points * worth / problem.max_score()), conditions]
    };
    scored().map(row).collect()
}
