//! A language, as data.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::checking::CheckingBuild;
use crate::base::fault::{Result, fault};
use crate::base::lang::Translated;
use crate::base::message::{Message, ToMessage};
use crate::base::paths::has_extension;
use crate::base::settings_file::WithUnit;
use crate::base::units::{Bytes, Millis};
use crate::sandbox::Limits;

/// How many times the memory limit a checking build gets.
const CHECKING_MEMORY: u64 = 3;

/// How to build and run programs in one language.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub id: String,
    /// Its name in messages.
    pub name: String,
    /// The extensions of its sources, without the dot.
    pub extensions: Vec<String>,
    /// The compiler or interpreter on PATH.
    pub tool: String,
    /// How to install the tool, for messages.
    pub install: Translated,
    /// Arguments that make the tool print its real path or prefix, behind a version manager.
    pub locate: Vec<String>,
    /// Arguments that make the tool print the folder of the user's own libraries, which becomes `{libraries}`.
    pub locate_libraries: Vec<String>,
    /// Arguments that make the tool print its version; --version by default.
    pub version: Option<Vec<String>>,
    /// The command that compiles. Without `run`, it writes the executable `program`.
    pub compile: Vec<String>,
    /// Flags for each helper program that is present.
    pub flags_if_installed: BTreeMap<String, Vec<String>>,
    /// Flags for problems on the standard streams.
    pub online_judge: Vec<String>,
    /// Ways to build a program with run-time checks. The first that works on this machine is used.
    pub checking: Vec<CheckingBuild>,
    /// Whose errors and crashes it has, for `--explain`.
    pub dialect: Option<Dialect>,
    /// Whether this is the language with the commands of a checking build.
    #[serde(skip)]
    pub is_checking: bool,
    /// The header to precompile.
    pub precompile: Option<String>,
    /// Parts of that header by their include guards, each left out for sources that hold none of its words.
    pub precompile_without: BTreeMap<String, Vec<String>>,
    /// Patterns of the compiled files that `run` needs; otherwise it gets the source.
    pub products: Vec<String>,
    /// The command that runs a program.
    pub run: Vec<String>,
    /// The tool is CPython, and a run may be a copy of one that has started already.
    pub forks: bool,
    /// NAME=value entries.
    pub environment: Vec<String>,
    /// Further paths to show in the sandbox: absolute, or below the tool's prefix.
    pub reads: Vec<PathBuf>,
    /// How lines that include other files start.
    pub includes: Vec<String>,
    /// Patterns of the error output that explains a crash.
    pub crash_lines: Vec<String>,
    /// Patterns of the error output of a runtime that has no more memory.
    pub out_of_memory: Vec<String>,
    /// What exit statuses mean.
    pub exit_statuses: BTreeMap<String, Translated>,
    /// What lines of error output mean, by their patterns.
    pub crash_reasons: BTreeMap<String, Translated>,
    /// Multiplies the time limit; 1 by default.
    pub time_factor: Option<f64>,
    /// What the runtime takes beside its heap.
    pub runtime_memory: Option<WithUnit<Bytes>>,
    /// The compiler's time limit; 30 s by default.
    pub compile_time: Option<WithUnit<Millis>>,
    /// The compiler's memory limit; 2 GiB by default.
    pub compile_memory: Option<WithUnit<Bytes>>,
    /// A source is named after its public class, as in Java.
    pub named_after_class: bool,
    /// The compiler is given every source of a program that has several.
    pub takes_all_sources: bool,
    /// Sources must be UTF-8.
    pub utf8: bool,
    /// Sources are C or C++, and are read as MinGW reads them: `%I64d`, `__int64` and the names that it leaves free.
    pub mingw: bool,
    /// Text to replace in sources.
    pub replace: BTreeMap<String, String>,
    /// Stand-ins for Windows headers and units.
    pub support: Vec<String>,
    /// Flags to compile again with.
    pub retry: Vec<Retry>,
    /// Text in a source or a message that flags a failed program for a look by hand.
    pub windows_only: Vec<String>,
    /// Patterns of compiler warnings that do the same.
    pub doubtful_warnings: Vec<String>,
    /// Text in a source or a message that shows the use of a library that another machine may lack.
    pub add_ons: Vec<String>,
    /// A program that must compile and run.
    pub trial: Option<String>,
}

/// The compilers and runtimes whose messages `--explain` can read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Gcc,
    Pascal,
    Python,
    Java,
    Rust,
}

/// Flags to compile again with, when a line of the compiler's refusal matches a pattern.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Retry {
    pub when: Vec<String>,
    /// If given, the source must also hold one of these texts.
    #[serde(default)]
    pub source_has: Vec<String>,
    pub flags: Vec<String>,
}

/// The configured languages. Where two claim an extension, the earlier has it.
#[derive(Clone, Debug)]
pub struct Languages(pub Vec<Language>);

impl Languages {
    /// The defaults with a workspace's changes, key by key. A language that the workspace names comes first.
    pub fn with_changes(changes: toml::Table) -> Result<Self> {
        let mut defaults: toml::Table =
            include_str!("languages.toml").parse().expect("the defaults are valid");
        let mut merged = Vec::new();
        for (id, change) in changes {
            let mut keys = defaults.remove(&id).and_then(|keys| keys.as_table().cloned()).unwrap_or_default();
            keys.extend(change.as_table().cloned().unwrap_or_default());
            merged.push((id, keys.into()));
        }
        let languages = merged.into_iter().chain(defaults).map(|(id, keys): (_, toml::Value)| {
            let language: Language = keys.try_into().map_err(|error: toml::de::Error| {
                fault!("language-invalid", id, error = error.to_string())
            })?;
            if language.tool.is_empty() || language.compile.is_empty() && language.run.is_empty() {
                return Err(fault!("language-incomplete", id));
            }
            if !(0.01..=100.0).contains(&language.time_factor()) {
                return Err(fault!("language-time-factor", id));
            }
            let name = if language.name.is_empty() { id.clone() } else { language.name.clone() };
            let language = Language { id, name, ..language };
            let is_gcc_on_arm = cfg!(target_arch = "aarch64") && language.dialect == Some(Dialect::Gcc);
            Ok(if is_gcc_on_arm { language.like_x86() } else { language })
        });
        languages.collect::<Result<_>>().map(Self)
    }

    /// The index of the language that a file's extension, in any case, stands for.
    pub fn index_for(&self, path: &Path) -> Option<usize> {
        self.0.iter().position(|language| language.has_extension_of(path))
    }

    pub fn required_for(&self, path: &Path) -> Result<usize> {
        self.index_for(path).ok_or_else(|| fault!("language-unknown", path, extensions = self.extensions()))
    }

    pub fn knows(&self, path: &Path) -> bool {
        self.index_for(path).is_some()
    }

    /// Every extension, for messages.
    pub fn extensions(&self) -> String {
        let all = self.0.iter().flat_map(|language| &language.extensions);
        all.map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(" ")
    }
}

/// The first line of `text` that matches any of the patterns.
pub fn any_line_matches<'a>(text: &'a str, patterns: &[String]) -> Option<&'a str> {
    let patterns: Vec<_> = patterns.iter().map(|pattern| WildMatch::new(pattern)).collect();
    text.lines().map(str::trim).find(|line| patterns.iter().any(|pattern| pattern.matches(line)))
}

impl Language {
    pub fn has_extension_of(&self, path: &Path) -> bool {
        has_extension(path, &self.extensions)
    }

    /// Students write for x86-64, where `char` is signed and a product is rounded before it is added. The pragma that
    /// asks for that processor's instructions would not compile on another.
    fn like_x86(mut self) -> Self {
        self.compile.extend(["-fsigned-char", "-ffp-contract=off"].map(String::from));
        self.replace.entry("pragma GCC target".into()).or_insert("pragma GCC_target".into());
        self
    }

    /// The language with the commands of one of its checking builds.
    pub(super) fn with_checks(&self, build: &CheckingBuild) -> Self {
        let mut language = Self { is_checking: true, ..self.clone() };
        language.compile.retain(|flag| !build.without.contains(flag));
        language.compile.extend_from_slice(&build.flags);
        language
    }

    /// The limits for a checking build of a program that is graded under `limits`. Its checks take memory of their own.
    pub fn checking_limits(&self, limits: Limits) -> Limits {
        Limits { memory: Bytes(CHECKING_MEMORY * limits.memory.0.max(Bytes::mib(64).0)), ..limits }
    }

    /// A checking build's stack ends before its memory does, so that it can report where it overflowed.
    pub fn stack(&self, limits: Limits) -> Option<Bytes> {
        // AddressSanitizer does not start on a stack of an odd size.
        self.is_checking.then_some(Bytes::mib((limits.memory.0 / CHECKING_MEMORY) >> 20))
    }

    pub fn time_factor(&self) -> f64 {
        self.time_factor.unwrap_or(1.0)
    }

    pub fn compile_limits(&self) -> Limits {
        Limits {
            time: self.compile_time.map_or(Millis::seconds(30), |time| time.0),
            memory: self.compile_memory.map_or(Bytes::mib(2048), |memory| memory.0),
            output: Bytes::mib(256),
        }
    }

    /// Whether a crashed program's error output says that its runtime refused it more memory.
    pub fn ran_out_of_memory(&self, stderr: &str) -> bool {
        any_line_matches(stderr, &self.out_of_memory).is_some()
    }

    /// Why a program crashed: the meaning of its error output, or else the lines of it that say so.
    pub fn crash_summary(&self, stderr: &str) -> Message {
        for (pattern, reason) in &self.crash_reasons {
            if any_line_matches(stderr, std::slice::from_ref(pattern)).is_some() {
                return reason.to_message();
            }
        }
        let lines: Vec<_> = stderr.lines().map(str::trim).collect();
        let mut chosen = Vec::new();
        for pattern in self.crash_lines.iter().map(|pattern| WildMatch::new(pattern)) {
            let mut matching = (0..lines.len()).filter(|&index| pattern.matches(lines[index]));
            // Python's traceback ends with the innermost call, and other stack traces begin with it.
            if let Some(index) =
                if stderr.contains("most recent call last") { matching.next_back() } else { matching.next() }
            {
                let end = index + 1 + usize::from(lines[index].ends_with(':'));
                chosen.push(lines[index..end.min(lines.len())].join(" "));
            }
        }
        chosen.dedup();
        chosen.join(": ").chars().take(300).collect::<String>().to_message()
    }
}
