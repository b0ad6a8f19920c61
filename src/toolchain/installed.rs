//! Finds a language's real compiler or interpreter on this machine.

use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::language::Language;
use super::support::SUPPORT;
use crate::base::blob::{Digest, Stamp};
use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::base::message::{Message, ToMessage, msg};
use crate::store::Store;

/// How long a version manager's answer is trusted. Asking costs more than grading an unchanged class.
const TRUST_SHIM: Duration = Duration::from_secs(600);
/// The parts of an installation that its programs need.
const PARTS: [&str; 6] = ["bin", "include", "lib", "lib64", "libexec", VIRTUAL_ENVIRONMENT];
/// Marks the prefix of a Python virtual environment.
const VIRTUAL_ENVIRONMENT: &str = "pyvenv.cfg";

/// A language that is ready for use.
#[derive(Debug)]
pub struct Installed {
    pub language: Language,
    pub tool: Tool,
    /// The flags of `flags_if_installed` whose programs are present.
    pub extra_flags: Vec<String>,
    pub readable: Vec<PathBuf>,
    /// The folder of the user's own libraries; empty if there is none.
    pub libraries: PathBuf,
    /// Identifies the compiler and its settings in every program's cache key.
    pub key: Digest,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    stamp: Stamp,
    libraries: Option<PathBuf>,
}

impl Installed {
    pub fn find(language: &Language, store: &Store) -> Result<Self> {
        let tool = find_tool(language, store)?;
        let libraries = tool.libraries.clone().filter(|folder| folder.is_dir()).unwrap_or_default();
        let mut readable = vec![tool.path.clone(), libraries.clone()];
        for prefix in prefixes(&tool.path) {
            readable.extend(PARTS.iter().map(|part| prefix.join(part)));
            readable.extend(language.reads.iter().flat_map(|pattern| matching(&prefix.join(pattern))));
        }
        readable.retain(|path| path.exists());
        let mut installed = Self {
            language: language.clone(),
            tool,
            extra_flags: Vec::new(),
            readable,
            libraries,
            key: Digest::of(&()),
        };
        for (program, flags) in &language.flags_if_installed {
            // A compiler from elsewhere may pass options that the system's linkers do not know.
            let is_foreign = program.starts_with("ld.") && !installed.bin().join(program).exists();
            if !is_foreign && which::which_in(program, Some(installed.search_path()), "/").is_ok() {
                installed.extra_flags.extend(flags.iter().cloned());
            }
        }
        installed.key =
            Digest::of(&(language, &installed.tool, &installed.extra_flags, &installed.libraries, SUPPORT));
        Ok(installed)
    }

    /// The folder that holds the tool.
    pub fn bin(&self) -> &Path {
        self.tool.path.parent().unwrap_or(&self.tool.path)
    }

    /// `PATH` inside the sandbox.
    pub fn search_path(&self) -> String {
        format!("{}:/usr/bin:/bin", self.bin().display())
    }
}

fn find_tool(language: &Language, store: &Store) -> Result<Tool> {
    let Language { name, tool, install, locate, locate_libraries, version, .. } = language;
    // A compiler cache in front of the compiler could not reach its files from the sandbox.
    let is_ccache = |path: &PathBuf| path.canonicalize().is_ok_and(|real| real.ends_with("ccache"));
    let found =
        which::which_all(tool).into_iter().flatten().find(|path| !is_ccache(path)).ok_or_else(|| {
            let remedy = if install.is_empty() { msg!("language-install-it") } else { install.to_message() };
            fault!("language-tool-missing", name, tool, remedy)
        })?;
    let choices = ["PYENV_VERSION", "RUSTUP_TOOLCHAIN"].map(|name| std::env::var(name).ok());
    let key = Digest::of(&(
        "tool",
        found.to_string_lossy(),
        stamp(&found)?,
        locate,
        locate_libraries,
        version,
        choices,
    ));
    if let Some((known, asked)) = store.get::<(Tool, SystemTime)>(key)
        && stamp(&known.path).is_ok_and(|stamp| stamp == known.stamp)
        && (locate.is_empty() || asked.elapsed().is_ok_and(|age| age < TRUST_SHIM))
    {
        return Ok(known);
    }

    let mut path = if locate.is_empty() { found.clone() } else { first_line(&found, locate)?.into() };
    let own_name = found.file_name().unwrap_or_default();
    if path.is_dir() {
        path = path.join("bin").join(own_name);
    }
    let real = files::canonicalize(&path)?;
    // Some drivers, such as clang++, choose their language by the name that they are called by.
    let by_name = real.with_file_name(own_name);
    // A virtual environment's interpreter is a link, and finds its libraries only when it is called through that.
    if !prefix_of(&path).join(VIRTUAL_ENVIRONMENT).exists() {
        path = if by_name.canonicalize().is_ok_and(|same| same == real) { by_name } else { real };
    }
    let libraries = if locate_libraries.is_empty() { None } else { first_line(&path, locate_libraries).ok() };
    let libraries = libraries.map(PathBuf::from).filter(|folder| folder.is_absolute());
    let version = first_line(&path, version.as_deref().unwrap_or(&["--version".into()])).unwrap_or_default();
    let answer = (Tool { stamp: stamp(&path)?, path, version, libraries }, SystemTime::now());
    store.put(key, &answer)?;
    Ok(answer.0)
}

fn prefix_of(tool: &Path) -> &Path {
    tool.ancestors().nth(2).unwrap_or(Path::new("/"))
}

/// The installations that a tool belongs to: its own, and those that its links lead through.
fn prefixes(tool: &Path) -> Vec<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let steps = std::iter::successors(Some(tool.to_owned()), follow).take(40).chain(tool.canonicalize());
    // The sandbox can show a folder only under a name without `..`.
    let plain = |prefix: &Path| {
        let climbs = prefix.components().any(|part| part == Component::ParentDir);
        if climbs { prefix.canonicalize().ok() } else { Some(prefix.to_owned()) }
    };
    let mut prefixes: Vec<_> = steps.filter_map(|step| plain(prefix_of(&step))).collect();
    prefixes.dedup();
    prefixes
}

/// The paths that match a pattern with `*` in its last part.
fn matching(pattern: &Path) -> Vec<PathBuf> {
    let wanted = wildmatch::WildMatch::new(&pattern.file_name().unwrap_or_default().to_string_lossy());
    let beside = pattern.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    beside
        .filter(|entry| wanted.matches(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}

fn stamp(path: &Path) -> Result<Stamp> {
    Ok(Stamp::from(&files::metadata(path)?))
}

fn first_line(program: &Path, arguments: &[String]) -> Result<String> {
    let command = format!("{} {}", program.display(), arguments.join(" "));
    let failed = |cause: Message| fault!("language-command-failed", command, cause);
    let output = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| failed(error.to_message()))?;
    if !output.status.success() {
        return Err(failed(Message::text(String::from_utf8_lossy(&output.stderr).trim())));
    }
    let text = if output.stdout.is_empty() { output.stderr } else { output.stdout };
    Ok(String::from_utf8_lossy(&text).lines().next().unwrap_or_default().trim().into())
}
