//! Changes keys of a TOML file, and keeps its comments and its layout.

use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::fault::Result;
use super::files;
use super::locks::replace_file;
use super::message::msg;
use super::settings_file::SettingsFile;
use super::text;
use super::units::Bytes;

/// Makes the file if there is none. It is put back as it was unless `check` then succeeds.
pub fn edit(path: &Path, change: impl FnOnce(&mut Table), check: impl FnOnce() -> Result<()>) -> Result<()> {
    let saved = path.exists().then(|| files::read(path)).transpose()?;
    let text = match saved {
        Some(_) => text::read_string(path, Bytes::mib(16), msg!("kind-settings"))?,
        None => String::new(),
    };
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        SettingsFile::new(path, text.clone()).fault(error.span().unwrap_or(0..0), error.message())
    })?;
    change(&mut document);
    let temporary = path.with_file_name(".settings.new");
    replace_file(path, &temporary, document.to_string().as_bytes())?;
    let checked = check();
    match saved {
        _ if checked.is_ok() => {}
        Some(saved) => replace_file(path, &temporary, &saved[..])?,
        None => files::remove_file(path)?,
    }
    checked
}

/// The table under `key`, which is made if it is missing or is something else.
pub fn table<'a>(outer: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    if !outer.get(key).is_some_and(Item::is_table_like) {
        outer.insert(key, toml_edit::table());
    }
    outer.get_mut(key).and_then(Item::as_table_like_mut).expect("it has just been made")
}

/// Sets a key, and keeps the comments round it.
pub fn set(table: &mut dyn TableLike, key: &str, value: impl Into<toml_edit::Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}
