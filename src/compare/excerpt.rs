//! Showing untrusted bytes as text.

use bstr::ByteSlice;

/// Makes bytes safe to show. Valid UTF-8 stays. Invalid bytes, control characters other than `\n` and `\t`,
/// and characters that are invisible or reorder text become escapes such as `\x1b` and `\u{202e}`.
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\t' => text.push(character),
                '\r' => text.push_str("\\r"),
                _ if character.is_ascii_control() => text.push_str(&format!("\\x{:02x}", character as u8)),
                _ if character.is_control() || misleads(character) => text.extend(character.escape_unicode()),
                _ => text.push(character),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// Direction marks, line separators, and characters that would make two different words look the same.
fn misleads(character: char) -> bool {
    matches!(
        character,
        '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// How many bytes on each side of the focus `around` needs to fill `width` and to know that there is more.
pub(super) const fn reach(width: usize) -> u64 {
    (char::MAX_LEN_UTF8 * (width + 2)) as u64
}

/// About `width` characters round the byte `focus`, printable and on one line, with `…` where it is cut.
pub(super) fn around(bytes: &[u8], focus: usize, width: usize) -> String {
    let reach = reach(width) as usize;
    let skipped = focus.min(bytes.len()).saturating_sub(reach);
    let (bytes, focus) = (&bytes[skipped..bytes.len().min(focus + reach)], focus - skipped);
    let characters: Vec<(usize, String)> = bytes
        .char_indices()
        .map(|(start, end, _)| (end, printable(&bytes[start..end]).replace('\n', "\\n").replace('\t', "\\t")))
        .collect();
    let fitting = |characters: &mut dyn Iterator<Item = &(usize, String)>, room: usize| {
        let mut used = 0;
        characters
            .take_while(|(_, shown)| {
                used += shown.chars().count();
                used <= room
            })
            .count()
    };
    let focus = characters.partition_point(|&(end, _)| end <= focus);
    let mut start = 0;
    if fitting(&mut characters.iter(), width) < characters.len().min(focus + width / 8) {
        // This depends only on what precedes the focus, so the excerpts of two texts line up.
        start = focus - fitting(&mut characters[..focus].iter().rev(), width / 2);
    }
    let end = start + fitting(&mut characters[start..].iter(), width);
    let shown: String = characters[start..end].iter().map(|(_, shown)| shown.as_str()).collect();
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{shown}{}", ellipsis(start > 0), ellipsis(end < characters.len()))
}
