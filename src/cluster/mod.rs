//! Grading on many machines, through a NATS server with JetStream.
//!
//! - The **coordinator** is `judge grade`. It gives its contest a work queue and an object store, and puts a job for
//!   each submission into a *lane* of that queue: one for each set of compilers that jobs need.
//! - Once a second it sends a *call* that names the lanes. Each **worker** answers which it fits, and pulls from those.
//! - JetStream hands a job out again when its worker falls silent. Jobs are named by their contents, and the first
//!   result for a name counts, so doing anything twice is harmless.

mod call;
mod coordinator;
mod files;
mod job;
mod pace;
mod plan;
mod queue;
mod roll;
mod round;
mod server;
mod session;
mod worker;

pub use self::coordinator::Coordinator;
pub use self::server::Server;
pub use self::worker::work;

/// Takes a sentence for the user, since only `cli` prints.
pub type Say = fn(String);
