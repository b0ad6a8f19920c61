//! A scratch workspace, and the binary run inside it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const SUM_PY: &str = "print(sum(map(int, input().split())))\n";

pub struct Workspace {
    folder: TempDir,
    cache: PathBuf,
    pub environment: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A file of outside data, which is not part of the project.
pub fn outside_data(name: &str) -> Option<String> {
    let text = std::fs::read_to_string(repository().join("../shared/data").join(name)).ok();
    if text.is_none() {
        eprintln!("skipped: the outside data {name} is absent");
    }
    text
}

/// A C program with the usual headers.
pub fn c(body: &str) -> String {
    let headers =
        ["errno", "fcntl", "signal", "stdio", "stdlib", "string", "sys/stat", "sys/wait", "time", "unistd"];
    let includes: String = headers.iter().map(|header| format!("#include <{header}.h>\n")).collect();
    format!("#define _GNU_SOURCE\n{includes}int main(int argc, char **argv) {{\n{body}\n}}\n")
}

impl Workspace {
    /// All tests share one cache, as several graders may.
    pub fn new() -> Self {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        Self { folder: TempDir::new().unwrap(), cache, environment: Vec::new() }
    }

    /// With the problem `sum`, whose one test is `1 2`, and these settings.
    pub fn with_sum(settings: &str) -> Self {
        let workspace = Self::new();
        workspace.write("problems/sum/problem.toml", settings);
        workspace.write("problems/sum/1.in", "1 2\n").write("problems/sum/1.ans", "3\n");
        workspace
    }

    pub fn with_own_cache(mut self) -> Self {
        self.cache = self.path("cache");
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file or folder of the repository to the same place here.
    pub fn copy(&self, name: &str) -> &Self {
        for entry in walkdir::WalkDir::new(repository().join(name)).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                let inside = entry.path().strip_prefix(repository()).unwrap();
                self.write(inside.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
            }
        }
        self
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(arguments.split_whitespace()).current_dir(self.path("")).stdin(Stdio::null());
        command.env("JUDGE_CACHE_DIR", &self.cache).envs(self.environment.iter().cloned());
        command
    }

    pub fn judge(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str, status: i32) -> Value {
        self.judge(&format!("{arguments} --json")).exits(status).json()
    }

    /// Saves a program, and returns what `judge run` says of it.
    pub fn run(&self, name: &str, source: impl AsRef<[u8]>) -> Value {
        self.write(name, source).judge(&format!("run {name} --json")).json()
    }

    /// Asserts a program's verdict, and a part of the reason.
    #[track_caller]
    pub fn expect(&self, name: &str, source: impl AsRef<[u8]>, verdict: &str, reason: &str) -> Value {
        let result = self.run(name, source);
        assert_eq!(result["verdict"], verdict, "{result:#}");
        assert!(result["message"].as_str().unwrap().contains(reason), "no `{reason}` in {result:#}");
        result
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// One field of every element of a JSON array, joined by spaces.
pub fn column(rows: &Value, pointer: &str) -> String {
    let text = |row: &Value| {
        let value = row.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} in {row:#}"));
        value
            .as_str()
            .map(String::from)
            .or(value.as_f64().map(|number| number.to_string()))
            .unwrap_or(value.to_string())
    };
    rows.as_array().unwrap().iter().map(text).collect::<Vec<_>>().join(" ")
}
