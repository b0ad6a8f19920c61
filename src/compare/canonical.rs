//! Rewriting text so that whatever a rule ignores is gone, 64 bytes at a time.
//!
//! In canonical text, words are separated by one space and a line ends in `\n`, with no other blanks. Where
//! lines do not matter the whole text is one line. Under exact spacing only line ends and case are rewritten.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::rule::{Layout, Rule};

const BLOCK: usize = 64;

/// The rewriting of one text. The result does not depend on how the text is cut into pieces.
#[derive(Clone, Copy, Default)]
pub(super) struct Rewriter {
    keeps_lines: bool,
    drops_blank_lines: bool,
    keeps_spacing: bool,
    ignores_case: bool,
    // What the last byte was, each 0 or 1 so that it can be shifted into a mask.
    after_word: u64,
    after_cr: u64,
    /// A blank in a run of blanks that follows a word.
    in_gap: u64,
}

impl Rewriter {
    pub fn new(rule: &Rule) -> Self {
        Self {
            keeps_lines: rule.keeps_lines(),
            drops_blank_lines: rule.layout == Layout::NonblankLines,
            keeps_spacing: rule.keeps_spacing(),
            ignores_case: rule.ignore_case,
            ..Self::default()
        }
    }

    /// Writes the next piece into `buffer` from `start` on, and returns where it ends. What lies beyond
    /// that is junk.
    pub fn rewrite(&mut self, raw: &[u8], buffer: &mut Vec<u8>, start: usize) -> usize {
        // Room for a space left over from the last piece, and for storing a whole block at the very end.
        let room = start + raw.len() + 1 + BLOCK;
        if buffer.len() < room {
            buffer.resize(room, 0);
        }
        start + dispatch!(Level::new(), simd => self.rewrite_with(simd, raw, &mut buffer[start..]))
    }

    #[inline(always)]
    fn rewrite_with<S: Simd>(&mut self, simd: S, raw: &[u8], out: &mut [u8]) -> usize {
        // A local copy stays in registers.
        let mut state = *self;
        let mut written = 0;
        let (blocks, tail) = raw.as_chunks::<BLOCK>();
        for block in blocks {
            written += state.rewrite_block(simd, block, BLOCK, &mut out[written..]);
        }
        if !tail.is_empty() {
            let mut block = [0; BLOCK];
            block[..tail.len()].copy_from_slice(tail);
            written += state.rewrite_block(simd, &block, tail.len(), &mut out[written..]);
        }
        *self = state;
        written
    }

    /// Rewrites the first `len` bytes of `block`. Bit `i` of each mask stands for byte `i`.
    #[inline(always)]
    fn rewrite_block<S: Simd>(&mut self, simd: S, block: &[u8; BLOCK], len: usize, out: &mut [u8]) -> usize {
        let valid = u64::MAX >> (BLOCK - len);
        let mut bytes = u8x64::from_slice(simd, block);
        let is_space = bytes.simd_eq(b' ') | (bytes - b'\t').simd_le(b'\r' - b'\t');
        let (is_cr, is_lf) = (bytes.simd_eq(b'\r'), bytes.simd_eq(b'\n'));
        let words = !is_space.to_bitmask() & valid;
        let mut blanks = !words & valid;
        let mut keep = words;

        if self.ignores_case {
            bytes = (bytes - b'A').simd_le(b'Z' - b'A').select(bytes | 0x20, bytes);
        }
        if !self.keeps_spacing {
            bytes = is_space.select(u8x64::splat(simd, b' '), bytes);
        }
        if self.keeps_lines {
            let (crs, lfs) = (is_cr.to_bitmask(), is_lf.to_bitmask());
            bytes = (is_cr | is_lf).select(u8x64::splat(simd, b'\n'), bytes);
            blanks &= !(crs | lfs);
            keep |= crs | (lfs & !(crs << 1 | self.after_cr));
            self.after_cr = crs >> (len - 1);
        }

        let mut leading_space = 0;
        if self.keeps_spacing {
            keep |= blanks;
        } else {
            // Adding a bit at the start of a run of blanks carries it to the byte after the run. If that
            // byte starts a word, the run lies between two words and its last blank is kept.
            let gap_starts = (words << 1 | self.after_word) & blanks;
            let carried = u128::from(blanks) + u128::from(gap_starts | self.in_gap);
            let after_gaps = carried as u64 & words;
            if self.drops_blank_lines {
                // Only a line end that follows a word, or the blanks after one, is kept.
                keep &= words | carried as u64 | words << 1 | self.after_word;
            }
            keep |= after_gaps >> 1;
            leading_space = (after_gaps & 1) as usize;
            out[0] = b' ';
            self.in_gap = (carried >> len) as u64;
            self.after_word = words >> (len - 1);
        }

        if keep != u64::MAX {
            bytes = bytes.compress(mask8x64::from_bitmask(simd, keep));
        }
        bytes.store_slice(&mut out[leading_space..leading_space + BLOCK]);
        leading_space + keep.count_ones() as usize
    }
}
