//! Has the binary carry the files that `judge init` writes and, for a cluster, a hash of its own source.

use std::fmt::Write;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

use siphasher::sip::SipHasher13;
use walkdir::WalkDir;

fn main() {
    list_bundle();
    if std::env::var_os("CARGO_FEATURE_CLUSTER").is_some() {
        hash_source();
    }
}

/// Two builds with one version number may still grade differently.
fn hash_source() {
    println!("cargo::rerun-if-changed=src");
    let mut hasher = SipHasher13::new();
    for entry in
        WalkDir::new("src").sort_by_file_name().into_iter().map(|entry| entry.expect("src is readable"))
    {
        if entry.file_type().is_file() {
            let mut text = std::fs::read(entry.path()).expect("src is readable");
            // Git may have checked it out with Windows line ends.
            text.retain(|&byte| byte != b'\r');
            hasher.write(&text);
        }
    }
    println!("cargo::rustc-env=SOURCE_HASH={:08x}", hasher.finish() as u32);
}

fn list_bundle() {
    let mut list = String::from("&[\n");
    let mut add = |path: &Path| {
        println!("cargo::rerun-if-changed={}", path.display());
        let source = std::path::absolute(path).expect("the package's folder exists");
        writeln!(list, "({path:?}, include_bytes!({source:?})),").expect("writing to a string cannot fail");
    };
    for root in [
        "judge.toml",
        "problems",
        "testdata/class",
        "testdata/class.csv",
        "testdata/themis",
        "testdata/cases/.gitignore",
    ] {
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
