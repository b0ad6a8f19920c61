//! The two ways to confine a program.

/// How programs are confined. Both ways give the same guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// User, mount, PID, network and IPC namespaces
    Namespaces,
    /// Landlock, for machines that refuse user namespaces
    Landlock,
}

impl std::fmt::Display for Mode {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        serde::Serialize::serialize(self, f)
    }
}
