//! Settings that are recognised, and not read where they lie. Their tests look like bare pairs, and their settings decide the marks.

use std::path::{Path, PathBuf};

const SETTINGS: [(&str, &str); 3] = [("init.yml", "DMOJ"), ("task.yaml", "CMS"), ("problem.conf", "UOJ")];

/// Such a format's settings file, in a problem's folder or among its tests, and the name of the format. DMOJ's and
/// CMS's are read if they lie in the folder itself.
pub fn settings_in(folder: &Path) -> Option<(PathBuf, &'static str)> {
    let places = [folder.into(), folder.join("tests")].into_iter();
    places
        .flat_map(|place: PathBuf| SETTINGS.map(|(name, format)| (place.join(name), format)))
        .find(|(path, _)| path.is_file())
}
