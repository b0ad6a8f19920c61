//! Samples what a run's processes use, from `/proc`.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;

use bstr::ByteSlice;

use crate::base::units::{Bytes, Millis};

/// `PF_FORKNOEXEC` in the flags of `/proc/PID/stat`.
const FORKED_WITHOUT_EXEC: u64 = 0x40;

/// The processes of one run, added up.
#[derive(Default)]
pub struct Sample {
    pub time: Millis,
    pub memory: Bytes,
    /// The most that one process has of that in shared pages.
    pub shared: u64,
    pub tasks: u64,
    /// Some thread is running or waiting for a CPU.
    pub runnable: bool,
    /// Some thread is waiting for the disk.
    pub stalled: bool,
}

struct Process {
    pid: i32,
    parent: i32,
    copy_of_parent: bool,
    ticks: u64,
    tasks: u64,
    memory: u64,
    shared: u64,
    runnable: bool,
    stalled: bool,
}

/// Every process on the machine.
pub fn processes() -> impl Iterator<Item = i32> {
    numbered("/proc")
}

/// The session of a process or a thread; negative if there is none with that number.
pub fn session_of(task: i32) -> i32 {
    // SAFETY: `getsid` takes no pointers. rustix's version asserts a session above 0, which kernel threads lack.
    unsafe { libc::getsid(task) }
}

/// Adds up what the processes use.
///
/// Processes that end meanwhile are passed over; what they used is counted when they are reaped.
pub fn sample(members: &[i32], memory_limit: Bytes) -> Sample {
    let processes: Vec<_> = members.iter().filter_map(|&pid| examine(pid)).collect();
    // Until its child calls `exec`, a parent in `vfork` is stalled and the two have one memory.
    let lends_memory = |parent: &Process| {
        parent.stalled && processes.iter().any(|child| child.parent == parent.pid && child.copy_of_parent)
    };
    let owners = || processes.iter().filter(|process| !lends_memory(process));
    let mut memory = owners().map(|process| process.memory).sum();
    if memory > memory_limit.0 && processes.len() > 1 {
        // Slow to read, but it counts the pages that processes share only once.
        memory = owners().map(|process| proportional_memory(process.pid).unwrap_or(0)).sum();
    }
    let ticks: u64 = processes.iter().map(|process| process.ticks).sum();
    Sample {
        time: Millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory: Bytes(memory),
        shared: owners().map(|process| process.shared).max().unwrap_or(0),
        tasks: processes.iter().map(|process| process.tasks).sum(),
        runnable: processes.iter().any(|process| process.runnable),
        stalled: owners().any(|process| process.stalled),
    }
}

/// Whether a process is sleeping for a set time, as opposed to waiting for input.
pub fn is_asleep(members: &[i32]) -> bool {
    let call =
        |pid: &i32| fs::read_to_string(format!("/proc/{pid}/syscall")).ok()?.split(' ').next()?.parse().ok();
    members
        .iter()
        .filter_map(call)
        .any(|call| [libc::SYS_nanosleep, libc::SYS_clock_nanosleep].contains(&call))
}

/// Whether any of the processes still maps shared anonymous memory, which the kernel lists under this name.
pub fn maps_shared_memory(members: &[i32]) -> bool {
    let tasks = members.iter().flat_map(|pid| numbered(&format!("/proc/{pid}/task")));
    let mut maps = tasks.filter_map(|task| fs::read(format!("/proc/{task}/maps")).ok());
    maps.any(|maps| maps.contains_str("/dev/zero (deleted)"))
}

/// The space taken on `device` by files that are deleted but still open.
pub fn deleted_bytes(members: &[i32], device: u64) -> u64 {
    let descriptors = members.iter().filter_map(|pid| fs::read_dir(format!("/proc/{pid}/fd")).ok()).flatten();
    let files = descriptors.filter_map(|entry| fs::metadata(entry.ok()?.path()).ok());
    let deleted = files.filter(|file| file.dev() == device && file.nlink() == 0);
    deleted.map(|file| (file.ino(), file.len())).collect::<HashMap<_, _>>().values().sum()
}

fn examine(pid: i32) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The command's name, in brackets, may hold anything. Fields are numbered as in proc(5).
    let fields: Vec<_> = stat[stat.rfind_byte(b')')? + 1..].fields().collect();
    let field = |number: usize| fields.get(number - 3)?.to_str().ok()?.parse::<u64>().ok();
    let mut process = Process {
        pid,
        parent: field(4)? as i32,
        copy_of_parent: field(9)? & FORKED_WITHOUT_EXEC != 0,
        ticks: field(14)? + field(15)? + field(16)? + field(17)?,
        tasks: field(20)?,
        memory: 0,
        shared: 0,
        runnable: false,
        stalled: false,
    };
    let threads =
        if process.tasks > 1 { numbered(&format!("/proc/{pid}/task")).collect() } else { vec![pid] };
    // Every thread is asked, because a first thread that has exited reports no memory.
    for status in
        threads.iter().filter_map(|thread| fs::read(format!("/proc/{pid}/task/{thread}/status")).ok())
    {
        let state = entry(&status, "\nState:");
        process.runnable |= state == Some("R");
        process.stalled |= state == Some("D");
        process.shared = process.shared.max(sum_of_sizes(&status, &["\nRssShmem:"]));
        process.memory = process.memory.max(sum_of_sizes(&status, &["\nVmRSS:", "\nVmSwap:", "\nVmPTE:"]));
    }
    Some(process)
}

fn proportional_memory(pid: i32) -> Option<u64> {
    let read = |thread| fs::read(format!("/proc/{pid}/task/{thread}/smaps_rollup")).ok();
    let rollup = numbered(&format!("/proc/{pid}/task")).find_map(read)?;
    Some(sum_of_sizes(&rollup, &["\nPss:", "\nSwapPss:"]))
}

fn sum_of_sizes(table: &[u8], names: &[&str]) -> u64 {
    names.iter().filter_map(|name| entry(table, name)?.parse::<u64>().ok()).sum::<u64>() * 1024
}

fn entry<'a>(table: &'a [u8], name: &str) -> Option<&'a str> {
    table[table.find(name)? + name.len()..].fields().next()?.to_str().ok()
}

fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}
