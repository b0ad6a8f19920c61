//! The layouts in which order is free: the texts are equal when the sums of their items' hashes are.
//!
//! The hash is 128-bit SipHash under a fresh random key that nothing reveals, so an output cannot be built to
//! collide. Different multisets have the same sum with odds of 2^-128 times the largest power of two that
//! divides every difference in their counts: below 2^-96 for texts of under 2^32 items.
//!
//! The sums are kept in buckets chosen by hash. To explain a rejection, only the answer's items in buckets
//! that do not balance are counted one by one, which for a nearly right output is very few. The explanation
//! follows the order of the texts, so it does not depend on the key.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::io;
use std::ops::Range;

use foldhash::HashMap;
use siphasher::sip128::{Hasher128, SipHasher13};

use super::describe;
use super::mismatch::{Difference, Stray, StrayKind};
use super::rule::{Layout, Rule, is_space};
use super::source::Source;
use super::stream::Stream;

/// How many strays of each text are described.
const SHOWN: usize = 5;

/// So many buckets still fit the L2 cache.
const MOST_BUCKETS: u64 = 1024;

pub(super) fn compare(rule: &Rule, output: &Source, answer: &Source) -> io::Result<Option<Difference>> {
    let random = RandomState::new();
    let items = Items { rule, hasher: SipHasher13::new_with_keys(random.hash_one(0), random.hash_one(1)) };
    let count = (answer.len() / 1024).min(MOST_BUCKETS).next_power_of_two() as usize;
    let bucket_of = |hash: u128| (hash >> 96) as usize & (count - 1);

    let mut buckets = vec![Bucket::default(); count];
    items.for_each(answer, |hash, _| {
        let bucket = &mut buckets[bucket_of(hash)];
        bucket.balance = bucket.balance.wrapping_add(hash);
        bucket.expected += 1;
        Ok(())
    })?;
    items.for_each(output, |hash, _| {
        let bucket = &mut buckets[bucket_of(hash)];
        bucket.balance = bucket.balance.wrapping_sub(hash);
        Ok(())
    })?;
    if buckets.iter().all(|bucket| bucket.balance == 0) {
        return Ok(None);
    }
    let suspects = buckets.iter().filter(|bucket| bucket.balance != 0).map(|bucket| bucket.expected).sum();
    explain(&items, output, answer, suspects, |hash| buckets[bucket_of(hash)].balance != 0).map(Some)
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    /// The answer's hashes less the output's.
    balance: u128,
    /// How many items of the answer fell here.
    expected: usize,
}

/// Pairs off the items that are suspect, of which the answer has `suspects`, and reports those left over.
fn explain(
    items: &Items,
    output: &Source,
    answer: &Source,
    suspects: usize,
    is_suspect: impl Fn(u128) -> bool,
) -> io::Result<Difference> {
    // Items may be mostly repeats, so a huge table is left to grow by itself.
    let mut unpaired: HashMap<Key, u32> = HashMap::default();
    unpaired.reserve(suspects.min(3_000_000));
    items.for_each(answer, |hash, _| {
        if is_suspect(hash) {
            let count = unpaired.entry(Key::of(hash)).or_default();
            *count = count.saturating_add(1);
        }
        Ok(())
    })?;

    let mut surplus = Strays::default();
    items.for_each(output, |hash, item| {
        if is_suspect(hash) {
            match unpaired.get_mut(&Key::of(hash)) {
                None => surplus.push(StrayKind::Extra, item)?,
                Some(0) => surplus.push(StrayKind::Repeated, item)?,
                Some(count) => *count -= 1,
            }
        }
        Ok(())
    })?;

    let mut missing = Strays::default();
    let missing_count = unpaired.values().map(|&count| u64::from(count)).sum();
    if missing_count > 0 {
        items.for_each(answer, |hash, item| {
            if missing.first.len() < SHOWN
                && is_suspect(hash)
                && let Some(count @ 1..) = unpaired.get_mut(&Key::of(hash))
            {
                *count -= 1;
                missing.push(StrayKind::Missing, item)?;
            }
            Ok(())
        })?;
    }

    // The first surplus item is often a misspelling of the first missing one, so show where they differ.
    let focus = match (surplus.first.first(), missing.first.first()) {
        (Some((_, ours)), Some((_, theirs))) => output.shared_length(ours.clone(), answer, theirs.clone())?,
        _ => 0,
    };
    Ok(Difference::Unordered {
        missing: missing.describe(answer, focus)?,
        missing_count,
        surplus: surplus.describe(output, focus)?,
        surplus_count: surplus.count,
    })
}

#[derive(Default)]
struct Strays {
    first: Vec<(StrayKind, Range<u64>)>,
    count: u64,
}

impl Strays {
    fn push(&mut self, kind: StrayKind, item: Item) -> io::Result<()> {
        self.count += 1;
        if self.first.len() < SHOWN {
            self.first.push((kind, item.raw_range()?));
        }
        Ok(())
    }

    /// The first excerpt is cut round its byte `focus`, the others from their start.
    fn describe(&self, source: &Source, mut focus: u64) -> io::Result<Vec<Stray>> {
        let (mut line, mut counted) = (1, 0);
        let mut strays = Vec::new();
        for (kind, range) in &self.first {
            line += describe::lines_ended(source, counted..range.start)?;
            let text = describe::quote(source, range.clone(), range.start + focus)?;
            strays.push(Stray { kind: *kind, line, text });
            (counted, focus) = (range.start, 0);
        }
        Ok(strays)
    }
}

/// Splits texts into lines or words, and hashes them.
struct Items<'a> {
    rule: &'a Rule,
    hasher: SipHasher13,
}

impl Items<'_> {
    fn for_each(
        &self,
        source: &Source,
        mut visit: impl FnMut(u128, Item) -> io::Result<()>,
    ) -> io::Result<()> {
        let is_line = self.rule.layout == Layout::UnorderedLines;
        let separator = if is_line { b'\n' } else { b' ' };
        let mut stream = Stream::new(source, self.rule, 0);
        // The start of an item that crosses the border between chunks.
        let mut unfinished: Option<SipHasher13> = None;
        loop {
            stream.fill(1)?;
            let bytes = stream.ahead();
            if bytes.is_empty() {
                return Ok(());
            }
            let mut start = 0;
            for end in memchr::memchr2_iter(separator, b'\n', bytes) {
                let piece = &bytes[start..end];
                start = end + 1;
                let hash = match unfinished.take() {
                    None if piece.is_empty() => continue,
                    None => self.hasher.hash(piece),
                    Some(mut hasher) => {
                        hasher.write(piece);
                        hasher.finish128()
                    }
                };
                visit(hash.as_u128(), Item { source, stream: &stream, end, is_line })?;
            }
            if start < bytes.len() {
                unfinished.get_or_insert(self.hasher).write(&bytes[start..]);
            }
            stream.advance(bytes.len());
        }
    }
}

/// The item whose separator is `end` bytes ahead in `stream`.
struct Item<'a> {
    source: &'a Source<'a>,
    stream: &'a Stream<'a>,
    end: usize,
    is_line: bool,
}

impl Item<'_> {
    fn raw_range(&self) -> io::Result<Range<u64>> {
        let end = self.source.previous_word_end(self.stream.raw_offset(self.end)?)?;
        let start = if self.is_line {
            self.source.next_word(self.source.line_start(end)?)?.unwrap_or(end)
        } else {
            self.source.after_last(0..end, is_space)?
        };
        Ok(start..end)
    }
}

/// The 96 bits of a hash that do not choose its bucket; with a count they fill 16 bytes.
#[derive(PartialEq, Eq, Hash)]
struct Key([u32; 3]);

impl Key {
    fn of(hash: u128) -> Self {
        Self([hash as u32, (hash >> 32) as u32, (hash >> 64) as u32])
    }
}
