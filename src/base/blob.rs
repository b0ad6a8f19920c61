//! Contents known by their hash, wherever the bytes lie.

use std::fmt::{self, Display};
use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fault::fault;
use super::files;

/// Contents up to this size are held in memory.
pub const SMALL: u64 = 16 << 10;

/// A BLAKE3 hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub blake3::Hash);

impl Digest {
    /// The hash of a value's JSON form, which lock files rest on.
    pub fn of(value: &impl Serialize) -> Self {
        Self(blake3::hash(&serde_json::to_vec(value).expect("keys hold only plain data")))
    }

    /// The hash of a value's packed form, for keys that are made by the million.
    pub fn quick(value: &impl Serialize) -> Self {
        Self(blake3::hash(
            &postcard::to_extend(value, Vec::with_capacity(256)).expect("keys hold only plain data"),
        ))
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&self.0.to_hex())
        } else {
            serializer.serialize_bytes(self.0.as_bytes())
        }
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
        } else {
            serde_bytes::deserialize(deserializer).map(|bytes: [u8; 32]| Self(bytes.into()))
        }
    }
}

/// What the file system says of a file. Any write changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    identity: (u64, u64),
    pub size: u64,
    modified: (i64, i64),
    pub changed: (i64, i64),
}

impl From<&Metadata> for Stamp {
    fn from(file: &Metadata) -> Self {
        Self {
            identity: (file.dev(), file.ino()),
            size: file.len(),
            modified: (file.mtime(), file.mtime_nsec()),
            changed: (file.ctime(), file.ctime_nsec()),
        }
    }
}

/// Immutable contents. A blob is cheap to clone, and is serialised as its hash.
#[derive(Clone, Debug)]
pub struct Blob {
    digest: Digest,
    size: u64,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Memory(Arc<Vec<u8>>),
    Open(Arc<File>),
    Disk(Arc<(PathBuf, Stamp)>),
    /// Only the hash has arrived.
    Elsewhere,
}

/// A blob ready to be read.
pub enum Opened {
    Memory(Arc<Vec<u8>>),
    File(Arc<File>),
}

impl Blob {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self::shared(Arc::new(bytes.into()))
    }

    pub fn shared(bytes: Arc<Vec<u8>>) -> Self {
        Self { digest: Digest(blake3::hash(&bytes)), size: bytes.len() as u64, place: Place::Memory(bytes) }
    }

    /// The contents of an open file that nobody writes any more.
    pub fn from_file(file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        if size <= SMALL {
            return Ok(Self::new(read_range(&file, 0, size)?));
        }
        Ok(Self { digest: hash(&file)?, size, place: Place::Open(Arc::new(file)) })
    }

    /// A file whose hash is already known for this stamp.
    pub fn on_disk(path: &Path, stamp: Stamp, digest: Digest) -> Self {
        Self { digest, size: stamp.size, place: Place::Disk(Arc::new((path.into(), stamp))) }
    }

    /// The same contents, read from `file` from now on.
    pub fn moved_to(&self, file: File) -> Self {
        Self { place: Place::Open(Arc::new(file)), ..*self }
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether it is a file on disk, such as a test. An input that is made for a single run is not.
    pub fn is_named_file(&self) -> bool {
        matches!(self.place, Place::Disk(_))
    }

    /// Fails if a file has changed since it was hashed, so that no result is stored under the wrong key.
    pub fn open(&self) -> io::Result<Opened> {
        match &self.place {
            Place::Memory(bytes) => Ok(Opened::Memory(bytes.clone())),
            Place::Open(file) => Ok(Opened::File(file.clone())),
            Place::Elsewhere => Err(fault!("not-fetched").into()),
            Place::Disk(disk) => {
                let (path, stamp) = &**disk;
                let file = files::open(path)?;
                if Stamp::from(&file.metadata()?) != *stamp {
                    return Err(fault!("changed-in-use", path).into());
                }
                Ok(Opened::File(Arc::new(file)))
            }
        }
    }

    pub fn bytes(&self) -> io::Result<Arc<Vec<u8>>> {
        match &self.place {
            Place::Memory(bytes) => Ok(bytes.clone()),
            _ => self.head(self.size).map(Arc::new),
        }
    }

    /// Up to `most` bytes from the start.
    pub fn head(&self, most: u64) -> io::Result<Vec<u8>> {
        let count = most.min(self.size);
        match self.open()? {
            Opened::Memory(bytes) => Ok(bytes[..count as usize].to_vec()),
            Opened::File(file) => read_range(&file, 0, count),
        }
    }

    /// Appends the contents to `target`.
    pub fn copy_to(&self, mut target: &File) -> io::Result<()> {
        match self.open()? {
            Opened::Memory(bytes) => target.write_all(&bytes),
            Opened::File(file) => {
                // `io::copy` would move the offset, which other threads share.
                let mut offset = 0;
                while offset < self.size {
                    let left = (self.size - offset) as usize;
                    if rustix::fs::sendfile(target, &file, Some(&mut offset), left)? == 0 {
                        return Err(io::ErrorKind::UnexpectedEof.into());
                    }
                }
                Ok(())
            }
        }
    }
}

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.digest.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Digest::deserialize(deserializer).map(|digest| Self { digest, size: 0, place: Place::Elsewhere })
    }
}

/// Reads a file from the start without moving its offset.
struct ReadAt<F> {
    file: F,
    offset: u64,
}

impl<F: std::ops::Deref<Target = File>> Read for ReadAt<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

pub fn hash(file: &File) -> io::Result<Digest> {
    Ok(Digest(blake3::Hasher::new().update_reader(ReadAt { file, offset: 0 })?.finalize()))
}

pub fn read_range(file: &File, offset: u64, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; count as usize];
    file.read_exact_at(&mut bytes, offset)?;
    Ok(bytes)
}
