//! A real NATS server on loopback, workers for it, and enough of its protocol to listen in.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::{Workspace, eventually};

/// A process that ends with this value. Its output is in its workspace, as `log` and `out`.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command, workspace: &Workspace) -> Self {
        let [out, log] = ["out", "log"].map(|name| Stdio::from(File::create(workspace.path(name)).unwrap()));
        Self(command.stdout(out).stderr(log).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Nats {
    pub home: Workspace,
    pub port: u16,
    process: Option<Running>,
}

pub struct Worker {
    process: Option<Running>,
    pub home: Workspace,
}

impl Nats {
    /// Not started yet, and without `nats.conf`.
    pub fn reserve() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        Self { home: Workspace::new(), port, process: None }
    }

    pub fn start(settings: &str) -> Self {
        let mut nats = Self::reserve();
        nats.home.write(
            "nats.conf",
            format!("listen: '127.0.0.1:{}'\njetstream {{ store_dir: data }}\n{settings}", nats.port),
        );
        nats.resume();
        nats
    }

    pub fn kill(&mut self) {
        self.process = None;
    }

    pub fn resume(&mut self) {
        let mut server = self.home.program("nats-server");
        server
            .args(["--config", "nats.conf"])
            .env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        self.process = Some(Running::start(&mut server, &self.home));
        eventually("the server", || self.home.read("log").contains("Server is ready"));
    }

    pub fn queue(&self) -> String {
        format!("--queue nats://127.0.0.1:{}", self.port)
    }

    /// A worker with an empty folder, a cache of its own and, for its results to show, a host name.
    pub fn worker(&self, name: &str, settings: &str) -> Worker {
        let home = Workspace::new().with_own_cache();
        home.write("judge.toml", settings);
        Worker::start(home, &format!("hostname {name}; exec $JUDGE worker -j2 {}", self.queue()))
    }

    pub fn listen(&self, subject: &str) -> Listener {
        let mut listener = Listener(BufReader::new(TcpStream::connect(("127.0.0.1", self.port)).unwrap()));
        listener.0.get_ref().set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        listener.send(&format!("CONNECT {{\"verbose\":false}}\r\nSUB {subject} 1"));
        listener.heard();
        listener
    }

    pub fn ask(&self, subject: &str, question: &str) -> Value {
        let mut listener = self.listen("answer");
        listener.send(&format!("PUB {subject} answer {}\r\n{question}", question.len()));
        listener.next()
    }

    pub fn is_empty(&self) -> bool {
        self.ask("$JS.API.STREAM.NAMES", "")["total"] == 0
    }
}

impl Worker {
    pub fn start(home: Workspace, script: &str) -> Self {
        let mut command = home.program("unshare");
        command
            .args(["--map-root-user", "--uts", "--mount", "bash", "-c", script])
            .env("JUDGE", env!("CARGO_BIN_EXE_judge"));
        let worker = Self { process: Some(Running::start(&mut command, &home)), home };
        eventually("the worker", || worker.home.read("log").contains("waits for work"));
        worker
    }

    pub fn kill(&mut self) {
        self.process = None;
    }
}

pub struct Listener(BufReader<TcpStream>);

impl Listener {
    fn send(&mut self, lines: &str) {
        write!(self.0.get_mut(), "{lines}\r\n").unwrap();
    }

    /// The next message; `None` at the answer to a ping.
    fn message(&mut self) -> Option<Value> {
        loop {
            let mut line = String::new();
            assert!(self.0.read_line(&mut line).unwrap() > 0);
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["PONG"] => return None,
                ["PING"] => self.send("PONG"),
                ["MSG", .., size] => {
                    let mut body = vec![0; size.parse().unwrap()];
                    self.0.read_exact(&mut body).unwrap();
                    return Some(serde_json::from_slice(&body).unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    pub fn next(&mut self) -> Value {
        self.message().unwrap()
    }

    /// The messages that have come so far.
    pub fn heard(&mut self) -> Vec<Value> {
        self.send("PING");
        std::iter::from_fn(|| self.message()).collect()
    }
}
