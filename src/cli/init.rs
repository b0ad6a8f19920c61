//! `judge init`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Common, Status};
use crate::base::fault::{Result, english_fault};
use crate::base::files;
use crate::base::paths::shown;

const BUNDLE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write it
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, common: &Common) -> Result<Status> {
    write_new(folder, BUNDLE.iter().copied())?;
    let folder = shown(folder);
    let text = || {
        let enter = if folder == "." { "" } else { "go there and " };
        format!(
            "wrote the bundled problems and an example class to {folder}\n{enter}try: judge grade testdata/class\n"
        )
    };
    common.show(&json!({ "folder": folder, "files": BUNDLE.len() }), text)?;
    Ok(Status::Fine)
}

/// Writes files below `folder`, unless that would replace any with other contents.
pub fn write_new<'a>(folder: &Path, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<()> {
    let mut missing = Vec::new();
    for (name, contents) in files {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            missing.push((path, contents));
        } else if files::read(&path)? != contents {
            return Err(english_fault!(
                "{} exists and differs, so nothing was written; name an empty folder",
                shown(&path)
            ));
        }
    }
    for (path, contents) in missing {
        files::create_dir_all(path.parent().unwrap_or(folder))?;
        files::write(path, contents)?;
    }
    Ok(())
}
