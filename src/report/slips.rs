//! The slips of paper from which students sign in.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use askama::Template;

use super::pages::escape::render;
use crate::base::fault::Result;
use crate::base::files;
use crate::base::lang::Lang;
use crate::base::paths::{name_of, sorted_children};
use crate::course::room::accounts::Issued;

#[derive(Template)]
#[template(path = "slips.html")]
struct Slips<'a> {
    lang: Lang,
    accounts: Vec<&'a Issued>,
}

/// Writes a page of the new passwords, if there are any. Earlier pages stay, as the only record of theirs.
pub fn write(folder: &Path, accounts: &[Issued], lang: Lang) -> Result<Option<PathBuf>> {
    let accounts: Vec<_> = accounts.iter().filter(|account| account.password.is_some()).collect();
    if accounts.is_empty() {
        return Ok(None);
    }
    let names =
        ["slips.html".to_owned()].into_iter().chain((2..).map(|number| format!("slips-{number}.html")));
    let path = names
        .map(|name| folder.join(name))
        .find(|path| path.symlink_metadata().is_err())
        .expect("the names never end");
    let written =
        File::options().write(true).create_new(true).mode(0o600).open(&path).and_then(|mut file| {
            file.write_all(render(&Slips { lang, accounts }).as_bytes())?;
            file.sync_all()
        });
    written.map_err(|cause| files::unwritable(&path, cause))?;
    Ok(Some(path))
}

/// The pages of slips that a marks folder holds.
pub fn written(folder: &Path) -> Vec<PathBuf> {
    let is_slips = |name: &str| {
        let number = name.strip_prefix("slips-").and_then(|rest| rest.strip_suffix(".html"));
        name == "slips.html" || number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    sorted_children(folder).into_iter().filter(|path| is_slips(&name_of(path))).collect()
}
