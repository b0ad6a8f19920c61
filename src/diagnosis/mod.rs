//! Says why a program fails: the line, the values and plain words.
//!
//! A wrong explanation is worse than none. So each one rests on what a compiler or a runtime reported, or on an
//! experiment that could have turned out otherwise.

mod code;
mod compile_errors;
mod diagnose;
mod exceptions;
mod exit_status;
mod gcc_errors;
mod growth;
mod other_errors;
mod patterns;
mod sanitizers;
mod slips;
mod subject;
mod uninitialised;

pub use self::compile_errors::of_compile_error;
pub use self::diagnose::{Diagnosed, of_failure};
pub use self::growth::of_growth;
pub use self::subject::Subject;
