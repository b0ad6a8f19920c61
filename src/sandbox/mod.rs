//! Starts, confines and measures programs. All of the crate's `unsafe` code is here.
//!
//! Three parties take part in a run:
//!
//! - the **supervisor** is the grader's worker thread. It fills the scratch folder, answers the system calls
//!   that the seccomp filter refers to it, samples `/proc`, and decides when to kill;
//! - the **launcher** is this executable started again. It confines itself once, and then only starts,
//!   kills and reaps. It stays small, because a child inherits its parent's peak memory;
//! - the **program** inherits the launcher's confinement, so a run pays for no set-up.
//!
//! A Python program may instead be a copy of a **template**, which is another child of the launcher.
//!
//! One socket joins supervisor and launcher. When the grader dies it closes, and the launcher ends the run.
//! The program's faults leave as an [`Outcome`], ours as a [`Fault`](crate::Fault).
#![allow(unsafe_code)]

mod allocator;
mod calls;
mod conversation;
mod cores;
mod events;
mod filter;
mod forking;
mod inputs;
mod landlock;
mod launcher;
mod listener;
mod mode;
mod monitor;
mod namespaces;
mod notifier;
mod overhead;
mod pool;
mod proc_stats;
mod refused;
mod registers;
mod request;
mod scratch;
mod side;
mod spawn;
mod supervisor;
mod syscall;
mod syscall_policy;
mod system_paths;
mod template;
mod templates;
mod temporary;
mod tracer;
mod view;
mod wire;
mod worker;
mod writers;

pub use self::allocator::return_large_blocks;
pub use self::cores::physical_cores;
pub use self::inputs::load_executable;
pub use self::mode::Mode;
pub use self::pool::Sandbox;
pub use self::request::{Ending, Executable, ForkServer, Limit, Limits, OpenedName, Outcome, Request};
pub use self::writers::is_being_written;
