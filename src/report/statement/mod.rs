//! Statements as pages for students, one for each problem or all as one paper.

mod markdown;
mod paper;
mod parts;

use std::fs::File;
use std::path::{Path, PathBuf};

use askama::Template;

pub(super) use self::parts::content;
use self::parts::words_for;
use super::pages::escape::render;
use super::pages::file::COPY_POLICY;
use super::written_files::WrittenFiles;
use crate::authoring::Preparation;
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::locks::lock_folder;
use crate::base::message::Message;

#[derive(Template)]
#[template(path = "../statement/page.html")]
struct Page<'a> {
    code: &'a str,
    title: &'a str,
    content: String,
    policy: &'static str,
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

    /// Writes the page in the language with this code, or else in each that the problem has a statement in.
    pub fn write(&self, preparation: &Preparation, only: Option<&str>) -> Result<Vec<PathBuf>> {
        let (problem, mut pages) = (&preparation.problem, Vec::new());
        for (code, path) in
            problem.statements().into_iter().filter(|(code, _)| only.is_none_or(|only| only == code))
        {
            let lang = words_for(&code);
            let content = content(preparation, Some(&path), problem.max_score(), lang)?;
            let page = || {
                render(&Page { code: &code, title: problem.title.get(lang), content, policy: COPY_POLICY })
            };
            pages.push(self.written.write_text(&format!("{}.{code}.html", problem.id), None, page)?);
        }
        if pages.is_empty() {
            return Err(fault!("no-statement", folder = problem.folder, code = only.unwrap_or("en")));
        }
        Ok(pages)
    }

    /// Writes one page with all of the problems, each with what it is worth. Returns it with any warnings.
    pub fn write_paper(
        &self,
        problems: &[(Preparation, f64)],
        code: &str,
        title: Option<&str>,
    ) -> Result<(PathBuf, Vec<Message>)> {
        let (page, warnings) = paper::page(problems, code, title)?;
        Ok((self.written.write_text(&format!("paper.{code}.html"), None, || page)?, warnings))
    }

    /// Returns a warning for each edited page that was kept.
    pub fn close(self) -> Vec<Message> {
        self.written.close()
    }
}
