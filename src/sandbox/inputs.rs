//! Standard inputs. Each is a copy in memory, so that a program holds no descriptor of a real file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsRawFd;
use std::sync::{Arc, Mutex, OnceLock};

use rustix::fs::{MemfdFlags, SealFlags};

use crate::base::blob::{Blob, Digest};

/// Below this size a copy costs less than the start of a program.
const WORTH_SHARING: u64 = 256 << 10;
/// Each shared copy holds a descriptor.
const MOST_SHARED: usize = 256;

type Copy = Arc<OnceLock<Option<File>>>;

/// Large inputs that are wanted a second time are kept for all later runs, in up to an eighth of the machine's memory.
#[derive(Default)]
pub struct Inputs(Mutex<Known>);

#[derive(Default)]
struct Known {
    seen: HashMap<Digest, Option<Copy>>,
    shared: usize,
    bytes: u64,
}

impl Inputs {
    /// The input, from its start.
    pub fn open(&self, input: &Blob) -> io::Result<File> {
        if let Some(copy) = self.shared_copy(input)
            && let Some(file) = copy.get_or_init(|| sealed_copy("stdin", input).ok())
        {
            // Opening it again gives this run a position of its own.
            return File::open(format!("/proc/self/fd/{}", file.as_raw_fd()));
        }
        sealed_copy("stdin", input)
    }

    fn shared_copy(&self, input: &Blob) -> Option<Copy> {
        if input.size() < WORTH_SHARING || !input.is_named_file() {
            return None;
        }
        let machine = rustix::system::sysinfo();
        let room = machine.totalram * u64::from(machine.mem_unit) / 8;
        let Known { seen, shared, bytes } = &mut *self.0.lock().unwrap();
        let is_repeat = seen.contains_key(&input.digest());
        let copy = seen.entry(input.digest()).or_default();
        if is_repeat && copy.is_none() && *shared < MOST_SHARED && *bytes + input.size() <= room {
            (*copy, *shared, *bytes) = (Some(Copy::default()), *shared + 1, *bytes + input.size());
        }
        copy.clone()
    }
}

/// A copy in memory that nobody can write, so that any number of runs can share it.
pub fn sealed_copy(name: &str, contents: &Blob) -> io::Result<File> {
    let mut file =
        File::from(rustix::fs::memfd_create(name, MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    contents.copy_to(&file)?;
    rustix::fs::fcntl_add_seals(
        &file,
        SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL,
    )?;
    file.rewind()?;
    Ok(file)
}
