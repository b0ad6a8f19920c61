//! A server on loopback, and a plain HTTP client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::timing::{judge, prepared, shell, write};

const RULES: &str =
    "[contest]\nstart = 2020-01-01T00:00:00Z\ninterval = '0s'\nfeedback = 'marks'\nscoreboard = 'live'\n";

/// It is killed when it is dropped.
pub struct Server {
    process: Child,
    address: String,
    teacher_token: String,
}

pub struct Client {
    address: String,
    token: String,
}

impl Server {
    /// Starts a contest from an empty cache, and signs in so many students.
    pub fn start(folder: &Path, students: usize) -> (Self, Vec<Client>) {
        write(folder, "judge.toml", RULES);
        let ids: String = (0..students).map(|number| format!("s{number:02}\n")).collect();
        write(folder, "list.csv", format!("id\n{ids}"));
        let (_, made) = shell(folder, "rm -rf cache marks; $JUDGE accounts list.csv --out marks --json");
        let made: Value = serde_json::from_str(&made).expect("the accounts are JSON");

        let mut command = prepared(Command::new(judge()), folder);
        command.args(["serve", "-j2", "--out", "marks", "--listen", "127.0.0.1:0", "--json"]);
        let process = command.stdout(Stdio::piped()).spawn().expect("judge starts");
        let mut server = Self { process, address: String::new(), teacher_token: String::new() };
        let (output, mut line) = (server.process.stdout.as_mut().expect("it is piped"), String::new());
        BufReader::new(output).read_line(&mut line).expect("the server speaks");
        let said: Value = serde_json::from_str(&line).expect("the server says where it is");
        let after = |name: &str, mark| Some(said[name].as_str()?.split_once(mark)?.1.to_owned());
        server.address = after("url", "://").expect("an address");
        server.teacher_token = after("teacher_url", "token=").expect("a token");

        let sign_in = |own: &Value| {
            server.client("/api/login", json!({ "id": own["id"], "password": own["password"] }))
        };
        let clients = made["accounts"].as_array().expect("a list").iter().map(sign_in).collect();
        (server, clients)
    }

    pub fn teacher(&self) -> Client {
        self.client("/api/setup", json!({ "token": self.teacher_token, "password": "a long password" }))
    }

    fn client(&self, path: &str, proof: Value) -> Client {
        let stranger = Client { address: self.address.clone(), token: String::new() };
        let token =
            stranger.json("POST", path, &proof.to_string())["token"].as_str().expect("a token").into();
        Client { token, ..stranger }
    }

    /// Of the server alone, without the compilers and programs that it starts.
    pub fn peak_kib(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).expect("it runs");
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        peak.and_then(|peak| peak.parse().ok()).expect("the kernel gives the peak")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Client {
    /// Each request pays for a connection of its own.
    pub fn send(&self, method: &str, path: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).expect("the server listens");
        stream.set_read_timeout(Some(Duration::from_secs(120))).expect("the limit is set");
        let request = format!(
            "{method} {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\nAuthorization: Bearer {}\r\n\
             Content-Length: {}\r\n\r\n{body}",
            self.address,
            self.token,
            body.len()
        );
        stream.write_all(request.as_bytes()).expect("the request is sent");
        stream
    }

    /// The body of the answer, which must be a success: a refusal would pass for speed.
    pub fn request(&self, method: &str, path: &str, body: &str) -> String {
        let mut bytes = Vec::new();
        self.send(method, path, body).read_to_end(&mut bytes).expect("the server answers");
        let mut answer = String::from_utf8_lossy(&bytes).into_owned();
        assert!(answer.starts_with("HTTP/1.1 20"), "{method} {path}: {answer}");
        answer.split_off(answer.find("\r\n\r\n").expect("the head ends") + 4)
    }

    pub fn json(&self, method: &str, path: &str, body: &str) -> Value {
        serde_json::from_str(&self.request(method, path, body)).expect("the answer is JSON")
    }

    /// Returns the submission's path in the API.
    pub fn submit(&self, source: &str) -> String {
        let program = json!({ "problem": "distinct", "file": "distinct.cpp", "source": source });
        format!("/api/submissions/{}", self.json("POST", "/api/submissions", &program.to_string())["id"])
    }

    /// Asks after each `pause`, until the submission is graded.
    pub fn verdict(&self, submission: &str, pause: Duration) -> String {
        let deadline = Instant::now() + Duration::from_secs(900);
        loop {
            let shown = self.json("GET", submission, "");
            if shown["state"] == "done" {
                return shown["verdict"].as_str().unwrap_or_else(|| panic!("{shown}")).into();
            }
            assert!(Instant::now() < deadline, "it is never graded: {shown}");
            std::thread::sleep(pause);
        }
    }
}
