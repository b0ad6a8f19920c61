//! Lists the files that `judge init` writes, so that the binary carries them.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn main() {
    let mut list = String::from("&[\n");
    let mut add = |path: &Path| {
        println!("cargo::rerun-if-changed={}", path.display());
        let source = std::path::absolute(path).expect("the package's folder exists");
        writeln!(list, "({path:?}, include_bytes!({source:?})),").expect("writing to a string cannot fail");
    };
    for root in ["judge.toml", "problems", "testdata/class", "testdata/cases/.gitignore"] {
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root)
            .sort_by_file_name()
            .into_iter()
            .map(|entry| entry.expect("the bundle is readable"))
        {
            // Generated tests are left out: they follow from the problem, and its lock file pins them.
            let lock = Path::new("testdata/cases").join(entry.file_name()).join("tests.lock");
            if entry.file_type().is_file() {
                add(entry.path());
            } else if root == "problems" && entry.depth() == 1 && lock.exists() {
                add(&lock);
            }
        }
    }
    let target = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("bundle.rs");
    std::fs::write(target, list + "]").expect("OUT_DIR is writable");
}
