//! Turns sources into programs that can run: languages as data, and compilation in the sandbox, cached.

mod c_tokens;
mod checking;
mod compile;
mod declared;
mod header;
mod installed;
mod java;
mod language;
mod memo;
mod mingw;
mod one_file;
mod program;
mod source;
mod support;
mod taken_names;
mod toolchains;

pub use self::language::{Dialect, Language, Languages};
pub use self::program::{Program, Runnable, Usage};
pub use self::source::{MOST_BYTES as MOST_SOURCE_BYTES, Source, included_paths, read_source};
pub use self::toolchains::Toolchains;
