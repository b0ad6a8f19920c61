//! What this Linux runs inside, where that keeps the sandbox from starting or a room from reaching the server.

use std::path::Path;
use std::process::Command;

use crate::base::message::{Message, msg};
use crate::sandbox::Mode;

/// The remedy, if this is WSL with a network of its own that other computers cannot enter.
pub fn wsl_advice() -> Option<Message> {
    let release = rustix::system::uname().release().to_string_lossy().to_lowercase();
    // Docker Desktop's containers run on WSL's kernel too.
    if std::env::var_os("WSL_DISTRO_NAME").is_none() && (!release.contains("microsoft") || is_docker()) {
        return None;
    }
    // A WSL that is too old for this program has only NAT.
    let asked = Command::new("wslinfo").arg("--networking-mode").output();
    let is_nat = asked.ok().is_none_or(|said| matches!(said.stdout.trim_ascii(), b"nat" | b""));
    is_nat.then(|| msg!("host-wsl-nat"))
}

/// The remedies for a container with Docker's defaults, in which `sandbox` is the mode that works.
pub fn docker_advice(sandbox: Option<Mode>) -> Vec<Message> {
    if !is_docker() {
        return Vec::new();
    }
    let lacks_sandbox = sandbox.is_none().then(|| msg!("host-docker-sandbox"));
    lacks_sandbox.into_iter().chain([msg!("host-docker-port")]).collect()
}

fn is_docker() -> bool {
    Path::new("/.dockerenv").exists()
}
