//! A problem's statement as a page for students, with its limits and sample tests.

mod markdown;

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};

use askama::Template;

use super::pages::escape::render;
use super::pages::file::{COPY_POLICY, Figure, FileText};
use super::written_files::WrittenFiles;
use crate::authoring::Preparation;
use crate::base::blob::Blob;
use crate::base::excerpt::Excerpt;
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::locks::lock_folder;
use crate::base::message::{Message, msg};
use crate::base::text;
use crate::base::units::{Bytes, points};

#[derive(Template)]
#[template(path = "../statement/page.html")]
struct Page<'a> {
    lang: Lang,
    title: &'a str,
    content: String,
    policy: &'static str,
}

#[derive(Template)]
#[template(path = "../statement/content.html")]
struct Content<'a> {
    lang: Lang,
    title: &'a str,
    heading: Option<String>,
    facts: [(Cow<'static, str>, String); 5],
    body: String,
    samples: Vec<[Figure; 2]>,
}

/// A folder that statements are written to.
pub struct Statements {
    written: WrittenFiles,
    _lock: File,
}

impl Statements {
    pub fn open(folder: &Path) -> Result<Self> {
        files::create_dir_all(folder)?;
        let lock = lock_folder(folder)?;
        Ok(Self { written: WrittenFiles::open(folder, "statements")?, _lock: lock })
    }

    /// Writes the page in this language, or else in each that the problem has a statement in.
    pub fn write(&self, preparation: &Preparation, only: Option<Lang>) -> Result<Vec<PathBuf>> {
        let (problem, mut pages) = (&preparation.problem, Vec::new());
        for lang in Lang::ALL.into_iter().filter(|&lang| only.is_none_or(|only| only == lang)) {
            if let Some(page) = page(preparation, lang)? {
                pages.push(self.written.write_text(
                    &format!("{}.{}.html", problem.id, lang.code()),
                    None,
                    || page,
                )?);
            }
        }
        if pages.is_empty() {
            return Err(fault!(
                "no-statement",
                folder = problem.folder,
                code = only.unwrap_or_default().code()
            ));
        }
        Ok(pages)
    }

    /// Returns a warning for each edited page that was kept.
    pub fn close(self) -> Vec<Message> {
        self.written.close()
    }
}

/// `None` if the problem has no statement in that language.
fn page(preparation: &Preparation, lang: Lang) -> Result<Option<String>> {
    let problem = &preparation.problem;
    let path = problem.folder.join(format!("statement.{}.md", lang.code()));
    if !path.exists() {
        return Ok(None);
    }
    let content = content(preparation, Some(&path), problem.max_score(), lang)?;
    Ok(Some(render(&Page { lang, title: problem.title.get(lang), content, policy: COPY_POLICY })))
}

/// The title, the limits, the Markdown at `path` and the samples, as a part of a page.
pub(super) fn content(
    Preparation { problem, prepared, .. }: &Preparation,
    path: Option<&Path>,
    worth: f64,
    lang: Lang,
) -> Result<String> {
    let io = &prepared.task.io;
    let (heading, body) = match path {
        Some(path) => {
            markdown::to_html(path, &text::read_string(path, Bytes::mib(1), msg!("kind-statement"))?)?
        }
        None => Default::default(),
    };
    let place = |file: &Option<String>, stream: Cow<str>| match file {
        None => stream.into(),
        Some(file) if io.either => format!("{file} {} {stream}", lang.word("statement-or")),
        Some(file) => file.clone(),
    };
    let facts = [
        (lang.word("statement-time-limit"), problem.time.to_string()),
        (lang.word("statement-memory-limit"), problem.memory.to_string()),
        (lang.word("page-input"), place(&io.input, lang.word("statement-standard-input"))),
        (lang.word("statement-output"), place(&io.output, lang.word("statement-standard-output"))),
        (lang.word("page-points"), points(worth)),
    ];
    let shown = |heading: &str, file: &Blob| -> Result<Figure> {
        Ok(Figure::new(heading, FileText::of(&Excerpt::of_blob(file, Excerpt::SAMPLE)?, lang), lang))
    };
    let samples = prepared.tests.iter().filter(|test| test.sample);
    let samples = samples
        .map(|test| Ok([shown(&facts[2].0, &test.input)?, shown(&facts[3].0, &test.answer)?]))
        .collect::<Result<_>>()?;
    Ok(render(&Content { lang, title: problem.title.get(lang), heading, facts, body, samples }))
}
