//! Reading and searching raw bytes by position, a chunk at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;

use super::rule::{Layout, Rule, is_line_end, is_space};

/// Large enough to hide the cost of a system call, small enough for both texts to stay in the L2 cache.
const CHUNK: usize = 64 * 1024;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Bytes read by position, so that one file can be read twice and by several threads.
#[derive(Clone, Copy)]
pub enum Text<'a> {
    /// Bytes in memory.
    Bytes(&'a [u8]),
    /// A regular file or a memfd that no one is writing to. Its cursor is neither used nor moved.
    File(&'a File),
}

/// A text of known length. Offsets count from after an ignored byte-order mark.
pub(super) struct Source<'a> {
    bytes: Storage<'a>,
    skipped: u64,
    len: u64,
    /// How much is read at once.
    pub chunk: usize,
}

enum Storage<'a> {
    Memory(Cow<'a, [u8]>),
    File(&'a File),
}

impl<'a> Source<'a> {
    pub fn open(text: Text<'a>, rule: &Rule) -> io::Result<Self> {
        Self::with_chunk(text, rule, CHUNK)
    }

    pub fn with_chunk(text: Text<'a>, rule: &Rule, chunk: usize) -> io::Result<Self> {
        let (bytes, len) = match text {
            Text::Bytes(bytes) => (Storage::Memory(bytes.into()), bytes.len() as u64),
            Text::File(file) => (Storage::File(file), file.metadata()?.len()),
        };
        let mut source = Self { bytes, skipped: 0, len, chunk };
        if matches!(text, Text::File(_)) && len <= chunk as u64 {
            // One read then serves every pass.
            source.bytes = Storage::Memory(source.to_vec(0..len)?.into());
        }
        let mark = BYTE_ORDER_MARK.len() as u64;
        if rule.layout != Layout::Exact && source.read(0..mark, &mut Vec::new())? == BYTE_ORDER_MARK {
            source.skipped = mark;
            source.len -= mark;
        }
        Ok(source)
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// The part of `range` that exists. `scratch` is used only for a file.
    pub fn read<'s>(&'s self, range: Range<u64>, scratch: &'s mut Vec<u8>) -> io::Result<&'s [u8]> {
        let end = range.end.min(self.len);
        let start = range.start.min(end);
        let (offset, len) = (self.skipped + start, (end - start) as usize);
        match &self.bytes {
            Storage::Memory(bytes) => Ok(&bytes[offset as usize..][..len]),
            Storage::File(file) => {
                scratch.resize(len, 0);
                file.read_exact_at(scratch, offset)?;
                Ok(scratch)
            }
        }
    }

    pub fn to_vec(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        Ok(self.read(range, &mut Vec::new())?.to_vec())
    }

    fn chunks(&self, range: Range<u64>) -> impl DoubleEndedIterator<Item = Range<u64>> {
        let (start, end, chunk) = (range.start, range.end.min(self.len), self.chunk as u64);
        (0..end.saturating_sub(start).div_ceil(chunk))
            .map(move |index| start + index * chunk..end.min(start + (index + 1) * chunk))
    }

    /// The offset at which the texts first differ or one ends; `None` when they are identical.
    pub fn first_difference(&self, other: &Source) -> io::Result<Option<u64>> {
        let shared = self.shared_length(0..self.len, other, 0..other.len)?;
        Ok((shared < self.len.max(other.len)).then_some(shared))
    }

    /// How many leading bytes the range `ours` shares with the range `theirs` of `other`.
    pub fn shared_length(&self, ours: Range<u64>, other: &Source, theirs: Range<u64>) -> io::Result<u64> {
        let (mut shared, mut our_scratch, mut their_scratch) = (0, Vec::new(), Vec::new());
        for range in self.chunks(ours) {
            let a = self.read(range, &mut our_scratch)?;
            let start = theirs.start + shared;
            let b = other.read(start..theirs.end.min(start + a.len() as u64), &mut their_scratch)?;
            if a != b {
                return Ok(shared + common_prefix(a, b) as u64);
            }
            shared += a.len() as u64;
        }
        Ok(shared)
    }

    /// The offset of the first byte of `range` that is `wanted`.
    pub fn find(&self, range: Range<u64>, wanted: impl Fn(u8) -> bool) -> io::Result<Option<u64>> {
        let mut scratch = Vec::new();
        for range in self.chunks(range) {
            let bytes = self.read(range.clone(), &mut scratch)?;
            if contains(bytes, &wanted) {
                return Ok(bytes.iter().position(|&byte| wanted(byte)).map(|at| range.start + at as u64));
            }
        }
        Ok(None)
    }

    /// The offset just after the last byte of `range` that is `wanted`, or else the start of `range`.
    pub fn after_last(&self, range: Range<u64>, wanted: impl Fn(u8) -> bool) -> io::Result<u64> {
        let mut scratch = Vec::new();
        for range in self.chunks(range.clone()).rev() {
            let bytes = self.read(range.clone(), &mut scratch)?;
            if contains(bytes, &wanted) {
                return Ok(range.end - bytes.iter().rev().take_while(|&&byte| !wanted(byte)).count() as u64);
            }
        }
        Ok(range.start)
    }

    /// The first byte of a word from `offset` on.
    pub fn next_word(&self, offset: u64) -> io::Result<Option<u64>> {
        self.find(offset..self.len, |byte| !is_space(byte))
    }

    /// The end of the last word before `offset`, or 0.
    pub fn previous_word_end(&self, offset: u64) -> io::Result<u64> {
        self.after_last(0..offset, |byte| !is_space(byte))
    }

    pub fn line_start(&self, offset: u64) -> io::Result<u64> {
        self.after_last(0..offset, is_line_end)
    }

    /// How many bytes of `range` satisfy `counts(previous byte, byte)`. A newline precedes the text.
    pub fn count(&self, range: Range<u64>, counts: impl Fn(u8, u8) -> bool) -> io::Result<u64> {
        let (mut total, mut scratch) = (0, Vec::new());
        for range in self.chunks(range) {
            let bytes = self.read(range.start.saturating_sub(1)..range.end, &mut scratch)?;
            total += u64::from(range.start == 0 && counts(b'\n', bytes[0]));
            // Sums that fit a byte are vectorised with one lane for each byte.
            for (previous, current) in bytes.chunks(224).zip(bytes[1..].chunks(224)) {
                let hits = previous.iter().zip(current).map(|(&a, &b)| u8::from(counts(a, b)));
                total += u64::from(hits.sum::<u8>());
            }
        }
        Ok(total)
    }
}

/// Without an early exit the search is vectorised.
fn contains(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(0, |found, &byte| found | u8::from(wanted(byte))) != 0
}

/// The number of leading bytes that `a` and `b` share.
#[inline]
pub(super) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks().0) {
        if a != b {
            return same + (u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b)).trailing_zeros() as usize / 8;
        }
        same += a.len();
    }
    same + a[same..].iter().zip(&b[same..]).take_while(|(a, b)| a == b).count()
}
