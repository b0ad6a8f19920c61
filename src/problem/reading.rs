//! What the readers of the several formats share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::base::fault::{Fault, Result, english_fault};
use crate::base::paths::shown;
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
        Some(inner) => Err(unsupported(&inner, "a folder among the included files")),
        None => Ok((name_of(&folder), sorted_children(&folder))),
    };
    children(&problem.join("include")).map(of_language).collect()
}

pub fn unsupported(path: &Path, feature: &str) -> Fault {
    english_fault!("{}: {feature} is not supported, so the problem is not graded", shown(path))
}

/// The XML parser recurses, and real files are a few levels deep.
pub fn shallow_xml(xml: &str) -> Result<&str> {
    let depth = xml.split('<').skip(1).try_fold(0, |depth, tag| {
        let closed = tag.starts_with(['?', '!']) || tag.trim_end().ends_with("/>");
        Some(depth + if tag.starts_with('/') { -1 } else { i32::from(!closed) })
            .filter(|depth| *depth < DEEPEST_XML)
    });
    depth.map(|_| xml).ok_or_else(|| english_fault!("it is nested more than {DEEPEST_XML} deep"))
}
