//! A cursor over the canonical form of a text, which can find its way back to the raw bytes.

use std::io;

use super::canonical::Rewriter;
use super::number::LONGEST_NUMBER;
use super::rule::Rule;
use super::source::Source;

/// How many bytes stay visible behind the cursor: enough to tell that a word is too long for a number.
pub(super) const HISTORY: usize = LONGEST_NUMBER + 1;

/// Unless spacing is exact, the stream ends in a `\n` of its own, so that every word is followed by something.
pub(super) struct Stream<'a> {
    source: &'a Source<'a>,
    scratch: Vec<u8>,
    buffer: Vec<u8>,
    cursor: usize,
    end: usize,
    needs_newline: bool,
    /// Where `end` is.
    head: Progress,
    /// A point at or before the cursor, from which the rewriting can be replayed.
    checkpoint: Progress,
}

#[derive(Clone, Copy)]
struct Progress {
    rewriter: Rewriter,
    raw: u64,
    canonical: u64,
}

impl<'a> Stream<'a> {
    /// Starts at the raw offset `start`, which is 0 or within a word.
    pub fn new(source: &'a Source<'a>, rule: &Rule, start: u64) -> Self {
        let head = Progress { rewriter: Rewriter::new(rule), raw: start, canonical: 0 };
        Self {
            source,
            scratch: Vec::new(),
            buffer: Vec::new(),
            cursor: 0,
            end: 0,
            needs_newline: !rule.keeps_spacing(),
            head,
            checkpoint: head,
        }
    }

    /// Reads until at least `wanted` bytes are ahead of the cursor, or the text ends.
    #[inline]
    pub fn fill(&mut self, wanted: usize) -> io::Result<()> {
        while self.end - self.cursor < wanted && (self.head.raw < self.source.len() || self.needs_newline) {
            self.read_chunk()?;
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        if self.cursor == self.end {
            self.checkpoint = self.head;
        }
        let stale = self.cursor.saturating_sub(HISTORY);
        self.buffer.copy_within(stale..self.end, 0);
        self.cursor -= stale;
        let start = self.end - stale;

        let head = &mut self.head;
        let raw = self.source.read(head.raw..head.raw + self.source.chunk as u64, &mut self.scratch)?;
        self.end = head.rewriter.rewrite(raw, &mut self.buffer, start);
        head.raw += raw.len() as u64;
        if head.raw == self.source.len() && std::mem::take(&mut self.needs_newline) {
            self.buffer[self.end] = b'\n';
            self.end += 1;
        }
        head.canonical += (self.end - start) as u64;
        Ok(())
    }

    #[inline]
    pub fn ahead(&self) -> &[u8] {
        self.ahead_from(0)
    }

    /// What is ahead, preceded by the last `back` bytes behind.
    #[inline]
    pub fn ahead_from(&self, back: usize) -> &[u8] {
        &self.buffer[self.cursor - back..self.end]
    }

    #[inline]
    pub fn behind(&self) -> &[u8] {
        &self.buffer[self.cursor.saturating_sub(HISTORY)..self.cursor]
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    /// The raw offset of the byte that is `distance` ahead of the cursor. A space that stands for a run of
    /// blanks is at the word that follows it.
    pub fn raw_offset(&self, distance: usize) -> io::Result<u64> {
        let target = self.head.canonical - (self.end - self.cursor - distance) as u64;
        let (mut at, mut scratch, mut buffer) = (self.checkpoint, Vec::new(), Vec::new());
        let mut step = self.source.chunk as u64;
        // Replay in steps that are halved whenever one would pass the target.
        while step > 0 && at.raw < self.source.len() {
            let raw = self.source.read(at.raw..at.raw + step, &mut scratch)?;
            let mut next = Progress { raw: at.raw + raw.len() as u64, ..at };
            next.canonical += next.rewriter.rewrite(raw, &mut buffer, 0) as u64;
            if next.canonical <= target {
                at = next;
            } else {
                step = raw.len() as u64 / 2;
            }
        }
        Ok(at.raw)
    }
}
