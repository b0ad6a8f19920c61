//! Which of a package's programs can be built here.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::fault::Result;
use crate::base::message::msg;
use crate::base::paths::sorted_children;
use crate::problem::formats::pairs;
use crate::problem::formats::shared::unsupported;
use crate::toolchain::Languages;

pub fn output_validator(package: &Path, languages: &Languages) -> Result<Option<PathBuf>> {
    let (newer, older) = (package.join("output_validator"), package.join("output_validators"));
    let found = if newer.exists() { vec![newer] } else { sorted_children(&older) };
    match &found[..] {
        [] => Ok(None),
        [only] if is_runnable(only, languages) => Ok(Some(only.clone())),
        [only] => Err(unsupported(only, msg!("icpc-feature-validator-script"))),
        _ => Err(unsupported(&older, msg!("icpc-feature-several-validators"))),
    }
}

/// Whether a program, a file or a folder, can be built from its sources alone.
pub fn is_runnable(program: &Path, languages: &Languages) -> bool {
    let is_python_2 = |file: &Path| {
        let mut start = [0; 40];
        let count = std::fs::File::open(file).and_then(|mut file| file.read(&mut start)).unwrap_or(0);
        String::from_utf8_lossy(&start[..count])
            .lines()
            .next()
            .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    let files =
        if program.is_dir() { pairs::files_in(program, 4).unwrap_or_default() } else { vec![program.into()] };
    !["build", "run"].iter().any(|script| program.join(script).exists())
        && files.iter().any(|file| languages.knows(file) && !is_python_2(file))
}
