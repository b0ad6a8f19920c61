//! The human languages that reports and statements come in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    /// English
    #[default]
    En,
    /// Tiếng Việt
    Vi,
}

impl Lang {
    pub fn pick<T>(self, english: T, vietnamese: T) -> T {
        if self == Self::En { english } else { vietnamese }
    }

    pub fn code(self) -> &'static str {
        self.pick("en", "vi")
    }
}
