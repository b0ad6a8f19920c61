//! The files that DOMjudge adds to a package.

use std::path::Path;

use serde_json::{Map, Value};

use crate::base::fault::{Result, fault};
use crate::base::message::{Message, msg};
use crate::base::text;
use crate::base::units::Bytes;
use crate::problem::formats::yaml::Yaml;

const KEYS: &str = "name short-name shortname probid externalid label color allow_submit allow_judge points \
                    timelimit special_run special_compare special_compare_args";

pub struct Domjudge {
    /// In seconds.
    pub time_limit: Option<f64>,
    pub warning: Option<Message>,
}

impl Domjudge {
    pub fn read(package: &Path, metadata: &Yaml, has_validator: bool) -> Result<Self> {
        let ini = read_ini(&package.join("domjudge-problem.ini"))?;
        ini.allow_only("", KEYS)?;
        // These name programs on the server, for which only the package's own validator can stand.
        if !has_validator {
            ini.refuse(&["special_run", "special_compare"])?;
        }
        if ini.words("special_compare_args")? != metadata.words("validator_flags")? {
            ini.refuse(&["special_compare_args"])?;
        }
        let file = package.join(".timelimit");
        let time_limit = match ini.words("timelimit")?.join(" ") {
            _ if metadata.get("limits/time_limit").is_some() => None,
            written if !written.is_empty() => {
                Some(seconds(&written).ok_or_else(|| ini.mistake(msg!("icpc-bad-ini-time-limit", written)))?)
            }
            _ if file.exists() => {
                let written = text::read_string(&file, Bytes(100), msg!("kind-time-limit"))?;
                Some(seconds(&written).ok_or_else(|| fault!("icpc-bad-time-limit", path = file))?)
            }
            _ => None,
        };
        let is_weighted = ini.number("points")?.is_some_and(|points| points != 1.0);
        Ok(Self { time_limit, warning: is_weighted.then(|| msg!("icpc-contest-points", path = ini.path)) })
    }
}

fn seconds(written: &str) -> Option<f64> {
    written.trim().parse().ok().filter(|limit| (0.001..=86400.0).contains(limit))
}

/// The keys that have a value. A `#` starts a comment only at the start of a line, as colours hold one.
fn read_ini(path: &Path) -> Result<Yaml> {
    let mut keys = Map::new();
    if path.exists() {
        let text = text::read_string(path, Bytes::mib(1), msg!("kind-settings"))?;
        for (text, line) in text.lines().map(str::trim).zip(1_usize..) {
            if text.is_empty() || text.starts_with([';', '#', '[']) {
                continue;
            }
            let (key, value) = text.split_once('=').ok_or_else(|| fault!("icpc-bad-ini-line", path, line))?;
            let value = value.split(';').next().unwrap_or_default().trim().trim_matches(['"', '\'']);
            if !value.is_empty() {
                keys.insert(key.trim().into(), value.into());
            }
        }
    }
    Ok(Yaml { path: path.into(), value: Value::Object(keys) })
}
