//! A source with its language's commands: the requests that compile it and run it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::{Build, Installed, Source};
use crate::blob::{Blob, Digest};
use crate::fault::Result;
use crate::sandbox::{Executable, Limits, Request};
use crate::units::{Bytes, Millis};

pub const COMPILE_LIMITS: Limits =
    Limits { time: Millis::seconds(30), memory: Bytes::mib(2048), output: Bytes::mib(256) };

/// From this many runs on, a slower build that starts faster pays.
const MANY_RUNS: usize = 150;

/// How a program will be used, as far as that changes how it is built.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub online_judge: bool,
    pub runs: usize,
}

/// A program that is compiled when it is first needed.
pub struct Program {
    pub source: Source,
    pub installed: Arc<Installed>,
    /// What its use adds to the compile command.
    pub(super) flags: Vec<String>,
    /// Covers the source, the compiler and its flags.
    pub key: Digest,
    pub(super) build: OnceLock<Result<Build>>,
}

/// A compiled program.
pub struct Runnable {
    pub(super) installed: Arc<Installed>,
    pub(super) main: String,
    /// The loaded executable, for a language without a `run` command.
    pub(super) native: Option<Blob>,
    pub(super) files: Vec<(String, Blob)>,
}

impl Program {
    pub(super) fn new(source: Source, installed: Arc<Installed>, usage: Use) -> Self {
        let language = &installed.language;
        let defines = language.online_judge.iter().filter(|_| usage.online_judge);
        let flags =
            defines.chain(language.many_runs.iter().filter(|_| usage.runs >= MANY_RUNS)).cloned().collect();
        let key = Digest::of(&("program", &source.files, &*installed, &flags, COMPILE_LIMITS));
        Self { source, installed, flags, key, build: OnceLock::new() }
    }

    /// The name of the main file in the sandbox.
    pub(super) fn main(&self) -> &str {
        &self.source.files[0].0
    }

    /// The compile command, with `sources` in place of `{source}`.
    pub(super) fn compile_request(&self, sources: &[&str], flags: &[String]) -> Request {
        let Installed { language, extra_flags, .. } = &*self.installed;
        let mut request = request(&self.installed, &language.compile, sources, COMPILE_LIMITS);

        request.arguments.extend(extra_flags.iter().chain(flags).cloned());
        request.files = self.source.files.clone();
        request.collect =
            if language.run.is_empty() { vec!["program".into()] } else { language.products.clone() };
        request
    }
}

impl Runnable {
    /// A request that runs the program with no input and no arguments.
    pub fn request(&self, limits: Limits) -> Request {
        let mut request = request(&self.installed, &self.installed.language.run, &[&self.main], limits);
        if let Some(native) = &self.native {
            request.executable = Executable::Native(native.clone());
            request.readable.clear();
        }
        request.files = self.files.clone();
        request
    }

    /// The lines of `stderr` that say why the program crashed.
    pub fn crash_summary(&self, stderr: &str) -> String {
        self.installed.language.crash_summary(stderr)
    }
}

fn request(installed: &Installed, command: &[String], sources: &[&str], limits: Limits) -> Request {
    let expand = |word: &String| {
        word.replace("{tool}", &installed.tool.path.to_string_lossy())
            .replace("{bin}", &installed.bin().to_string_lossy())
            .replace("{source}", sources[0])
    };
    let mut words = command.iter().flat_map(|word| match word.as_str() {
        "{source}" => sources.iter().map(|&source| source.into()).collect(),
        _ => vec![expand(word)],
    });
    // A bare name means a program that lies beside the tool.
    let executable =
        Executable::Installed(installed.bin().join(Path::new(&words.next().unwrap_or_default())));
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
    }
}
