//! Small values by key, in SQLite, so that several graders can share them.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode};

use crate::base::blob::Digest;
use crate::base::fault::{Fault, Result, fault};
use crate::base::locks::lock_folder;

const CHECKSUM_BYTES: usize = 16;

pub struct Records {
    path: PathBuf,
    connection: Mutex<Connection>,
}

impl Records {
    pub fn open(path: PathBuf) -> Result<Self> {
        // Switching a new file to WAL fails, instead of waiting, when two processes try at once.
        let _turn = lock_folder(path.parent().unwrap_or(&path))?;
        let connection = connect(&path).or_else(|error| start_afresh(&path, error))?;
        Ok(Self { path, connection: Mutex::new(connection) })
    }

    pub fn size(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    /// Drops all but this share of the records, oldest first, and gives their space back. Returns whether any went.
    pub fn keep_newest(&self, share: f64) -> Result<bool> {
        let older = format!(
            "SELECT rowid FROM records ORDER BY rowid DESC LIMIT -1 OFFSET (SELECT CAST(count(*) * {share:.6} AS INTEGER) FROM records)"
        );
        let mut connection = self.connection.lock().unwrap();
        let delete = || {
            let count = connection.execute(&format!("DELETE FROM records WHERE rowid IN ({older})"), [])?;
            connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")?;
            Ok(count > 0)
        };
        match delete() {
            Ok(removed) => Ok(removed),
            Err(error) => {
                *connection = start_afresh(&self.path, error)?;
                Ok(true)
            }
        }
    }

    /// The records from one key to another. One that cannot be read, or whose checksum is wrong, is simply absent.
    pub fn between(&self, first: Digest, last: Digest) -> Vec<(Digest, Vec<u8>)> {
        let read = || -> rusqlite::Result<Vec<([u8; 32], Vec<u8>)>> {
            let connection = self.connection.lock().unwrap();
            let mut query =
                connection.prepare_cached("SELECT key, value FROM records WHERE key BETWEEN ? AND ?")?;
            query.query_map([first.0.as_bytes(), last.0.as_bytes()], |row| row.try_into())?.collect()
        };
        let verified = |(key, mut value): ([u8; 32], Vec<u8>)| {
            let (key, found) =
                (Digest(key.into()), value.split_off(value.len().checked_sub(CHECKSUM_BYTES)?));
            (found == checksum(key, &value)).then_some((key, value))
        };
        read().unwrap_or_default().into_iter().filter_map(verified).collect()
    }

    pub fn put(&self, key: Digest, value: &[u8]) -> Result<()> {
        let stored = [value, &checksum(key, value)].concat();
        let insert = |connection: &Connection| {
            connection
                .prepare_cached("REPLACE INTO records VALUES (?, ?)")?
                .execute((key.0.as_bytes(), &stored))
        };
        let mut connection = self.connection.lock().unwrap();
        if let Err(error) = insert(&connection) {
            *connection = start_afresh(&self.path, error)?;
            insert(&connection).map_err(|error| unusable(&self.path, &error))?;
        }
        Ok(())
    }
}

/// SQLite does not notice a changed byte inside a value, and that byte could be a verdict.
fn checksum(key: Digest, value: &[u8]) -> [u8; CHECKSUM_BYTES] {
    *blake3::keyed_hash(key.0.as_bytes(), value)
        .as_bytes()
        .first_chunk()
        .expect("a hash is longer than a checksum")
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(60))?;
    // A power cut may damage the file, which is no worse than an empty cache.
    connection.execute_batch(
        "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;
         CREATE TABLE IF NOT EXISTS records (key BLOB PRIMARY KEY, value BLOB NOT NULL);",
    )?;
    Ok(connection)
}

/// Replaces the database if `error` says that it is damaged.
fn start_afresh(path: &Path, error: rusqlite::Error) -> Result<Connection> {
    use ErrorCode::{DatabaseCorrupt, NotADatabase, ReadOnly, Unknown};
    if !matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase | ReadOnly | Unknown)) {
        return Err(unusable(path, &error));
    }
    for suffix in ["sqlite-wal", "sqlite-shm", "sqlite"] {
        let _ = std::fs::remove_file(path.with_extension(suffix));
    }
    connect(path).map_err(|error| unusable(path, &error))
}

fn unusable(path: &Path, error: &rusqlite::Error) -> Fault {
    fault!("cache-records-unwritable", path, cause = error.to_string())
}
