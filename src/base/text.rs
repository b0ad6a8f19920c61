//! Files as people save them: byte-order marks, Windows line ends and Ctrl-Z.

use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::fault::{Result, fault};
use super::files;
use super::message::ToMessage;
use super::units::Bytes;

/// DOS editors end a text file with this byte.
const CTRL_Z: u8 = 0x1a;

/// Decodes to UTF-8 what starts with a byte-order mark; anything else stays bytes.
pub fn decoded(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// Reads a whole file of at most `limit` bytes in its [`clean`] form, where `kind` says what it is.
pub fn read(path: &Path, limit: Bytes, kind: impl ToMessage) -> Result<Vec<u8>> {
    let found = files::metadata(path)?;
    if !found.is_file() {
        return Err(fault!("not-a-file", path));
    }
    if found.len() > limit.0 {
        return Err(fault!("file-too-large", path, size = Bytes(found.len()), kind, limit));
    }
    let mut bytes = Vec::with_capacity(found.len() as usize + 1);
    clean(files::open(path)?, found.len(), &mut bytes)?;
    Ok(bytes)
}

/// Like [`read`], for a file that must be Unicode text.
pub fn read_string(path: &Path, limit: Bytes, kind: impl ToMessage) -> Result<String> {
    String::from_utf8(read(path, limit, kind)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = memchr::memchr_iter(b'\n', valid).count() + 1;
        fault!("not-utf8", path, line)
    })
}

/// The [`clean`] form of bytes in memory.
pub fn cleaned(saved: &[u8]) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(saved.len() + 1);
    clean(saved, saved.len() as u64, &mut cleaned).expect("memory can be read and written");
    cleaned
}

/// Copies test data in its clean form: no byte-order mark or closing Ctrl-Z, and `\n` after every line. It
/// returns whether the last of those had to be added.
pub fn clean(source: impl Read, size: u64, target: &mut impl Write) -> io::Result<bool> {
    let mut source = decoded(source);
    let mut buffer = vec![0; size.clamp(16, 1 << 16) as usize];
    let (mut last, mut held_ctrl_z, mut after_cr) = (b'\n', 0, false);
    loop {
        let count = source.read(&mut buffer)?;
        if count == 0 {
            return if last == b'\n' { Ok(false) } else { target.write_all(b"\n").map(|()| true) };
        }
        let Some(end) = buffer[..count].iter().rposition(|&byte| byte != CTRL_Z) else {
            held_ctrl_z += count as u64;
            continue;
        };
        after_cr &= held_ctrl_z == 0;
        io::copy(&mut io::repeat(CTRL_Z).take(held_ctrl_z), target)?;
        held_ctrl_z = (count - end - 1) as u64;
        let mut rest = &buffer[..=end];
        while !rest.is_empty() {
            if std::mem::take(&mut after_cr) && rest[0] == b'\n' {
                rest = &rest[1..];
            } else if let Some(cr) = memchr::memchr(b'\r', rest) {
                target.write_all(&rest[..cr])?;
                target.write_all(b"\n")?;
                (rest, last, after_cr) = (&rest[cr + 1..], b'\n', true);
            } else {
                target.write_all(rest)?;
                (rest, last) = (&[], buffer[end]);
            }
        }
    }
}

/// These bytes as a string literal of C.
pub fn c_literal(bytes: &[u8]) -> String {
    let escaped = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    fn clean(bytes: &[u8]) -> Vec<u8> {
        let mut cleaned = Vec::new();
        super::clean(bytes, 0, &mut cleaned).unwrap();
        cleaned
    }

    #[test]
    fn every_way_of_saving_gives_the_same_bytes() {
        let wanted = "123456789012345\n\ná 2\n";
        let utf16: Vec<u8> =
            "\u{feff}123456789012345\r\n\r\ná 2".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(clean(&utf16), wanted.as_bytes());
        for saved in [
            wanted.to_string(),
            wanted.replace('\n', "\r\n"),
            wanted.replace('\n', "\r"),
            format!("\u{feff}{}", wanted.trim_end()),
            format!("{wanted}{}", "\x1a".repeat(40)),
        ] {
            assert_eq!(clean(saved.as_bytes()), wanted.as_bytes(), "{saved:?}");
        }
    }

    #[test]
    fn other_bytes_are_kept() {
        assert_eq!(clean(b""), b"");
        let odd = [&b"\xe1\0"[..], &[0x1a; 40], b"x\n"].concat();
        assert_eq!(clean(&odd), odd);
    }
}
