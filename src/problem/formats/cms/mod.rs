//! CMS's tasks in the Italian format: a `task.yaml`, with `input/`, `output/` and `gen/GEN`.

mod read;
mod write;

pub use self::read::{SETTINGS, read};
pub use self::write::write;
