//! Tests as people saved them, in the form that programs get.

use std::io::{self, BufWriter, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use super::cache::{Store, TINY, open_stamped, publish};
use crate::base::blob::{Blob, Digest, read_range};
use crate::base::fault::{Result, fault};
use crate::base::{files, text};

impl Store {
    /// A file's contents in the form of [`text::clean`]. Only a file that this changes is copied.
    pub fn clean_file(&self, path: &Path) -> Result<Blob> {
        Ok(self.clean_input(path)?.0)
    }

    /// The same, and whether its last newline had to be added.
    pub fn clean_input(&self, path: &Path) -> Result<(Blob, bool)> {
        let (file, stamp) = open_stamped(path)?;
        if stamp.size <= TINY {
            let mut cleaned = Vec::with_capacity(stamp.size as usize + 1);
            let has_added = text::clean(&read_range(&file, 0, stamp.size)?[..], stamp.size, &mut cleaned)?;
            return Ok((Blob::new(cleaned), has_added));
        }
        let (digest, unchanged, has_added) = self.file_fact("cleaned", stamp, || {
            let mut cleaned = ComparingHasher {
                original: &file,
                hasher: blake3::Hasher::new(),
                buffer: Vec::new(),
                same: true,
            };
            let has_added = text::clean(&file, stamp.size, &mut cleaned)?;
            Ok((
                Digest(cleaned.hasher.finalize()),
                cleaned.same && cleaned.hasher.count() == stamp.size,
                has_added,
            ))
        })?;
        if unchanged {
            return Ok((Blob::on_disk(path, stamp, digest), has_added));
        }
        if let Some(copy) = self.load(digest) {
            return Ok((copy, has_added));
        }
        let copy = self.temporary_file()?;
        let mut writer = BufWriter::new(copy.as_file());
        let written = text::clean(files::open(path)?, stamp.size, &mut writer).and_then(|_| writer.flush());
        drop(writer);
        written.map_err(|error| self.unwritable(error))?;
        publish(copy, &self.path_of(digest))?;
        Ok((self.load(digest).ok_or_else(|| fault!("changed-in-use", path))?, has_added))
    }
}

/// Hashes what is written, and compares it with a file, which is quicker than hashing that too.
struct ComparingHasher<'a> {
    original: &'a std::fs::File,
    hasher: blake3::Hasher,
    buffer: Vec<u8>,
    same: bool,
}

impl Write for ComparingHasher<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.resize(bytes.len(), 0);
        self.same = self.same
            && self.original.read_exact_at(&mut self.buffer, self.hasher.count()).is_ok()
            && self.buffer == bytes;
        self.hasher.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
