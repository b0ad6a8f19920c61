//! What the readers of the several formats share.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{Message, ToMessage, msg};
use crate::base::paths::{children, name_of, sorted_children};

const DEEPEST_XML: i32 = 50;

/// Whether `name` can be a file in a folder, and nothing else.
pub fn is_plain_name(name: &str) -> bool {
    !name.is_empty()
        && name.len() <= 200
        && !name.starts_with('.')
        && !name.contains(|c: char| c.is_control() || "/\\*?".contains(c))
}

/// The files in each folder of `include/`.
pub fn included(problem: &Path) -> Result<BTreeMap<String, Vec<PathBuf>>> {
    let of_language = |folder: PathBuf| match children(&folder).find(|inner| inner.is_dir()) {
        Some(inner) => Err(unsupported(&inner, msg!("problem-feature-included-folder"))),
        None => Ok((name_of(&folder), sorted_children(&folder))),
    };
    children(&problem.join("include")).map(of_language).collect()
}

pub fn unsupported(path: &Path, feature: impl ToMessage) -> Fault {
    fault!("problem-unsupported", path, feature)
}

/// The note on a package's program that is in none of the configured languages.
pub fn unknown_language(path: &Path) -> Message {
    msg!("problem-not-run", path, reason = msg!("problem-unknown-language"))
}

/// Refuses XML that is nested too deep. The parser recurses, and real files are a few levels deep.
pub fn check_xml_depth(xml: &str) -> Result<()> {
    let mut depth = 0;
    for tag in xml.split('<').skip(1) {
        if tag.starts_with('/') {
            depth -= 1;
        } else if !tag.starts_with(['?', '!']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        if depth >= DEEPEST_XML {
            return Err(fault!("xml-too-deep", most = DEEPEST_XML));
        }
    }
    Ok(())
}

/// What the parser found wrong with `xml`.
pub fn xml_mistake(xml: &str, error: &roxmltree::Error) -> Message {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    let line = match error {
        // The parser gives no place for a file that ends too soon.
        UnclosedRootNode | UnexpectedEndOfStream => xml.lines().count(),
        _ => error.pos().row as usize,
    };
    msg!("xml-invalid", error = error.to_string(), line)
}

/// Text for an attribute of XML.
pub fn xml_escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;").replace(char::is_control, " ")
}

/// Text as a value of YAML, which includes JSON.
pub fn yaml_quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The file that `settings` name, which must lie below `folder`.
pub fn inside(folder: &Path, name: &str, settings: &Path) -> Result<PathBuf> {
    let is_below =
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if is_below { Ok(folder.join(name)) } else { Err(fault!("problem-file-outside", path = settings, name)) }
}
