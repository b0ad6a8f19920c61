//! The start of a file that may be too large to keep or to show.

use std::fs::File;
use std::io;

use serde::{Deserialize, Serialize};

use super::blob::{Blob, read_range};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    #[serde(with = "serde_bytes")]
    pub start: Vec<u8>,
    /// Of the whole file, in bytes.
    pub size: u64,
}

impl Excerpt {
    /// The bytes that are kept of a secret test's file, which is enough to see what kind of test it is.
    pub const GLIMPSE: u64 = 1 << 10;
    /// The bytes that are kept of a sample's file, which students need whole.
    pub const SAMPLE: u64 = 64 << 10;

    pub fn of_bytes(bytes: &[u8], most: u64) -> Self {
        Self::new(bytes[..bytes.len().min(most as usize)].into(), bytes.len() as u64)
    }

    pub fn of_blob(blob: &Blob, most: u64) -> io::Result<Self> {
        Ok(Self::new(blob.head(most)?, blob.size()))
    }

    pub fn of_file(file: &File, most: u64) -> io::Result<Self> {
        let size = file.metadata()?.len();
        Ok(Self::new(read_range(file, 0, size.min(most))?, size))
    }

    fn new(mut start: Vec<u8>, size: u64) -> Self {
        // Half of a character would look like damage to the file.
        if (start.len() as u64) < size
            && let Err(cut) = str::from_utf8(&start)
            && cut.error_len().is_none()
        {
            start.truncate(cut.valid_up_to());
        }
        Self { start, size }
    }

    pub fn is_whole(&self) -> bool {
        self.start.len() as u64 == self.size
    }
}
