//! How a problem's tests end their lines. Programs may rely on that, so new inputs do the same.

use std::io;

use bstr::ByteSlice;

use crate::base::blob::Blob;
use crate::grading::Test;

/// Larger tests are not read, since the smaller ones show the same habits.
const LARGEST_READ: u64 = 1 << 20;

/// The blanks that all tests have after their lines. Carriage returns never reach a program.
#[derive(Default)]
pub struct Conventions {
    after_first_line: Vec<u8>,
    after_middle_lines: Vec<u8>,
    /// With any empty lines that follow it, but for the last newline.
    after_last_line: Vec<u8>,
    /// Whether most tests were saved without a last newline.
    pub lacks_last_newline: bool,
}

impl Conventions {
    pub fn of(tests: &[Test]) -> io::Result<Self> {
        let read = tests.iter().filter(|test| test.input.size() <= LARGEST_READ);
        let texts = read.map(|test| test.input.bytes()).collect::<io::Result<Vec<_>>>()?;
        let (mut first, mut middle, mut last) = (Vec::new(), Vec::new(), Vec::new());
        for text in &texts {
            let text = text.strip_suffix(b"\n").unwrap_or(text);
            last.push(blanks_after(text));
            let mut endings = text.trim_ascii_end().lines().map(blanks_after);
            endings.next_back();
            first.extend(endings.next());
            middle.extend(endings);
            middle.dedup();
        }
        let unended = tests.iter().filter(|test| test.added_newlines.contains(&0)).count();
        Ok(Self {
            after_first_line: shared(&first),
            after_middle_lines: shared(&middle),
            after_last_line: shared(&last),
            lacks_last_newline: 2 * unended > tests.len(),
        })
    }

    /// `input` with the tests' blanks. It still ends in a newline, as a test does once it has been read.
    pub fn applied(&self, input: &Blob) -> io::Result<Blob> {
        if [&self.after_first_line, &self.after_middle_lines, &self.after_last_line]
            .iter()
            .all(|own| own.is_empty())
        {
            return Ok(input.clone());
        }
        let (text, mut written) = (input.bytes()?, Vec::new());
        let count = text.lines().count();
        for (number, line) in (1..).zip(text.lines()) {
            let blanks = match number {
                _ if number == count => &self.after_last_line,
                1 => &self.after_first_line,
                _ => &self.after_middle_lines,
            };
            // A problem's own generator has written the blanks already.
            let line = if blanks.is_empty() { line } else { line.trim_ascii_end() };
            written.extend([line, blanks, b"\n"].concat());
        }
        Ok(Blob::new(written))
    }
}

fn blanks_after(text: &[u8]) -> &[u8] {
    &text[text.trim_ascii_end().len()..]
}

/// The ending that all have, or none.
fn shared(endings: &[&[u8]]) -> Vec<u8> {
    match endings {
        [first, rest @ ..] if rest.iter().all(|other| other == first) => first.to_vec(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written_like(tests: &[&str], input: &str) -> String {
        let tests: Vec<_> = tests.iter().map(|text| Test::new("", Blob::new(*text), Blob::new([]))).collect();
        let written = Conventions::of(&tests).unwrap().applied(&Blob::new(input)).unwrap();
        String::from_utf8(written.bytes().unwrap().to_vec()).unwrap()
    }

    #[test]
    fn only_the_blanks_that_all_tests_have_are_kept() {
        assert_eq!(written_like(&["2\n1 2 \n", "1\n5 \n"], "1\n7\n"), "1\n7 \n");
        assert_eq!(written_like(&["2\n1 2 \n", "1\n5\n"], "1\n7\n"), "1\n7\n");
        assert_eq!(written_like(&["2 \n1 \n2\n\n"], "3\n4\n5\n6\n"), "3 \n4 \n5 \n6\n\n");
    }
}
