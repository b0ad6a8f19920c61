//! Goes through an archive of any kind in memory. Its first bytes tell the kind, since students rename files.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use super::found::Unread;
use super::names::archive_stem;
use super::unpacker;
use crate::base::archive::{self, Archive, Kind, MOST_ENTRIES, parts_of};
use crate::base::fault::{Fault, Result, fault};
use crate::base::paths::{has_extension, name_of, shown};
use crate::base::units::Bytes;
use crate::sandbox::Sandbox;

/// What a decoder may take for its dictionary.
const MOST_MEMORY_KIB: u32 = 1 << 20;
const TAR_BLOCK: u64 = 512;

/// One entry of an archive.
pub struct Member<'a> {
    pub parts: Vec<String>,
    pub kind: Kind,
    /// Gives at most so many of its bytes.
    pub read: &'a mut dyn FnMut(u64) -> Result<Vec<u8>>,
}

type Visit<'a> = &'a mut dyn FnMut(Member) -> Result<()>;

/// How much may be unpacked. In any kind but zip, that includes what is passed over.
pub struct Allowance {
    whole: Bytes,
    left: Cell<u64>,
}

impl Allowance {
    pub fn new(whole: Bytes) -> Self {
        Self { whole, left: whole.0.into() }
    }

    fn spend(&self, bytes: u64) -> io::Result<()> {
        self.left.set(self.left.get().saturating_sub(bytes));
        if self.left.get() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
    }
}

struct Metered<'a, R>(R, &'a Allowance);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.spend(count as u64).map(|()| count)
    }
}

pub struct Walk<'a> {
    pub path: &'a Path,
    pub allowance: &'a Allowance,
    pub sandbox: &'a Sandbox,
}

impl Walk<'_> {
    pub fn through(&self, mut reader: impl Read + Seek, visit: Visit) -> Result<(), Unread> {
        let start = first_block(&mut reader).and_then(|start| reader.rewind().map(|()| start));
        let start = start.map_err(|error| self.damaged(error))?;
        let mut count = 0;
        let visit = &mut |member: Member| {
            count += 1;
            if count > MOST_ENTRIES {
                return Err(fault!("archive-too-many", name = self.path, most = MOST_ENTRIES));
            }
            if member.parts.is_empty() { Ok(()) } else { visit(member) }
        };
        match start[..] {
            [b'P', b'K', 3 | 5 | 7, ..] => return Ok(self.zip(reader, visit)?),
            [b'7', b'z', 0xbc, 0xaf, ..] => self.seven_zip(reader, visit)?,
            [0x1f, 0x8b, ..] => self.stream(&mut flate2::read::MultiGzDecoder::new(reader), visit)?,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => {
                self.stream(&mut lzma_rust2::XzReader::new_mem_limit(reader, true, MOST_MEMORY_KIB), visit)?;
            }
            _ if is_tar(&start) => self.stream(&mut reader, visit)?,
            [b'B', b'Z', b'h', ..] => self.stream(&mut bzip2::read::MultiBzDecoder::new(reader), visit)?,
            [b'R', b'a', b'r', b'!', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
                let most = Bytes(self.allowance.whole.0.min(Bytes::mib(2048).0));
                self.stream(&mut unpacker::as_tar(self.sandbox, &mut reader, self.path, most)?, visit)?;
            }
            // A zip that unpacks itself starts with a program.
            _ if has_extension(self.path, &["zip"]) => return Ok(self.zip(reader, visit)?),
            _ => return Err(fault!("unread-archive", path = self.path).into()),
        }
        // An archive that has been cut short can look like an empty one.
        if count == 0 { Err(fault!("archive-empty", path = self.path).into()) } else { Ok(()) }
    }

    fn zip(&self, reader: impl Read + Seek, visit: Visit) -> Result<()> {
        let mut archive = Archive::open(reader, self.path, self.allowance.whole)?;
        for entry in archive.entries.clone() {
            let read = &mut |most| archive.read(&entry, most);
            visit(Member { parts: entry.parts.clone(), kind: entry.kind, read })?;
        }
        Ok(())
    }

    fn seven_zip(&self, reader: impl Read + Seek, visit: Visit) -> Result<()> {
        use sevenz_rust2::{ArchiveReader, Password};
        let mut archive =
            ArchiveReader::new_with_memory_limit(reader, Password::empty(), MOST_MEMORY_KIB as usize)
                .map_err(|error| self.damaged(error))?;
        archive.set_thread_count(1);
        for entry in &archive.archive().files {
            self.allowance.spend(entry.size).map_err(|error| self.damaged(error))?;
        }
        let mut visited = Ok(());
        let decoded = archive.for_each_entries(|entry, contents| {
            // The upper half of the attributes holds a Unix mode.
            let kind = match entry.windows_attributes >> 16 & libc::S_IFMT {
                _ if entry.is_directory => Kind::Folder,
                libc::S_IFLNK => Kind::Link,
                _ => Kind::File,
            };
            if visited.is_ok() {
                let read = &mut |most| self.read(contents, most);
                visited = visit(Member { parts: parts_of(&entry.name), kind, read });
            }
            Ok(visited.is_ok())
        });
        visited.and(decoded.map_err(|error| self.damaged(error)))
    }

    /// A tar, or one file that has been compressed alone.
    fn stream(&self, reader: &mut dyn Read, visit: Visit) -> Result<()> {
        let mut reader = Metered(reader, self.allowance);
        let start = first_block(&mut reader).map_err(|error| self.damaged(error))?;
        let (name, is_tar) = (name_of(self.path), is_tar(&start));
        let mut reader = Cursor::new(start).chain(reader);
        if is_tar {
            self.tar(&mut reader, visit)?;
        } else if let Some(stem) = archive_stem(&name).filter(|stem| stem.contains('.')) {
            let read = &mut |most| self.read(&mut reader, most);
            visit(Member { parts: parts_of(stem), kind: Kind::File, read })?;
        }
        // The checksum comes last.
        io::copy(&mut reader, &mut io::sink()).map(drop).map_err(|error| self.damaged(error))
    }

    fn tar(&self, reader: &mut dyn Read, visit: Visit) -> Result<()> {
        for entry in tar::Archive::new(reader).entries().map_err(|error| self.damaged(error))? {
            let mut entry = entry.map_err(|error| self.damaged(error))?;
            let kind = match entry.header().entry_type() {
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Directory => Kind::Folder,
                tar::EntryType::Regular | tar::EntryType::Continuous | tar::EntryType::GNUSparse => {
                    Kind::File
                }
                _ => Kind::Link,
            };
            let parts = parts_of(&String::from_utf8_lossy(&entry.path_bytes()));
            visit(Member { parts, kind, read: &mut |most| self.read(&mut entry, most) })?;
        }
        Ok(())
    }

    fn read(&self, contents: &mut dyn Read, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        contents.take(most).read_to_end(&mut bytes).map_err(|error| self.damaged(error))?;
        Ok(bytes)
    }

    fn damaged(&self, error: impl std::fmt::Display) -> Fault {
        if self.allowance.left.get() == 0 {
            fault!("archive-too-large", name = self.path, limit = self.allowance.whole)
        } else {
            archive::damaged(&shown(self.path), &error)
        }
    }
}

fn first_block(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut block = Vec::new();
    reader.take(TAR_BLOCK).read_to_end(&mut block).map(|_| block)
}

fn is_tar(start: &[u8]) -> bool {
    start.get(257..262) == Some(b"ustar")
}
