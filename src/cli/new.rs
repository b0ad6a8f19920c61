//! `judge new`

use serde_json::json;

use super::init::write_new;
use super::{Common, Status};
use crate::base::fault::{Result, english_fault};
use crate::base::paths::shown;

/// Where each file goes, and its text.
const TEMPLATE: [(&str, &str); 8] = [
    ("problem.toml", include_str!("template/problem.toml")),
    ("input.spec", include_str!("template/input.spec")),
    ("statement.en.md", include_str!("template/statement.en.md")),
    ("statement.vi.md", include_str!("template/statement.vi.md")),
    ("tests/sample-1.in", "3\n5 -2 4\n"),
    ("tests/sample-1.ans", "7\n"),
    ("solutions/accepted/sum.cpp", include_str!("template/sum.cpp")),
    ("solutions/wrong_answer/overflow.cpp", include_str!("template/overflow.cpp")),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of the problem, and of its folder
    id: String,
}

pub fn run(Arguments { id }: &Arguments, common: &Common) -> Result<Status> {
    if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
        return Err(english_fault!(
            "students name their files after the id, so write it without spaces or signs other than - and _, as in `daycon`"
        ));
    }
    let workspace = common.workspace()?;
    let folder = workspace
        .entry(id)
        .map_or_else(|_| workspace.home_for_problems().join(id), |entry| entry.folder.clone());
    if folder.exists() {
        return Err(english_fault!("{} exists already; choose another id", shown(&folder)));
    }
    write_new(&folder, TEMPLATE.into_iter().map(|(name, text)| (name, text.as_bytes())))?;
    let folder = shown(&folder);
    let text = || {
        format!(
            "wrote {folder}\nedit its input.spec, solutions and statements, then run: judge verify {id}\n"
        )
    };
    common.show(&json!({ "id": id, "folder": folder }), text)?;
    Ok(Status::Fine)
}
