//! Confinement by Landlock, for machines that refuse user namespaces.
//!
//! Landlock guards the contents of files. The filter and the supervisor guard what it does not: names and sizes,
//! modes, signals, sockets and disk space.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, path_beneath_rules,
};

use super::system_paths::DEVICES;
use super::wire::Ready;
use crate::base::fault::fault;

/// Older kernels enforce the part of this that they know, and the filter covers the rest.
const WANTED: ABI = ABI::V5;

pub fn enter(readable: &[PathBuf], scratch: &Path) -> io::Result<Ready> {
    let restrict = || {
        Ruleset::default()
            .handle_access(AccessFs::from_all(WANTED))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile))?
            .add_rules(path_beneath_rules(["/dev/null"], AccessFs::WriteFile))?
            .add_rules(path_beneath_rules([scratch], AccessFs::from_all(WANTED)))?
            .restrict_self()
    };
    if restrict().map_err(io::Error::other)?.ruleset == RulesetStatus::NotEnforced {
        return Err(fault!("sandbox-no-landlock").into());
    }
    std::env::set_current_dir(scratch)?;
    Ok(Ready { pid: rustix::process::getpid().as_raw_pid(), home: scratch.to_string_lossy().into_owned() })
}
