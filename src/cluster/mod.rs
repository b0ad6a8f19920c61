//! Grading on many machines, through a NATS server with JetStream.
//!
//! - The **coordinator** is the remote slots of `judge grade`'s scheduler. It gives its contest a work queue and an
//!   object store, and puts each job into a *lane* of that queue: one for each set of compilers that jobs need.
//! - Once a second it announces the lanes. Each **worker** answers which it fits, pulls jobs from those, and gives them
//!   to a scheduler of its own.
//! - JetStream hands a job out again when its worker falls silent. Jobs are named by their contents, and the first
//!   result for a name counts, so doing anything twice is harmless.

mod announcement;
mod collector;
mod coordinator;
mod discovery;
mod files;
mod messages;
mod plan;
mod queue;
mod retry;
mod server;
mod session;
mod speed;
mod worker;

pub use self::coordinator::Coordinator;
pub use self::server::Server;
pub use self::worker::work;
