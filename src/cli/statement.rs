//! `judge statement`

use std::path::PathBuf;

use serde_json::json;

use super::{Context, Status};
use crate::authoring::Purpose;
use crate::base::blob::Blob;
use crate::base::fault::{Result, english_fault};
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::paths::shown;
use crate::report::{self, folder::Folder};
use crate::workspace::Entry;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problems [default: the contest in judge.toml, or all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Only this language [default: each that has a statement]
    #[arg(long)]
    lang: Option<Lang>,
    /// Where to write the pages
    #[arg(long, value_name = "DIR", default_value = "statements")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let langs = arguments.lang.map_or(vec![Lang::En, Lang::Vi], |lang| vec![lang]);
    let entries = context.workspace.contest(&arguments.ids)?;
    files::create_dir_all(&arguments.out)?;
    let (folder, mut pages) = (Folder::open(&arguments.out, ".statements.json"), Vec::new());
    let mut write = |entry: &Entry| {
        let (exam, before) = (context.prepare(entry, Purpose::Use)?.exam, pages.len());
        for &lang in &langs {
            if let Some(page) = report::statement::page(&exam, lang)? {
                pages.push(shown(
                    &folder.write(&format!("{}.{}.html", entry.id, lang.code()), &Blob::new(page))?,
                ));
            }
        }
        if pages.len() > before {
            Ok(())
        } else {
            Err(english_fault!("{} has no statement.{}.md; write one", shown(&entry.folder), langs[0].code()))
        }
    };
    let errors: Vec<_> = entries.into_iter().filter_map(|entry| write(entry).err()).collect();
    let warnings = folder.close(false)?;
    context.show(&json!({ "pages": pages, "errors": errors }), || report::lines(&pages))?;
    warnings.iter().for_each(report::warning);
    errors.iter().for_each(report::error);
    Ok(Status::of(!errors.is_empty(), false))
}
