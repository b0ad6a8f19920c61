//! A source with its language's commands: the requests that compile it and run it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use bstr::ByteSlice;

use super::c_tokens::tokens;
use super::installed::Installed;
use super::language::Language;
use super::memo::UntilSuccess;
use super::source::Source;
use super::support::{CHECKS, SUPPORT};
use super::{java, mingw};
use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;
use crate::base::message::Message;
use crate::sandbox::{self, Executable, ForkServer, Limits, Request};

const PYTHON_SERVER: ForkServer = ForkServer {
    file_name: "sitecustomize.py",
    text: include_str!("fork_server.py"),
    path_variable: "PYTHONPATH",
};

/// A compiled program, or why the compiler refused it.
pub type Build = Result<Runnable, Message>;

/// How a program will be used, as far as that changes how it is built.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub online_judge: bool,
}

/// A program that is compiled when it is first needed.
pub struct Program {
    /// The source as the compiler gets it.
    pub source: Source,
    pub installed: Arc<Installed>,
    /// What its use adds to the compile command.
    pub(super) flags: Vec<String>,
    /// What `{main}` stands for.
    entry: String,
    /// Its key in the cache, which covers the source, the compiler and its flags.
    pub key: Digest,
    pub(super) build: UntilSuccess<Build>,
}

/// A compiled program.
pub struct Runnable {
    installed: Arc<Installed>,
    main_file: String,
    entry: String,
    /// The loaded executable, for a language without a `run` command.
    native: Option<Blob>,
    files: Vec<(String, Blob)>,
}

impl Program {
    pub(super) fn new(mut source: Source, installed: Arc<Installed>, usage: Usage) -> io::Result<Self> {
        let language = &installed.language;
        let own_files: Vec<_> = source.files.iter().map(|(name, _)| name.clone()).collect();
        for (_, file) in &mut source.files {
            *file = adapted(file, language, &own_files)?;
        }
        let mut entry = "Main".to_owned();
        for (name, text) in source
            .files
            .iter_mut()
            .rev()
            .filter(|(name, _)| language.named_after_class && language.has_extension_of(name.as_ref()))
        {
            let own_stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            let names = java::names(&text.bytes()?, &own_stem);
            if let Some(stem) = names.file_stem {
                *name = Path::new(name).with_file_name(format!("{stem}.java")).display().to_string();
            }
            entry = names.main_class.unwrap_or(entry);
        }
        let mut flags = Vec::new();
        if language.mingw {
            let texts = source.files.iter().map(|(_, file)| file.bytes()).collect::<io::Result<Vec<_>>>()?;
            flags = mingw::type_flags(&texts.iter().map(|text| tokens(text)).collect::<Vec<_>>());
        }
        if language.is_checking && language.support.iter().any(|name| name == CHECKS) {
            flags.push(CHECKS.into());
        }
        if usage.online_judge {
            flags.extend_from_slice(&language.online_judge);
        }
        let key = Digest::of(&("program", &source.files, source.linked, installed.key, &flags));
        Ok(Self { source, installed, flags, entry, key, build: UntilSuccess::new() })
    }

    /// The same source with further flags for its compiler.
    pub fn with_flags(mut self, flags: &[&str]) -> Self {
        self.flags.extend(flags.iter().map(|&flag| flag.into()));
        Self { key: Digest::of(&(self.key, flags)), build: UntilSuccess::new(), ..self }
    }

    /// The name of the main file in the sandbox.
    fn main_file(&self) -> &str {
        &self.source.files[0].0
    }

    /// What the compiler is given.
    pub(super) fn sources(&self) -> Vec<&str> {
        let language = &self.installed.language;
        let others = self.source.files[1..].iter().filter(|(name, _)| {
            self.source.linked && language.takes_all_sources && language.has_extension_of(name.as_ref())
        });
        [self.main_file()].into_iter().chain(others.map(|(name, _)| name.as_str())).collect()
    }

    /// The compile command, with `sources` in place of `{source}`.
    pub(super) fn compile_request(&self, sources: &[&str], flags: &[String]) -> Request {
        let Installed { language, extra_flags, .. } = &*self.installed;
        let mut request =
            request(&self.installed, &language.compile, sources, &self.entry, language.compile_limits());
        request.arguments.extend(extra_flags.iter().chain(flags).cloned());
        request.files = self.source.files.clone();
        for (name, text) in
            SUPPORT.into_iter().filter(|(name, _)| language.support.iter().any(|wanted| wanted == name))
        {
            if request.files.iter().all(|(own, _)| own != name) {
                request.files.push((name.into(), Blob::new(text)));
            }
        }
        request.collect =
            if language.run.is_empty() { vec!["program".into()] } else { language.products.clone() };
        request
    }

    /// The compiler with other arguments, and no files.
    pub(super) fn tool_request(&self, arguments: &[&str]) -> Request {
        let command: Vec<_> = ["{tool}"].iter().chain(arguments).map(|&word| word.into()).collect();
        request(
            &self.installed,
            &command,
            &[self.main_file()],
            &self.entry,
            self.installed.language.compile_limits(),
        )
    }

    /// Makes the program ready to run from the files that its compiler made.
    pub(super) fn runnable(&self, products: Vec<(String, Blob)>) -> Result<Runnable> {
        let (native, files) = match products.first() {
            Some((_, executable)) if self.installed.language.run.is_empty() => {
                (Some(sandbox::load_executable(executable)?), Vec::new())
            }
            Some(_) => (None, products),
            None => (None, self.source.files.clone()),
        };
        Ok(Runnable {
            installed: self.installed.clone(),
            main_file: self.main_file().into(),
            entry: self.entry.clone(),
            native,
            files,
        })
    }

    /// The command that compiles it or, if none does, that runs it, as results record it.
    pub fn command(&self) -> String {
        let Installed { language, extra_flags, .. } = &*self.installed;
        let checked_only = language.products.is_empty() && !language.run.is_empty();
        let words = if checked_only {
            language.run.iter().collect()
        } else {
            language.compile.iter().chain(extra_flags).chain(&self.flags).collect::<Vec<_>>()
        };
        let command = words.into_iter().map(String::as_str).collect::<Vec<_>>().join(" ");
        command.replace("{tool}", &language.tool).replace("{source}", self.main_file())
    }
}

/// A source after its language's `utf8`, `replace` and `mingw`.
fn adapted(file: &Blob, language: &Language, own_files: &[String]) -> io::Result<Blob> {
    let saved = file.bytes()?;
    let mut text =
        if language.utf8 { saved.to_str_lossy().into_owned().into_bytes() } else { saved.to_vec() };
    for (habit, standard) in &language.replace {
        if !habit.is_empty() && text.contains_str(habit) {
            text = text.replace(habit, standard);
        }
    }
    if language.mingw {
        text = mingw::respelt(&text, own_files);
    }
    Ok(if text == *saved { file.clone() } else { Blob::new(text) })
}

impl Runnable {
    /// A request that runs the program with no input and no arguments, its time scaled by its language's factor.
    pub fn request(&self, limits: Limits) -> Request {
        let limits = Limits { time: limits.time.times(self.language().time_factor()), ..limits };
        let mut request =
            request(&self.installed, &self.language().run, &[&self.main_file], &self.entry, limits);
        if let Some(native) = &self.native {
            request.executable = Executable::Native(native.clone());
        }
        request.files = self.files.clone();
        request.stack = self.language().stack(limits);
        request
    }

    pub fn language(&self) -> &Language {
        &self.installed.language
    }

    /// The compiled file, unless an interpreter or a virtual machine runs it.
    pub fn executable(&self) -> Option<&Blob> {
        self.native.as_ref()
    }

    /// Whether it runs without an interpreter or a virtual machine.
    pub fn is_native(&self) -> bool {
        self.native.is_some()
    }
}

fn request(
    installed: &Installed,
    command: &[String],
    sources: &[&str],
    entry: &str,
    limits: Limits,
) -> Request {
    let memory = limits.memory.0 >> 20;
    // A heap that fills the limit would leave the collector no reason to run in time.
    let heap =
        memory.saturating_sub(installed.language.runtime_memory.map_or(0, |own| own.0.0 >> 20)).max(16);
    let stack = memory.clamp(1, 1024);
    let expand = |word: &String| {
        if !word.contains('{') {
            return word.clone();
        }
        word.replace("{heap_mib}", &heap.to_string())
            .replace("{young_mib}", &(heap / 8).to_string())
            .replace("{stack_kib}", &(stack << 10).to_string())
            .replace("{main}", entry)
            .replace("{libraries}", &installed.libraries.to_string_lossy())
            .replace("{tool}", &installed.tool.path.to_string_lossy())
            .replace("{source}", sources[0])
    };
    let mut words = command.iter().flat_map(|word| match word.as_str() {
        "{source}" => sources.iter().map(|&source| source.into()).collect(),
        _ => vec![expand(word)],
    });
    // A bare name means a program that lies beside the tool.
    let executable = Executable::Installed(installed.bin().join(words.next().unwrap_or_default()));
    let search_path = format!("PATH={}", installed.search_path());
    Request {
        executable,
        arguments: words.collect(),
        environment: installed.language.environment.iter().map(expand).chain([search_path]).collect(),
        files: Vec::new(),
        stdin: None,
        case_blind: Vec::new(),
        collect: Vec::new(),
        readable: installed.readable.clone(),
        limits,
        stack: None,
        fork_server: installed.language.forks.then_some(PYTHON_SERVER),
    }
}
