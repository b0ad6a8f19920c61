//! Under Landlock, hides the names and sizes of the files that a program may not read.
//!
//! A path that leads outside the view does not exist. `stat` is carried out here, on the file that was checked,
//! so swapping the path afterwards gains nothing.

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::calls::{PathArgument, Wants};
use super::listener::Listener;
use super::syscall::{Answer, Syscall};
use super::system_paths::DEVICES;

const ABSENT: Answer = Answer::Fail(libc::ENOENT);

pub struct View {
    /// The readable paths, both as they were named and with their links resolved.
    roots: Vec<PathBuf>,
}

enum Target {
    /// Something that the caller holds already, as the supervisor can reach it through `/proc`.
    Own(PathBuf),
    Named(PathBuf),
}

impl View {
    pub fn new<'a>(open: impl Iterator<Item = &'a Path>) -> Self {
        let named = open.chain(DEVICES.map(Path::new));
        Self {
            roots: named.flat_map(|root| root.canonicalize().into_iter().chain([root.to_owned()])).collect(),
        }
    }

    /// The answer to a call that the kernel may carry out, and Landlock will check again.
    pub fn screen(&self, call: &Syscall, path: PathArgument) -> io::Result<Answer> {
        Ok(if self.target(call, path)?.is_some() { Answer::Proceed } else { ABSENT })
    }

    pub fn examine(
        &self,
        listener: &Listener,
        call: &Syscall,
        path: PathArgument,
        flags: i32,
        wants: Wants,
    ) -> io::Result<Answer> {
        let Some(target) = self.target(call, path)? else { return Ok(ABSENT) };
        let (Target::Own(place) | Target::Named(place)) = &target;
        let no_follow = matches!(target, Target::Named(_)) && flags & libc::AT_SYMLINK_NOFOLLOW != 0;
        let how = OFlags::PATH | OFlags::CLOEXEC | if no_follow { OFlags::NOFOLLOW } else { OFlags::empty() };
        let file = match rustix::fs::open(place, how, Mode::empty()) {
            Ok(file) => file,
            Err(_) => return Ok(ABSENT),
        };
        // A link inside the view may lead out of it, and so may a current folder that was entered by a trick.
        let held = matches!(target, Target::Own(_)) && !place.ends_with("cwd");
        if !held && !self.shows(&std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd()))?) {
            return Ok(ABSENT);
        }
        match wants {
            Wants::Access => Ok(Answer::Proceed),
            Wants::Stat { buffer } => {
                listener.fill(call, buffer, &status::<{ size_of::<libc::stat>() }>(&file, None)?)
            }
            Wants::Statx { mask, buffer } => {
                listener.fill(call, buffer, &status::<{ size_of::<libc::statx>() }>(&file, Some(mask))?)
            }
        }
    }

    /// Whether `path` is inside a root, or on the way to one.
    fn shows(&self, path: &Path) -> bool {
        let inside = |inner: &Path, outer: &Path| {
            let rest = inner.as_os_str().as_bytes().strip_prefix(outer.as_os_str().as_bytes());
            rest.is_some_and(|rest| rest.is_empty() || rest[0] == b'/' || outer == Path::new("/"))
        };
        self.roots.iter().any(|root| inside(path, root) || inside(root, path))
    }

    /// `None` if any step of the path is outside the view.
    fn target(&self, call: &Syscall, path: PathArgument) -> io::Result<Option<Target>> {
        let name = if call.arguments[path.name] == 0 { Some(Vec::new()) } else { call.text(path.name)? };
        let Some(name) = name else { return Ok(None) };
        let process = PathBuf::from(format!("/proc/{}", call.thread));
        let base = match path.folder.map(|index| call.arguments[index] as i32) {
            None | Some(libc::AT_FDCWD) => process.join("cwd"),
            Some(descriptor) => process.join(format!("fd/{descriptor}")),
        };
        if name.is_empty() {
            return Ok(Some(Target::Own(base)));
        }
        if let Some(entry) = own_entry(&name) {
            return Ok(Some(Target::Own(process.join(entry))));
        }
        let name = Path::new(OsStr::from_bytes(&name));
        let Ok(start) = (if name.is_absolute() { Ok("/".into()) } else { std::fs::read_link(&base) }) else {
            return Ok(None);
        };
        let mut walked = start;
        for step in name.components() {
            match step {
                Component::ParentDir => drop(walked.pop()),
                Component::Normal(part) => walked.push(part),
                _ => {}
            }
            if !self.shows(&walked) {
                return Ok(None);
            }
        }
        Ok(Some(Target::Named(base.join(name))))
    }
}

/// The entry of the caller's folder in `/proc` that a name such as `/dev/stdin` stands for.
fn own_entry(name: &[u8]) -> Option<String> {
    let name = std::str::from_utf8(name).ok()?;
    let stream = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].iter().position(|stream| *stream == name);
    let numbered = || name.strip_prefix("/dev/fd/").or(name.strip_prefix("/proc/self/fd/"))?.parse().ok();
    if name == "/proc/self/exe" {
        Some("exe".into())
    } else {
        stream.or_else(numbered).map(|number| format!("fd/{number}"))
    }
}

/// The bytes that `fstat` gives or, with a mask, `statx`.
fn status<const SIZE: usize>(file: &OwnedFd, mask: Option<u32>) -> io::Result<[u8; SIZE]> {
    let (mut bytes, file) = ([0u8; SIZE], file.as_raw_fd());
    assert_eq!(SIZE, if mask.is_some() { size_of::<libc::statx>() } else { size_of::<libc::stat>() });
    // SAFETY: the buffer has the size of the structure that the call fills, as just checked, and the path is a C string.
    let result = unsafe {
        match mask {
            None => libc::syscall(libc::SYS_fstat, file, bytes.as_mut_ptr()),
            Some(mask) => libc::syscall(
                libc::SYS_statx,
                file,
                c"".as_ptr(),
                libc::AT_EMPTY_PATH,
                mask & libc::STATX_ALL,
                bytes.as_mut_ptr(),
            ),
        }
    };
    if result == 0 { Ok(bytes) } else { Err(io::Error::last_os_error()) }
}
