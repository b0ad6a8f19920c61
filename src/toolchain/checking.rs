//! The checking build of a program, which stops at an overflow or a bad access where the usual build goes on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One way to build a language's programs with run-time checks.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CheckingBuild {
    /// Flags to add to the compile command.
    pub flags: Vec<String>,
    /// Flags to take out of it.
    pub without: Vec<String>,
}
