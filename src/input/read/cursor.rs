//! Steps through an input word by word and line by line, forgiving spaces, blank lines and CRLF.

pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    /// Nothing has been taken from the current line.
    fresh_line: bool,
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, fresh_line: true }
    }

    pub fn left(&self) -> usize {
        self.bytes.len() - self.at
    }

    /// Whether only spaces are left on this line.
    #[inline]
    pub fn at_line_end(&mut self) -> bool {
        while self.bytes.get(self.at).is_some_and(|&byte| is_space(byte)) {
            self.at += 1;
        }
        self.bytes.get(self.at).is_none_or(|&byte| byte == b'\n')
    }

    /// Moves to the next word of the line or, at the start of a line, to the next word anywhere.
    #[inline]
    pub fn seek_word(&mut self) -> bool {
        while self.at_line_end() {
            if !self.fresh_line || self.left() == 0 {
                return false;
            }
            self.at += 1;
        }
        true
    }

    /// Lets the next word stand on a later line.
    pub fn allow_line_break(&mut self) {
        self.fresh_line = true;
    }

    /// Takes the next word. It is empty if [`seek_word`](Self::seek_word) finds none.
    pub fn word(&mut self) -> &'a [u8] {
        self.seek_word();
        let rest = &self.bytes[self.at..];
        self.take(rest.iter().position(|&byte| is_space(byte) || byte == b'\n').unwrap_or(rest.len()))
    }

    /// The words from the next one to the end of its line, which are not taken.
    pub fn words_ahead(&mut self) -> impl Iterator<Item = &'a [u8]> {
        self.seek_word();
        let rest = &self.bytes[self.at..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        line.split(|&byte| is_space(byte)).filter(|word| !word.is_empty())
    }

    /// The rest of the line, spaces included.
    pub fn rest_of_line(&mut self) -> &'a [u8] {
        if !self.fresh_line {
            self.at_line_end();
        }
        let rest = &self.bytes[self.at..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        self.take(line.strip_suffix(b"\r").unwrap_or(line).len())
    }

    fn take(&mut self, count: usize) -> &'a [u8] {
        self.fresh_line &= count == 0;
        self.at += count;
        &self.bytes[self.at - count..self.at]
    }

    /// Takes the next words if they are `words`.
    pub fn eat(&mut self, words: &[String]) -> bool {
        let before = (self.at, self.fresh_line);
        let matched = words.iter().all(|word| self.word() == word.as_bytes());
        if !matched {
            (self.at, self.fresh_line) = before;
        }
        matched
    }

    /// Takes the word here if it is a plainly written integer of 64 bits.
    #[inline]
    pub fn integer(&mut self) -> Option<i64> {
        let negative = self.bytes.get(self.at) == Some(&b'-');
        let digits = &self.bytes[self.at + usize::from(negative)..];
        let (mut size, mut count) = (0u64, 0);
        while let Some(digit @ 0..10) = digits.get(count).map(|byte| byte.wrapping_sub(b'0')) {
            size = size.wrapping_mul(10).wrapping_add(digit.into());
            count += 1;
        }
        let ends = digits.get(count).is_none_or(|&byte| is_space(byte) || byte == b'\n');
        if !ends || !(1..=19).contains(&count) || digits[0] == b'0' && (count > 1 || negative) {
            return None;
        }
        let value = if negative { 0i64.checked_sub_unsigned(size)? } else { size.try_into().ok()? };
        self.take(count + usize::from(negative));
        Some(value)
    }

    /// Moves to the next line, unless a word is left on this one.
    #[inline]
    pub fn end_line(&mut self) -> bool {
        // After an empty list its blank line may be missing.
        if self.at_line_end() {
            self.at += self.left().min(1);
            self.fresh_line = true;
        }
        self.fresh_line
    }
}

/// Whether a word is an integer without a plus sign, leading zeros or a minus before zero.
pub fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    word == b"0"
        || digits.first().is_some_and(|&first| first != b'0') && digits.iter().all(u8::is_ascii_digit)
}

/// A number with at most `places` decimals, times ten to that power.
pub fn decimal(word: &[u8], places: u32) -> Option<i64> {
    let size = word.strip_prefix(b"-").unwrap_or(word);
    let point = size.iter().position(|&byte| byte == b'.');
    let (whole, fraction) = point.map_or((size, &[][..]), |point| (&size[..point], &size[point + 1..]));
    if whole.is_empty() || point.is_some() && fraction.is_empty() {
        return None;
    }
    let append =
        |sum: i64, byte: &u8| sum.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?.into());
    let digits = whole.iter().chain(fraction).try_fold(0, append)?;
    let scaled = digits.checked_mul(10i64.pow(places.checked_sub(fraction.len().try_into().ok()?)?))?;
    Some(if size.len() < word.len() { -scaled } else { scaled })
}
