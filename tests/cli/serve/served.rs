//! A server of the test's own on loopback, and a plain HTTP client for it.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Workspace, eventually};

/// The start of a `[contest]` that has begun and never makes a student wait.
pub const RUNNING: &str = "[contest]\nstart = 2020-01-01T00:00:00Z\ninterval = '0s'\n";
pub const TEACHERS_PASSWORD: &str = "a long password";

/// It is killed when it is dropped.
pub struct Server {
    pub process: Child,
    pub url: String,
    pub teacher_url: String,
}

#[derive(Clone)]
pub struct Client {
    /// The host and the port.
    pub address: String,
    pub token: Option<String>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
}

/// Gives `student-01` and so on their accounts in `marks`, and returns the new passwords by id.
pub fn make_accounts(workspace: &Workspace, count: usize) -> HashMap<String, String> {
    let ids: String = (1..=count).map(|number| format!("student-{number:02}\n")).collect();
    let made = workspace.write("list.csv", format!("id\n{ids}")).json("accounts list.csv --out marks", 0);
    let entry = |own: &Value| Some((own["id"].as_str()?.to_owned(), own["password"].as_str()?.to_owned()));
    made["accounts"].as_array().unwrap().iter().filter_map(entry).collect()
}

impl Server {
    pub fn start(workspace: &Workspace) -> Self {
        Self::of(workspace.command("serve --listen 127.0.0.1:0 --json"))
    }

    /// `command` serves with `--json`.
    pub fn of(mut command: Command) -> Self {
        let (mut process, mut line) = (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let mut server = Self { process, url: String::new(), teacher_url: String::new() };
        let said: Value = serde_json::from_str(&line).unwrap();
        let text = |name: &str| said[name].as_str().unwrap_or_else(|| panic!("{said}")).to_owned();
        (server.url, server.teacher_url) = (text("url"), text("teacher_url"));
        server
    }

    pub fn stranger(&self) -> Client {
        Client { address: self.url.split_once("://").unwrap().1.into(), token: None }
    }

    #[track_caller]
    pub fn sign_in(&self, id: &str, password: &str) -> Client {
        self.with_token(self.stranger().post("/api/login", json!({ "id": id, "password": password })))
    }

    /// Uses the teacher's link, which works once.
    #[track_caller]
    pub fn teacher(&self) -> Client {
        let token = self.teacher_url.split_once("token=").unwrap().1;
        self.with_token(
            self.stranger().post("/api/setup", json!({ "token": token, "password": TEACHERS_PASSWORD })),
        )
    }

    #[track_caller]
    fn with_token(&self, reply: Reply) -> Client {
        Client { token: reply.is(200).json()["token"].as_str().map(String::from), ..self.stranger() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Client {
    /// Sends a request, and leaves its answer unread. Each of the further `headers` ends in CR LF.
    pub fn send(&self, method: &str, path: &str, headers: &str, body: &[u8]) -> std::io::Result<TcpStream> {
        let mut stream = TcpStream::connect(&self.address)?;
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        let token =
            self.token.as_ref().map(|token| format!("Authorization: Bearer {token}\r\n")).unwrap_or_default();
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n{token}{headers}Content-Length: {}\r\n\r\n",
            self.address,
            body.len()
        );
        stream.write_all(&[head.as_bytes(), body].concat())?;
        Ok(stream)
    }

    /// `None` if the server gave no answer.
    pub fn request(&self, method: &str, path: &str, headers: &str, body: &[u8]) -> Option<Reply> {
        Reply::read(self.send(method, path, headers, body).ok()?)
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Reply {
        self.request("GET", path, "", b"").expect(path)
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.request("POST", path, "", body.to_string().as_bytes()).expect(path)
    }

    /// The problem is the one that the file is named after.
    #[track_caller]
    pub fn submit(&self, file: &str, source: &str) -> Reply {
        let problem = file.split('.').next().unwrap();
        self.post("/api/submissions", json!({ "problem": problem, "file": file, "source": source }))
    }

    /// Waits until a submission has been graded.
    #[track_caller]
    pub fn result(&self, id: &Value) -> Value {
        let now = || self.get(&format!("/api/submissions/{id}")).is(200).json();
        eventually("grading", || now()["state"] == "done");
        now()
    }

    /// Hands a program in, and waits for its result.
    #[track_caller]
    pub fn graded(&self, file: &str, source: &str) -> Value {
        self.result(&self.submit(file, source).is(201).json()["id"])
    }
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Option<Self> {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n")?;
        Some(Self {
            status: head.split(' ').nth(1)?.parse().ok()?,
            head: head.to_lowercase(),
            body: body.into(),
        })
    }

    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.body);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.body.contains(text), "no `{text}` in {}", self.body);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
