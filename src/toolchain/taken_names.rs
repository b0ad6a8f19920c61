//! Gives a program's own names back to it, where the C library of Linux has taken more than the standard's.
//!
//! A global called `index` clashes with a declaration in the headers. One called `read` may compile, and then be
//! called by the C++ library in place of the function. Both are mended by renaming them throughout the source.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::c_tokens::{Kind, Token, edited, near, tokens};
use super::declared::{Role, declared};
use super::program::Program;
use crate::base::blob::{Blob, Digest, read_range};
use crate::base::fault::{Result, fault};
use crate::sandbox::{Ending, Sandbox};
use crate::store::Store;

const STANDARD_HEADERS: [&str; 18] = [
    "assert", "ctype", "errno", "fenv", "float", "inttypes", "limits", "locale", "math", "setjmp", "signal",
    "stddef", "stdint", "stdio", "stdlib", "string", "time", "wchar",
];
/// What the C++ headers of Linux include beside those.
const FURTHER_HEADERS: [&str; 11] = [
    "libintl",
    "malloc",
    "poll",
    "pthread",
    "semaphore",
    "sys/ioctl",
    "sys/syscall",
    "sys/time",
    "uchar",
    "unistd",
    "wctype",
];
/// These bring `stdio.h` and `stdlib.h` with them on Windows too.
const STREAM_HEADERS: [&str; 4] = ["iostream", "fstream", "sstream", "string"];
/// The standard lets each system have its own macros that start so.
const OPEN_FAMILIES: [&str; 7] = ["E", "SIG", "LC_", "FE_", "FP_", "MATH_", "math_"];
const SUFFIX: &str = "_of_program";

pub type Files = Vec<(String, Blob)>;
pub type Names = BTreeSet<String>;

/// The names that a program declares, which the library takes and the standard leaves free.
#[derive(Default)]
pub struct Taken {
    pub all: Names,
    pub variables: Names,
}

/// The names in some headers.
#[derive(Default, Serialize, Deserialize)]
struct Library {
    words: Names,
    macros: Names,
}

impl Taken {
    pub fn of(program: &Program, store: &Store, sandbox: &Sandbox) -> Result<Self> {
        let mut taken = Self::default();
        if !program.installed.language.mingw {
            return Ok(taken);
        }
        let texts =
            program.source.files.iter().map(|(_, file)| file.bytes()).collect::<Result<Vec<_>, _>>()?;
        let (mut own, mut headers) = (Vec::new(), BTreeSet::new());
        for tokens in texts.iter().map(|text| tokens(text)) {
            own.extend(declared(&tokens).into_iter().map(|(name, role)| (name.to_str_lossy(), role)));
            headers
                .extend(tokens.iter().filter(|token| token.kind == Kind::Header).flat_map(standard_headers));
        }
        let library = |standard, headers: Vec<&str>| Library::of(standard, &headers, program, store, sandbox);
        let linux = library(false, [&STANDARD_HEADERS[..], &FURTHER_HEADERS].concat())?;
        own.retain(|(name, role)| {
            linux.macros.contains(&**name) || *role != Role::Local && linux.words.contains(&**name)
        });
        if own.is_empty() {
            return Ok(taken);
        }
        let standard = library(true, headers.into_iter().collect())?;
        for (name, role) in own {
            let is_open = name != "EOF" && OPEN_FAMILIES.iter().any(|start| name.starts_with(start));
            if is_open || !(standard.words.contains(&*name) || standard.macros.contains(&*name)) {
                taken.variables.extend((role == Role::GlobalVariable).then(|| name.to_string()));
                taken.all.insert(name.into());
            }
        }
        Ok(taken)
    }
}

/// The standard C headers that an include stands for on every system.
fn standard_headers(header: &Token) -> Vec<&'static str> {
    let name = header.inside().to_str_lossy();
    let stem = name.strip_suffix(".h").or(name.strip_prefix('c'));
    let is_meant = |standard: &&str| {
        name == "bits/stdc++.h"
            || stem == Some(standard)
            || STREAM_HEADERS.contains(&&*name) && ["stdio", "stdlib"].contains(standard)
    };
    STANDARD_HEADERS.into_iter().filter(is_meant).collect()
}

impl Library {
    /// Asks the preprocessor, so the answer fits whichever C library this compiler has.
    fn of(
        standard: bool,
        headers: &[&str],
        program: &Program,
        store: &Store,
        sandbox: &Sandbox,
    ) -> Result<Self> {
        let key = Digest::of(&("library names", program.installed.key, standard, headers));
        store.get_or_run(key, || {
            let include = |name| format!("#if __has_include(<{name}.h>)\n#include <{name}.h>\n#endif\n");
            let dialect = if standard { "-std=c99" } else { "-D_GNU_SOURCE" };
            let mut request = program.tool_request(&["-E", "-dD", "-P", "-O2", "-xc", dialect, "names.h"]);
            request.files =
                vec![("names.h".into(), Blob::new(headers.iter().map(include).collect::<String>()))];
            let outcome = sandbox.run(&request)?;
            match outcome.ending {
                Ending::Exited(0) => {
                    Ok(Self::read(&read_range(&outcome.stdout, 0, outcome.stdout.metadata()?.len())?))
                }
                // A tool that does not know these options has its programs compiled as they are.
                Ending::Exited(_) if !outcome.stderr_tail()?.contains_str("signal") => Ok(Self::default()),
                _ => Err(fault!("compile-stalled")),
            }
        })
    }

    fn read(preprocessed: &[u8]) -> Self {
        let (mut library, tokens) = (Self::default(), tokens(preprocessed));
        for (at, token) in tokens.iter().enumerate() {
            let name = || token.text.to_str_lossy().into_owned();
            if token.kind != Kind::Word || token.text.starts_with(b"_") {
                continue;
            } else if !token.in_directive {
                library.words.insert(name());
            } else if near(&tokens, at, -1).is("define") {
                library.macros.insert(name());
            }
        }
        library
    }
}

/// The ways to rename `names`. A call such as `cin.read(...)` may mean the library's member or the program's own.
pub fn renamings(files: &Files, names: &Names) -> Result<Vec<Files>> {
    let mut ways = Vec::new();
    for spares_members in [true, false].into_iter().filter(|_| !names.is_empty()) {
        let rename = |(name, file): &(String, Blob)| {
            Ok((name.clone(), Blob::new(renamed(&file.bytes()?, names, spares_members))))
        };
        ways.push(files.iter().map(rename).collect::<Result<Files>>()?);
    }
    ways.dedup_by_key(|files| Digest::of(files));
    Ok(ways)
}

fn renamed(source: &[u8], names: &Names, spares_members: bool) -> Vec<u8> {
    let tokens = tokens(source);
    let is_own = |&(at, token): &(usize, &Token)| {
        let [second, before, after] = [-2, -1, 1].map(|distance| near(&tokens, at, distance));
        let is_member_call = after.is("(") && (before.is(".") || before.is(">") && second.is("-"));
        token.kind == Kind::Word
            && names.contains(&*token.text.to_str_lossy())
            && !(spares_members && is_member_call)
    };
    let own = tokens.iter().enumerate().filter(is_own);
    edited(source, own.map(|(_, token)| (token.end()..token.end(), SUFFIX.into())))
}
