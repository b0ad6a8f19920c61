//! The launcher process: confines itself once, then serves orders until its socket closes.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsFd, FromRawFd, OwnedFd};

use rustix::fs::{Mode, OFlags};
use rustix::process::DumpableBehavior;
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::filter::{self, Password};
use super::template::Template;
use super::wire::{Order, Ready, Setup, Wire};
use super::{landlock, namespaces, overhead, spawn};
use crate::base::fault::fault;

/// The environment variable that turns this executable into a launcher.
pub const MARK: &str = "JUDGE_LAUNCHER";

// SAFETY: the C runtime calls each entry of `.init_array` before `main`, as an `extern "C" fn`. Starting here
// lets any program that links the library, a test among them, serve as its own launcher.
#[unsafe(link_section = ".init_array")]
#[used]
static ENTRY: extern "C" fn() = enter;

extern "C" fn enter() {
    if std::env::var_os(MARK).is_none() {
        return;
    }
    // SAFETY: the supervisor passes the socket as descriptor 0, and nothing else in this process has run yet.
    let mut wire = Wire::new(unsafe { OwnedFd::from_raw_fd(0) });
    match confine(&mut wire) {
        Ok(password) => serve(&mut wire, password),
        Err(error) => drop(wire.send_reply::<Ready>(Err(error), &[])),
    }
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(0) }
}

fn serve(wire: &mut Wire, password: Password) {
    let (mut templates, mut copy) = (BTreeMap::new(), None);
    while let Ok((order, files)) = wire.receive() {
        let sent = match order {
            Order::Start(start) => {
                let reply =
                    spawn::start(&start, files, None, password).and_then(|started| started.wait(wire));
                wire.send_reply(reply, &[])
            }
            Order::StartTemplate(slot, start) => {
                templates.remove(&slot);
                let started = Template::start(&start, files, password);
                wire.send_reply(
                    started.map(|template| templates.entry(slot).or_insert(template).process.pid),
                    &[],
                )
            }
            Order::Fork(slot) => {
                let template = templates.get_mut(&slot).ok_or(io::ErrorKind::NotFound.into());
                let forked = template.and_then(|template: &mut Template| template.fork(password));
                // A copy that was made only in part must not outlive this order.
                let forked = forked.inspect_err(|_| drop(templates.remove(&slot)));
                wire.send_reply(forked.map(|forked| copy = Some(forked)), &[])
            }
            Order::Release => {
                let released =
                    copy.take().ok_or(io::ErrorKind::NotFound.into()).and_then(|copy| copy.release(files));
                let reply = released.and_then(|started| started.wait(wire));
                wire.send_reply(reply, &[])
            }
            Order::MeasureOverhead => wire.send_reply(Ok(overhead::measure(password)), &[]),
            // An order to kill may cross the news that the run has finished.
            Order::Kill => Ok(()),
        };
        if sent.is_err() {
            return;
        }
    }
}

fn confine(wire: &mut Wire) -> io::Result<Password> {
    let (setup, _) = wire.receive::<Setup>()?;
    forget_inheritance()?;
    // The session is how the supervisor tells a run's processes, and it keeps them from the terminal.
    rustix::process::setsid()?;
    let ready = match &setup.scratch {
        None => namespaces::enter(&setup.readable)?,
        Some(scratch) => landlock::enter(&setup.readable, scratch)?,
    };
    let scratch = rustix::fs::open(".", OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;

    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    // Huge pages would make the memory figure depend on the machine's settings.
    rustix::thread::disable_transparent_huge_pages(true)?;
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    rustix::thread::set_no_new_privs(true)?;
    let (notifier, password) = filter::install(&setup)?;
    let files: Vec<_> = [&scratch].into_iter().chain(&notifier).map(AsFd::as_fd).collect();
    wire.send_reply(Ok(ready), &files)?;
    Ok(password)
}

/// Drops what the user's shell may have passed down: open files, ignored signals and the umask.
fn forget_inheritance() -> io::Result<()> {
    // SAFETY: no Rust value owns a descriptor above 2 yet.
    if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) } != 0 {
        return Err(fault!("sandbox-old-kernel").into());
    }
    for signal in 1..32 {
        // SAFETY: restoring a default action installs no handler.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    rustix::process::umask(Mode::from_raw_mode(0o077));
    Ok(())
}
