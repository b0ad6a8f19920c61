//! A served contest with its teacher and its students signed in.

use std::process::Command;

use serde_json::{Value, json};

use super::served::{Client, Reply, Server, make_accounts};
use crate::classroom::{history, with_problems};
use crate::support::{Workspace, eventually};

/// With one slot, the order of the results is that of the queue.
pub const SERVE: &str = "serve --listen 127.0.0.1:0 --json -j1";

pub struct Contest {
    pub server: Server,
    pub teacher: Client,
    pub students: Vec<Client>,
    pub workspace: Workspace,
}

/// With the problem `a`, and these settings.
pub fn workspace(settings: &str) -> Workspace {
    let workspace = with_problems(&["a"]);
    workspace.write("judge.toml", settings);
    workspace
}

/// A program that takes a while, and whose results no other shares.
pub fn slow(program: &str, number: usize) -> String {
    format!("import time\ntime.sleep(0.2)\n{program}# {number}\n")
}

impl Contest {
    pub fn new(settings: &str, students: usize) -> Self {
        Self::of(workspace(settings), students)
    }

    pub fn of(workspace: Workspace, students: usize) -> Self {
        Self::served_by(workspace.command(SERVE), workspace, students)
    }

    pub fn served_by(command: Command, workspace: Workspace, students: usize) -> Self {
        let mut accounts = Vec::from_iter(make_accounts(&workspace, students));
        accounts.sort();
        let server = Server::of(command);
        let students = accounts.iter().map(|(id, password)| server.sign_in(id, password)).collect();
        Self { teacher: server.teacher(), server, students, workspace }
    }

    /// Kills the server, and starts another. Everybody stays signed in.
    pub fn restart(&mut self) {
        self.server.process.kill().unwrap();
        self.server.process.wait().unwrap();
        self.server = Server::of(self.workspace.command(SERVE));
        for client in self.students.iter_mut().chain([&mut self.teacher]) {
            client.address = self.server.stranger().address;
        }
    }

    pub fn press(&self, action: &str) -> Reply {
        self.teacher.post("/api/teacher/clock", json!({ "action": action, "minutes": 60 }))
    }

    pub fn overview(&self) -> Value {
        self.teacher.get("/api/teacher/overview").is(200).json()
    }

    pub fn notices(&self) -> String {
        self.overview()["notices"].to_string()
    }

    /// The true scoreboard's rows.
    pub fn board(&self) -> Value {
        self.teacher.get("/api/scoreboard").is(200).json()["rows"].take()
    }

    pub fn wait_until_idle(&self) {
        eventually("an empty queue", || {
            let overview = self.overview();
            overview["queued"] == 0 && overview["regrading"] == 0
        });
    }

    /// How many results were stored between this student's last upload and its result, and how many after that.
    pub fn results_around(&self, student: &str) -> (usize, usize) {
        let entries = history(&self.workspace);
        let upload = entries.iter().rposition(|own| own["kind"] == "submission" && own["student"] == student);
        let results = entries[upload.unwrap()..].iter().filter(|own| own["kind"] == "evaluation");
        let before = results.clone().position(|own| own["student"] == student).unwrap();
        (before, results.count() - before - 1)
    }
}
