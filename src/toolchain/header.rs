//! The precompiled standard header, which saves two thirds of a C++ compilation.

use std::collections::HashMap;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::{Program, Toolchains};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::units::Bytes;

/// Building the header costs about what it saves on this many programs.
const WORTH_IT: u32 = 4;

/// What this process knows of each header, by its key.
#[derive(Default)]
pub struct Headers {
    states: HashMap<Digest, State>,
    /// Compilations that are announced and could use the header.
    expected: HashMap<Digest, u32>,
}

#[derive(Clone)]
enum State {
    /// Being built, or not buildable. Nobody waits: compiling without it is useful work too.
    Unavailable,
    Ready(PathBuf),
}

struct Header<'a> {
    name: &'a str,
    /// What is precompiled.
    text: String,
    key: Digest,
}

impl Toolchains {
    /// Says that so many programs like this are about to be built, and returns whether that will use the header.
    pub fn announce(&self, program: &Program, count: u32) -> bool {
        let wanted = header_of(program).filter(|_| !self.is_built(program));
        wanted
            .inspect(|header| *self.headers.lock().unwrap().expected.entry(header.key).or_default() += count)
            .is_some()
    }

    /// The folder to search first when compiling `program`, if it can use a precompiled header.
    pub(super) fn header_folder(&self, program: &Program) -> Result<Option<PathBuf>> {
        let Some(Header { name, text, key }) = header_of(program) else { return Ok(None) };
        let folder = self.store.headers().join(key.to_string());
        let file = folder.join(format!("{name}.gch"));
        {
            let mut headers = self.headers.lock().unwrap();
            match headers.states.get(&key) {
                Some(State::Ready(folder)) => return Ok(Some(folder.clone())),
                Some(State::Unavailable) => return Ok(None),
                None => {}
            }
            if self.store.get(key).is_some_and(|digest| self.store.intact(&file, digest).is_some()) {
                headers.states.insert(key, State::Ready(folder.clone()));
                return Ok(Some(folder));
            }
            let misses_key = Digest::of(&("compiled without header", key));
            let misses = self.store.get::<u32>(misses_key).unwrap_or(0);
            if misses + headers.expected.get(&key).copied().unwrap_or(1) < WORTH_IT {
                headers.expected.entry(key).and_modify(|count| *count = count.saturating_sub(1));
                return self.store.put(misses_key, &(misses + 1)).map(|()| None);
            }
            headers.states.insert(key, State::Unavailable);
        }
        let mut request = program.compile_request(&["-x", "c++-header", "-c", "header.h"], &[]);
        request.files = vec![("header.h".into(), Blob::new(text))];
        request.limits.output = Bytes::mib(1024);
        let mut outcome = self.sandbox.run(&request)?;
        let Some(built) = outcome.take_file("program").flatten().filter(|_| outcome.succeeded()) else {
            return Ok(None);
        };
        let built = Blob::from_file(built)?;
        self.store.save_as(&built, &file)?;
        self.store.put(key, &built.digest())?;
        self.headers.lock().unwrap().states.insert(key, State::Ready(folder.clone()));
        Ok(Some(folder))
    }
}

/// The header less its costly parts, if the program cannot tell that they are gone, and otherwise the whole.
fn header_of(program: &Program) -> Option<Header<'_>> {
    let (language, files) = (&program.installed.language, &program.source.files);
    let name = language.precompile.as_deref().filter(|_| program.sources().len() == 1)?;
    let main = files[0].1.bytes().ok().filter(|main| starts_with_include(main, name))?;
    let parts = &language.precompile_without;
    let is_lean = files.len() == 1 && !may_spell(&main, parts.values().flatten());
    let guards: String =
        parts.keys().filter(|_| is_lean).map(|guard| format!("#define {guard} 1\n")).collect();
    let text = format!("{guards}#include <{name}>\n");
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
