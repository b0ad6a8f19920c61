//! The precompiled standard header, which saves two thirds of a C++ compilation.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use bstr::ByteSlice;

use super::program::Program;
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::units::Bytes;
use crate::sandbox::Sandbox;
use crate::store::Store;

/// Building the header costs about what it saves on this many programs.
const WORTH_IT: u32 = 4;

/// What this process knows of each header, by its key.
#[derive(Default)]
pub struct Headers(Mutex<HashMap<Digest, Known>>);

#[derive(Default)]
struct Known {
    state: State,
    /// How many announced compilations could use the header.
    expected: u32,
}

#[derive(Default)]
enum State {
    #[default]
    Unknown,
    /// It is being built, or cannot be built. Nobody waits, since compiling without it is useful work too.
    Unavailable,
    Ready,
}

struct Header<'a> {
    name: &'a str,
    /// What is precompiled.
    text: String,
    key: Digest,
}

impl Headers {
    /// Expects `count` programs like this, unless it `is_built` already. Returns whether they can use a header.
    pub fn announce(&self, program: &Program, count: u32, is_built: impl FnOnce() -> bool) -> bool {
        let Some(header) = header_of(program) else { return false };
        if is_built() {
            return false;
        }
        let mut headers = self.0.lock().unwrap();
        let known = headers.entry(header.key).or_default();
        known.expected = known.expected.saturating_add(count);
        true
    }

    /// The folder to search first when compiling `program`, if it can use a precompiled header.
    pub fn folder_for(&self, program: &Program, store: &Store, sandbox: &Sandbox) -> Result<Option<PathBuf>> {
        let Some(header) = header_of(program) else { return Ok(None) };
        let key = header.key;
        let folder = store.headers().join(key.to_string());
        let file = folder.join(format!("{}.gch", header.name));
        {
            let mut headers = self.0.lock().unwrap();
            let known = headers.entry(key).or_default();
            match known.state {
                State::Unavailable => return Ok(None),
                // Trimming the cache may have removed it.
                State::Ready if file.exists() => return Ok(Some(folder)),
                State::Ready | State::Unknown => {}
            }
            if store.get(key).is_some_and(|digest| store.intact(&file, digest).is_some()) {
                known.state = State::Ready;
                return Ok(Some(folder));
            }
            let misses_key = Digest::of(&("compiled without header", key));
            let misses = store.get::<u32>(misses_key).unwrap_or(0);
            if misses.saturating_add(known.expected.max(1)) < WORTH_IT {
                known.expected = known.expected.saturating_sub(1);
                store.put(misses_key, &(misses + 1))?;
                return Ok(None);
            }
            known.state = State::Unavailable;
        }
        let built = precompile(program, header, &file, store, sandbox);
        self.0.lock().unwrap().entry(key).or_default().state = match built {
            Ok(true) => State::Ready,
            Ok(false) => State::Unavailable,
            // A fault may pass, so the next program tries again.
            Err(_) => State::Unknown,
        };
        Ok(built?.then_some(folder))
    }
}

/// Builds the header into `file`. Returns false if the compiler refuses it.
fn precompile(
    program: &Program,
    header: Header,
    file: &Path,
    store: &Store,
    sandbox: &Sandbox,
) -> Result<bool> {
    let mut request = program.compile_request(&["-x", "c++-header", "-c", "header.h"], &[]);
    request.files = vec![("header.h".into(), Blob::new(header.text))];
    request.limits.output = Bytes::mib(1024);
    let mut outcome = sandbox.run(&request)?;
    if !outcome.succeeded() {
        return Ok(false);
    }
    let Some(built) = outcome.take_file("program").flatten() else { return Ok(false) };
    let built = Blob::from_file(built)?;
    store.save_as(&built, file)?;
    store.put(header.key, &built.digest())?;
    Ok(true)
}

/// The header that a program can use. Its costly parts are left out if the program cannot tell that they are gone.
fn header_of(program: &Program) -> Option<Header<'_>> {
    let (language, files) = (&program.installed.language, &program.source.files);
    let name = language.precompile.as_deref()?;
    if program.sources().len() != 1 {
        return None;
    }
    let main = files[0].1.bytes().ok().filter(|main| starts_with_include(main, name))?;
    let parts = &language.precompile_without;
    let mut text = String::new();
    if files.len() == 1 && !may_spell(&main, parts.values().flatten()) {
        text.extend(parts.keys().map(|guard| format!("#define {guard} 1\n")));
    }
    text += &format!("#include <{name}>\n");
    Some(Header { name, key: Digest::of(&("header", program.installed.key, &text)), text })
}

/// Whether a source holds any of `words`, in any case, or could put one together by pasting tokens or joining lines.
fn may_spell<'a>(source: &[u8], words: impl Iterator<Item = &'a String>) -> bool {
    let joined =
        bstr::concat(source.lines().flat_map(|line| match line.trim_ascii_end().strip_suffix(b"\\") {
            Some(start) => [start, b""],
            None => [line, b"\n"],
        }))
        .to_ascii_lowercase();
    words
        .map(|word| word.to_lowercase())
        .chain(["##".into(), "%:%:".into()])
        .any(|word| joined.contains_str(word))
}

/// Whether only comments come before the include. A `#define` or `#pragma` above it changes what it means.
fn starts_with_include(mut text: &[u8], header: &str) -> bool {
    loop {
        text = text.trim_ascii_start();
        let end = match text {
            [b'/', b'/', ..] => text.find("\n").map(|end| end + 1),
            [b'/', b'*', rest @ ..] => rest.find("*/").map(|end| end + 4),
            _ => break,
        };
        // A backslash could join lines, and so end the comment elsewhere.
        match end {
            Some(end) if !text[..end].lines().any(|line| line.trim_ascii_end().ends_with(b"\\")) => {
                text = &text[end..]
            }
            _ => return false,
        }
    }
    let named = text.strip_prefix(b"#").and_then(|rest| rest.trim_ascii_start().strip_prefix(b"include"));
    let named = named.unwrap_or_default().trim_ascii_start();
    [format!("<{header}>"), format!("\"{header}\"")].iter().any(|name| named.starts_with(name.as_bytes()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_comments_may_come_before_the_header() {
        let qualifies = |text: &str| super::starts_with_include(text.as_bytes(), "bits/stdc++.h");
        assert!(qualifies("#include<bits/stdc++.h>\n#define int long long"));
        assert!(qualifies("// a\n/* b\n*/ # include \"bits/stdc++.h\""));
        assert!(!qualifies("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>"));
        assert!(!qualifies("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>"));
        assert!(!qualifies("// a \\\n#include <bits/stdc++.h>\n"));
        assert!(!qualifies("/*/ #include <bits/stdc++.h>"));
    }
}
