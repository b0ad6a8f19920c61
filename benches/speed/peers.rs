//! The other graders, installed from PyPI into the scratch folder when they are first wanted.

use std::path::Path;
use std::process::Command;

use crate::timing::{scratch, write};

/// Each command, and the packages behind it. oj needs `distutils`, which setuptools supplies.
const PEERS: [(&str, &[&str]); 4] = [
    ("pisek", &["pisek==2.3.2"]),
    ("oj", &["online-judge-tools==11.5.1", "setuptools"]),
    ("verifyproblem", &["problemtools==1.20260907"]),
    ("bt", &["bapctools==2026.10.0"]),
];

pub fn is_left_out(name: &str) -> bool {
    std::env::var("BENCH_PEERS").is_ok_and(|wanted| wanted.split(',').all(|wanted| wanted != name))
}

/// The command's path; `None` if `BENCH_PEERS` lists others only.
pub fn peer(name: &str) -> Option<String> {
    if is_left_out(name) {
        return None;
    }
    let home = scratch().join("peers").join(name);
    let command = home.join("bin").join(name);
    if !command.exists() {
        let (_, packages) = PEERS.iter().find(|(known, _)| *known == name).expect("a known peer");
        let python = std::env::var("BENCH_PYTHON").unwrap_or("python3".into());
        let succeeds = |command: &mut Command| command.status().is_ok_and(|status| status.success());
        assert!(
            succeeds(Command::new(python).args(["-m", "venv", "--clear"]).arg(&home))
                && succeeds(Command::new(home.join("bin/pip")).args(["install", "-qq"]).args(*packages)),
            "{name} cannot be installed; set BENCH_PYTHON to Python 3.12 or later, or leave it out of BENCH_PEERS"
        );
    }
    Some(command.display().to_string())
}

/// The command for `oj`, with a note in its cache that keeps it from looking for updates.
pub fn oj(folder: &Path) -> Option<String> {
    let checked = serde_json::json!({ "time": u32::MAX, "version": "0.0.0" });
    let note = serde_json::json!({ "online-judge-tools": checked, "online-judge-api-client": checked });
    write(folder, "xdg/online-judge-tools/pypi.json", note.to_string());
    Some(format!("XDG_CACHE_HOME={}/xdg {}", folder.display(), peer("oj")?))
}
