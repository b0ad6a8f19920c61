//! Confinement by namespaces: a private, read-only tree with one writable folder, and no network.

use std::ffi::CStr;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::CWD;
use rustix::mount::{MountFlags, MountPropagationFlags, MoveMountFlags, OpenTreeFlags, UnmountFlags};
use rustix::process::{Pid, WaitOptions};
use rustix::thread::UnshareFlags;

use super::system_paths::DEVICES;
use super::wire::{Ready, cause_of};
use crate::base::fault::Fault;
use crate::base::files;
use crate::base::message::{Message, msg};

/// The scratch folder. Its mount covers whatever is there, so it lies where no toolchain or cache can be.
const HOME: &str = "/dev/judge";

const LINKS: [(&str, &str); 4] = [
    ("dev/fd", "/proc/self/fd"),
    ("dev/stdin", "/proc/self/fd/0"),
    ("dev/stdout", "/proc/self/fd/1"),
    ("dev/stderr", "/proc/self/fd/2"),
];

/// Returns in a child that is process 1 of new namespaces, with the scratch folder as its current folder.
pub fn enter(readable: &[PathBuf]) -> io::Result<Ready> {
    let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    let kinds = UnshareFlags::NEWUSER
        | UnshareFlags::NEWNS
        | UnshareFlags::NEWPID
        | UnshareFlags::NEWNET
        | UnshareFlags::NEWIPC;
    // SAFETY: the descriptor table stays shared as it was, and the process has one thread.
    unsafe { rustix::thread::unshare_unsafe(kinds) }.map_err(failed(msg!("sandbox-step-user-namespace")))?;
    files::write("/proc/self/setgroups", "deny")?;
    files::write("/proc/self/uid_map", format!("1000 {user} 1"))?;
    files::write("/proc/self/gid_map", format!("1000 {group} 1"))?;
    become_init()?;
    // The old /proc still numbers processes as the supervisor does.
    let pid = std::fs::read_link("/proc/self")?.to_string_lossy().parse().map_err(io::Error::other)?;
    build_tree(readable)?;
    std::env::set_current_dir(HOME)?;
    Ok(Ready { pid, home: HOME.into() })
}

/// Only a child enters the new PID namespace; the parent stays behind to reap it.
fn become_init() -> io::Result<()> {
    // SAFETY: the process has one thread, so the child may do anything that the parent could.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(()),
        child => {
            // SAFETY: this branch never returns, so the socket's owner does not use or close it again.
            unsafe { libc::close(0) };
            let _ = rustix::process::waitpid(Pid::from_raw(child), WaitOptions::empty());
            // SAFETY: `_exit` has no preconditions.
            unsafe { libc::_exit(0) }
        }
    }
}

fn build_tree(readable: &[PathBuf]) -> io::Result<()> {
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    rustix::mount::mount_change("/", private).map_err(failed(msg!("sandbox-step-private-mounts")))?;

    // Sources are taken hold of first, because the new root covers a folder that they may lie in.
    let mut sources: Vec<(&Path, OwnedFd)> = Vec::new();
    for path in readable.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new)) {
        if path.exists() && !sources.iter().any(|(outer, _)| path.starts_with(outer)) {
            let flags = OpenTreeFlags::OPEN_TREE_CLONE
                | OpenTreeFlags::OPEN_TREE_CLOEXEC
                | OpenTreeFlags::AT_RECURSIVE;
            sources.push((
                path,
                rustix::mount::open_tree(CWD, path, flags).map_err(failed(msg!("sandbox-step-bind")))?,
            ));
        }
    }
    mount("tmpfs", "/dev", c"size=1m,mode=755")?;
    std::env::set_current_dir("/dev")?;
    std::fs::create_dir("proc")?;
    mount("proc", "proc", c"subset=pid,hidepid=ptraceable")?;
    for (path, source) in &sources {
        attach(source, path.strip_prefix("/").unwrap_or(path))?;
    }
    for (name, target) in LINKS {
        std::os::unix::fs::symlink(target, name)?;
    }
    files::create_dir_all(&HOME[1..])?;

    rustix::process::pivot_root(".", ".").map_err(failed(msg!("sandbox-step-root")))?;
    rustix::mount::unmount(".", UnmountFlags::DETACH)?;
    make_read_only()?;
    // The supervisor enforces each run's own limits; these are the backstop.
    mount("tmpfs", HOME, c"size=16g,nr_inodes=16k,mode=700")
}

fn attach(source: &OwnedFd, target: &Path) -> io::Result<()> {
    if rustix::fs::FileType::from_raw_mode(rustix::fs::fstat(source)?.st_mode).is_dir() {
        files::create_dir_all(target)?;
    } else {
        files::create_dir_all(target.parent().unwrap_or(target))?;
        files::create(target)?;
    }
    Ok(rustix::mount::move_mount(source, "", CWD, target, MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH)?)
}

fn mount(kind: &'static str, target: &str, options: &CStr) -> io::Result<()> {
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    rustix::mount::mount(kind, target, kind, flags, options).map_err(failed(msg!("sandbox-step-mount")))
}

fn make_read_only() -> io::Result<()> {
    let change = libc::mount_attr {
        attr_set: libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID,
        attr_clr: 0,
        propagation: 0,
        userns_fd: 0,
    };
    let (root, size) = (c"/".as_ptr(), size_of_val(&change));
    // SAFETY: the path and the structure, whose size is passed, outlive the call.
    match unsafe {
        libc::syscall(libc::SYS_mount_setattr, CWD.as_raw_fd(), root, libc::AT_RECURSIVE, &change, size)
    } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn failed(step: Message) -> impl Fn(rustix::io::Errno) -> io::Error {
    move |error| Fault::from(cause_of(error).about(&step)).into()
}
