//! Rules that the source itself must keep.

mod catalogues;
mod imports;

use std::path::{Path, PathBuf};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The path and the text of each file with this extension below a folder of the repository.
fn files_in(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let root = repository().join(folder);
    let paths =
        walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .map(|path| (path.strip_prefix(&root).unwrap().into(), std::fs::read_to_string(&path).unwrap()))
        .collect()
}
