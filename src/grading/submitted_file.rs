//! A file that was handed in.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::blob::Digest;
use crate::base::fault::Result;
use crate::base::paths::has_extension;
use crate::base::{files, text};
use crate::toolchain::MOST_SOURCE_BYTES;

/// A source as it was when it was found, so that what is graded is what reports show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SubmittedFile {
    /// For a file in an archive, the archive's path and then its own.
    #[serde(with = "path_bytes")]
    pub path: PathBuf,
    /// Cut off one byte past the limit on sources.
    #[serde(with = "shared_bytes")]
    pub bytes: Arc<[u8]>,
    /// For an output-only problem, `path` is a folder and these are its files.
    pub outputs: Vec<Self>,
}

impl SubmittedFile {
    pub fn new(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { path, bytes: bytes.into(), outputs: Vec::new() }
    }

    /// Reads a source, an output, or a folder of outputs.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        if path.is_dir() {
            let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten();
            let outputs = entries.filter(|file| file.file_type().is_file() && Self::is_output(file.path()));
            return Ok(Self {
                outputs: outputs.map(|file| Self::read(file.path())).collect::<Result<_>>()?,
                ..Self::new(path.into(), bytes)
            });
        }
        let read = files::open(path)?.take(Self::most_bytes(path)).read_to_end(&mut bytes);
        read.map_err(|cause| files::unreadable(path, cause))?;
        Ok(Self::new(path.into(), bytes))
    }

    /// The source for people to read. Grading goes by the bytes.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&text::cleaned(&self.bytes)).into_owned()
    }

    /// The hash of its contents, wherever it lies.
    pub fn digest(&self) -> Digest {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.bytes);
        for output in &self.outputs {
            let name = output.path.strip_prefix(&self.path).unwrap_or(&output.path);
            hasher.update(name.as_os_str().as_encoded_bytes()).update(output.digest().0.as_bytes());
        }
        Digest(hasher.finalize())
    }

    /// Whether a file of this name can be an output for an output-only problem.
    pub fn is_output(path: &Path) -> bool {
        has_extension(path, &["out", "ans", "txt"])
    }

    /// How much of a file of this name is read.
    pub fn most_bytes(path: &Path) -> u64 {
        if Self::is_output(path) { 256 << 20 } else { MOST_SOURCE_BYTES.0 + 1 }
    }
}

/// Serde refuses a path that is not UTF-8, and a student's may be in any code page.
mod path_bytes {
    use std::ffi::OsString;
    use std::os::unix::ffi::OsStringExt;
    use std::path::{Path, PathBuf};

    pub fn serialize<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(path.as_os_str().as_encoded_bytes())
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
        serde_bytes::deserialize(deserializer).map(|bytes| OsString::from_vec(bytes).into())
    }
}

mod shared_bytes {
    use std::sync::Arc;

    pub fn serialize<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Arc<[u8]>, D::Error> {
        serde_bytes::deserialize::<Vec<u8>, _>(deserializer).map(Into::into)
    }
}
