//! How many programs can run at once without slowing each other down.

use std::collections::HashSet;
use std::sync::LazyLock;

use rustix::thread::{CpuSet, sched_getaffinity};

/// The physical cores that this process may use. Two programs on the two threads of one core each take far more CPU
/// time than they would alone.
pub fn physical_cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| {
        let allowed = sched_getaffinity(None).unwrap_or_default();
        let siblings = |cpu: usize| {
            let path = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
            std::fs::read_to_string(path).unwrap_or_else(|_| cpu.to_string())
        };
        let cores: HashSet<_> =
            (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).map(siblings).collect();
        // A container's quota may allow fewer.
        let logical = std::thread::available_parallelism().map_or(1, usize::from);
        if cores.is_empty() { logical } else { cores.len().min(logical) }
    });
    *CORES
}
