//! A scratch workspace, and the binary run inside it.

use std::fs::{File, Permissions};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const SUM_PY: &str = "print(sum(map(int, input().split())))\n";

pub struct Workspace {
    folder: TempDir,
    cache: PathBuf,
    pub environment: Vec<(String, String)>,
    everywhere: bool,
}

/// The user called `nobody`.
const ORDINARY_USER: u32 = 65534;

/// A program that runs its arguments as WSL does with mirrored networking.
static HOLD_LISTENER: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hold_listener");
    // Another process of tests may be running the last one.
    let new = path.with_extension(std::process::id().to_string());
    Ran::of(Command::new("gcc").arg(repository().join("tests/cli/hold_listener.c")).arg("-o").arg(&new))
        .exits(0);
    std::fs::rename(new, &path).unwrap();
    path
});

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
pub fn outside_data(name: &str) -> PathBuf {
    repository().join("../shared/data").join(name)
}

/// A C program with the usual headers.
pub fn c(body: &str) -> String {
    let headers = [
        "arpa/inet",
        "errno",
        "fcntl",
        "pthread",
        "signal",
        "sys/file",
        "sys/mman",
        "sys/prctl",
        "sys/ptrace",
        "sys/resource",
        "sys/shm",
        "sys/un",
        "sys/xattr",
        "stdio",
        "stdlib",
        "string",
        "sys/stat",
        "sys/wait",
        "time",
        "unistd",
    ];
    let includes: String = headers.iter().map(|header| format!("#include <{header}.h>\n")).collect();
    format!("#define _GNU_SOURCE\n{includes}int main(int argc, char **argv) {{\n{body}\n}}\n")
}

impl Workspace {
    /// All tests share one cache, as several graders may.
    pub fn new() -> Self {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        Self { folder: TempDir::new().unwrap(), cache, environment: Vec::new(), everywhere: false }
    }

    /// With the problem `sum`, whose one test is `1 2`, and these settings.
    pub fn with_sum(settings: &str) -> Self {
        let workspace = Self::new();
        workspace.write("problems/sum/problem.toml", settings);
        workspace.write("problems/sum/1.in", "1 2\n").write("problems/sum/1.ans", "3\n");
        workspace
    }

    /// From now on each program must get the same verdict in every sandbox.
    pub fn everywhere(self) -> Self {
        Self { everywhere: true, ..self }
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
        let mut command = self.program(env!("CARGO_BIN_EXE_judge"));
        command.args(arguments.split_whitespace());
        command
    }

    /// Another program, started as `judge` is.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.path("")).stdin(Stdio::null());
        // The locale chooses the language of messages.
        command.env("LC_ALL", "C");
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

    /// The command in each sandbox as this user, below a seccomp listener and, for root, as an ordinary user too.
    pub fn in_every_sandbox(&self, arguments: &str) -> Vec<Command> {
        static BINARY: LazyLock<File> = LazyLock::new(|| File::open(env!("CARGO_BIN_EXE_judge")).unwrap());
        let mut commands = Vec::new();
        for mode in ["namespaces", "landlock"] {
            // Each has a cache of its own, so that it compiles for itself.
            let mut own = self.command(&format!("{arguments} --sandbox {mode}"));
            own.env("JUDGE_CACHE_DIR", self.path(&format!("cache-{mode}")));
            if rustix::process::geteuid().is_root() {
                std::fs::set_permissions(self.path(""), Permissions::from_mode(0o777)).unwrap();
                // The binary's path, and root's own compilers, may be closed to other users.
                let mut ordinary = Command::new(format!("/proc/self/fd/{}", BINARY.as_raw_fd()));
                ordinary
                    .args(own.get_args())
                    .current_dir(self.path(""))
                    .uid(ORDINARY_USER)
                    .gid(ORDINARY_USER);
                ordinary.env("PATH", "/usr/bin:/bin:/usr/local/bin").env("LC_ALL", "C");
                ordinary.envs(self.environment.iter().cloned());
                ordinary.env("JUDGE_CACHE_DIR", self.path(&format!("cache-ordinary-{mode}")));
                commands.extend((!arguments.contains(".rs ")).then_some(ordinary));
            }
            let mut traced = self.program(HOLD_LISTENER.to_str().unwrap());
            traced.arg(own.get_program()).args(own.get_args());
            traced.env("JUDGE_CACHE_DIR", self.path(&format!("cache-traced-{mode}")));
            commands.extend([traced, own]);
        }
        commands
    }

    /// Saves a program, runs it, and asserts its verdict and a part of the reason.
    #[track_caller]
    pub fn expect(&self, name: &str, source: impl AsRef<[u8]>, verdict: &str, reason: &str) -> Value {
        let arguments = format!("run {name} --json");
        self.write(name, source);
        let mut result = Value::Null;
        for mut command in
            if self.everywhere { self.in_every_sandbox(&arguments) } else { vec![self.command(&arguments)] }
        {
            result = Ran::of(&mut command).json();
            assert_eq!(result["verdict"], verdict, "{command:?}\n{result:#}");
            assert!(
                result["message"].as_str().unwrap().contains(reason),
                "no `{reason}` from {command:?}\n{result:#}"
            );
        }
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

/// A zip of these files; a name that ends in `/` is a folder.
pub fn zip(files: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, contents.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..1200).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        holds()
    });
    assert!(held, "{what} never happened");
}
