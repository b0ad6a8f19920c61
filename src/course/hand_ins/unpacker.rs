//! Has `bsdtar` turn an archive that only it can read into a tar. It runs in the sandbox, as a student's program does.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use super::found::Unread;
use crate::base::archive::damaged;
use crate::base::blob::Blob;
use crate::base::fault::{Fault, Result, fault};
use crate::base::paths::shown;
use crate::base::units::{Bytes, Millis};
use crate::sandbox::{Ending, Executable, Limit, Limits, Request, Sandbox};

/// `most` bounds the archive, and the tar.
pub fn as_tar(
    sandbox: &Sandbox,
    archive: &mut dyn Read,
    path: &Path,
    most: Bytes,
) -> Result<BufReader<File>, Unread> {
    let ours = |fault: Fault| Unread { fault: fault.about(path), is_damaged: false };
    let Some(tool) = which::which("bsdtar").ok().and_then(|tool| tool.canonicalize().ok()) else {
        return Err(Unread { fault: fault!("no-unpacker", path), is_damaged: false });
    };
    let too_large = || fault!("archive-too-large", name = path, limit = most).into();
    let mut bytes = Vec::new();
    archive.take(most.0 + 1).read_to_end(&mut bytes).map_err(|error| ours(error.into()))?;
    if bytes.len() as u64 > most.0 {
        return Err(too_large());
    }
    if is_rar_without_end(&bytes) {
        return Err(fault!("unread-archive", path).into());
    }
    // One that is not the system's has its libraries beside it.
    let bin = tool.parent().unwrap_or(&tool);
    let readable = [bin.to_owned(), bin.with_file_name("lib")];
    let request = Request {
        readable: readable.into_iter().filter(|folder| folder.is_dir()).collect(),
        executable: Executable::Installed(tool),
        arguments: ["-cf", "-", "--format=pax", "@-"].map(String::from).into(),
        // In any other locale it refuses names with accents.
        environment: vec!["LC_ALL=C.UTF-8".into()],
        files: Vec::new(),
        stdin: Some(Blob::new(bytes)),
        case_blind: Vec::new(),
        collect: Vec::new(),
        limits: Limits { time: Millis(60_000), memory: Bytes::mib(1024), output: most },
        stack: None,
        fork_server: None,
    };
    let mut outcome = sandbox.run(&request).map_err(ours)?;
    let said = outcome.stderr_tail().map_err(|error| ours(error.into()))?;
    let said = String::from_utf8_lossy(&said);
    let failure = || damaged(&shown(path), &said.lines().next().unwrap_or("bsdtar"));
    match outcome.ending {
        Ending::Exited(0) => {
            outcome.stdout.rewind().map_err(|error| ours(error.into()))?;
            Ok(BufReader::new(outcome.stdout))
        }
        Ending::Exceeded(Limit::Output) => Err(too_large()),
        ending => Err(Unread { fault: failure(), is_damaged: ending == Ending::Exited(1) }),
    }
}

/// `bsdtar` does not notice a RAR that is cut off between two files. A whole one closes with an end block, which is
/// of type 5 in RAR 5 and of type 0x7b before that.
fn is_rar_without_end(bytes: &[u8]) -> bool {
    bytes.starts_with(b"Rar!") && !matches!(bytes, [.., 3, 5, _, 0] | [.., 0x7b, _, _, 7, 0])
}
