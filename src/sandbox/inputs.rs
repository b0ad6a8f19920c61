//! Standard inputs. Each is a copy in memory, so that a program holds no descriptor of a real file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsRawFd;
use std::sync::{Arc, Mutex, OnceLock};

use rustix::fs::{MemfdFlags, SealFlags};

use crate::base::blob::{Blob, Digest};
use crate::base::fault::Result;

/// Below this size a copy costs less than the start of a program.
const WORTH_SHARING: u64 = 256 << 10;
/// Each shared copy holds a descriptor.
const MOST_SHARED: usize = 256;

/// How many inputs without a shared copy are remembered.
const MOST_SEEN: usize = 8192;

/// The first run that needs a shared copy makes it. It is `None` if that failed.
type SharedCopy = Arc<OnceLock<Option<File>>>;

/// Large inputs that are wanted a second time are kept for later runs, in up to an eighth of the machine's memory.
#[derive(Default)]
pub struct Inputs(Mutex<Copies>);

#[derive(Default)]
struct Copies {
    /// Counts requests, and so serves as the time.
    clock: u64,
    /// When each input without a shared copy was last wanted.
    seen: HashMap<Digest, u64>,
    shared: HashMap<Digest, Shared>,
}

struct Shared {
    copy: SharedCopy,
    size: u64,
    last_used: u64,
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

    fn shared_copy(&self, input: &Blob) -> Option<SharedCopy> {
        if input.size() < WORTH_SHARING || !input.is_named_file() {
            return None;
        }
        let machine = rustix::system::sysinfo();
        let room = machine.totalram * u64::from(machine.mem_unit) / 8;
        self.0.lock().unwrap().request(input.digest(), input.size(), room)
    }
}

impl Copies {
    /// The input's shared copy, if it has one or now gets one. All copies together take at most `room` bytes.
    fn request(&mut self, digest: Digest, size: u64, room: u64) -> Option<SharedCopy> {
        self.clock += 1;
        if let Some(shared) = self.shared.get_mut(&digest) {
            shared.last_used = self.clock;
            return Some(shared.copy.clone());
        }
        if let Some(last_wanted) = self.seen.remove(&digest)
            && size <= room
            && self.evict(room - size, last_wanted)
        {
            let copy = SharedCopy::default();
            self.shared.insert(digest, Shared { copy: copy.clone(), size, last_used: self.clock });
            return Some(copy);
        }
        if self.seen.len() >= MOST_SEEN {
            let oldest_kept = self.clock - MOST_SEEN as u64 / 2;
            self.seen.retain(|_, last_wanted| *last_wanted >= oldest_kept);
        }
        self.seen.insert(digest, self.clock);
        None
    }

    /// Drops the least recently used copies until one more fits and the rest take at most `most_bytes`.
    ///
    /// It gives up at a copy that has been used after `unused_since`. Every submission takes the tests in the same
    /// order, so tests that do not all fit would otherwise push each other out just before they are needed.
    fn evict(&mut self, most_bytes: u64, unused_since: u64) -> bool {
        while self.shared.len() >= MOST_SHARED
            || self.shared.values().map(|shared| shared.size).sum::<u64>() > most_bytes
        {
            match self.shared.iter().min_by_key(|(_, shared)| shared.last_used) {
                Some((&digest, oldest)) if oldest.last_used < unused_since => self.shared.remove(&digest),
                _ => return false,
            };
        }
        true
    }
}

/// Makes a native program ready for any number of runs.
pub fn load_executable(program: &Blob) -> Result<Blob> {
    Ok(program.moved_to(sealed_copy("program", program)?))
}

/// Streams lie in memory, so that a program holds no descriptor of a real file.
pub fn stream(name: &str) -> io::Result<File> {
    Ok(rustix::fs::memfd_create(name, MemfdFlags::CLOEXEC)?.into())
}

/// A copy in memory that nobody can write, so that any number of runs can share it.
fn sealed_copy(name: &str, contents: &Blob) -> io::Result<File> {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Requests each input in turn, where there is room for two, and says which were shared.
    fn shared(copies: &mut Copies, inputs: &str) -> String {
        inputs.chars().filter(|input| copies.request(Digest::of(input), 10, 25).is_some()).collect()
    }

    #[test]
    fn the_least_recently_used_copy_makes_way() {
        let mut copies = Copies::default();
        assert_eq!(shared(&mut copies, "aabba"), "aba");
        assert_eq!(shared(&mut copies, "cc"), "c");
        assert_eq!(shared(&mut copies, "abc"), "ac");
    }

    #[test]
    fn tests_that_do_not_all_fit_keep_some_copies() {
        assert_eq!(shared(&mut Copies::default(), "abcabcabcabc"), "ababab");
    }

    #[test]
    fn what_is_remembered_is_bounded() {
        let mut copies = Copies::default();
        for input in 0..3 * MOST_SEEN {
            copies.request(Digest::of(&input), 1, u64::MAX);
        }
        assert!(copies.seen.len() <= MOST_SEEN);
        for input in 0..4 * MOST_SHARED {
            copies.request(Digest::of(&("twice", input / 2)), 1, u64::MAX);
        }
        assert_eq!(copies.shared.len(), MOST_SHARED);
    }
}
