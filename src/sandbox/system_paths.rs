//! The parts of the machine that every program may use.

/// What every program may read: the system's programs, libraries and headers.
pub const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/include",
    "/usr/local/lib",
    "/etc/alternatives",
    "/etc/ld.so.cache",
];

pub const DEVICES: [&str; 3] = ["/dev/null", "/dev/random", "/dev/urandom"];
