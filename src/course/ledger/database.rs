//! The ledger's file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entry::Recorded;
use super::ids::EntryId;
use crate::base::fault::{Fault, Result, fault};
use crate::base::message::{Message, msg};

pub const FILE_NAME: &str = "ledger.sqlite";
const VERSION: u32 = 1;
const SEAL_BYTES: usize = 16;

/// Files and evaluations lie in a table of their own, so that reading the entries does not read them.
const TABLES: [&str; 2] = [
    "entries (id INTEGER PRIMARY KEY, unix_time INTEGER NOT NULL, body BLOB NOT NULL)",
    "attachments (id INTEGER PRIMARY KEY REFERENCES entries, body BLOB NOT NULL)",
];

pub struct Database {
    path: PathBuf,
    connection: Connection,
}

impl Database {
    /// Opens the file in `folder`, and makes it if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let connection = Connection::open(&path).map_err(|error| failure(&path, &error))?;
        let database = Self { path, connection };
        database.checked(database.connection.busy_timeout(Duration::from_secs(600)))?;
        // The folder may lie on a Windows drive under WSL, where WAL is not safe. With a rollback journal, a commit
        // is the journal's removal, and only EXTRA syncs the folder after that.
        database.execute("PRAGMA synchronous = EXTRA")?;
        match database.version()? {
            0 => database.create_tables()?,
            VERSION => {}
            _ => return Err(fault!("newer-release", path = database.path)),
        }
        Ok(database)
    }

    fn version(&self) -> Result<u32> {
        self.checked(self.connection.pragma_query_value(None, "user_version", |row| row.get(0)))
    }

    fn create_tables(&self) -> Result<()> {
        let mut script = String::from("BEGIN IMMEDIATE;");
        for table in TABLES {
            let (name, _) = table.split_once(' ').expect("a table has a name");
            script += &format!("CREATE TABLE IF NOT EXISTS {table};");
            for change in ["UPDATE", "DELETE"] {
                script += &format!(
                    "CREATE TRIGGER IF NOT EXISTS {name}_{change} BEFORE {change} ON {name}
                     BEGIN SELECT RAISE(ABORT, 'a ledger is only added to'); END;"
                );
            }
        }
        self.execute(&format!("{script} PRAGMA user_version = {VERSION}; COMMIT;"))
    }

    pub fn execute(&self, script: &str) -> Result<()> {
        self.checked(self.connection.execute_batch(script))
    }

    /// The entries after the first `known`.
    pub fn entries_after(&self, known: usize) -> Result<Vec<Recorded>> {
        let query = "SELECT id, unix_time, body FROM entries WHERE id > ? ORDER BY id";
        let mut query = self.checked(self.connection.prepare_cached(query))?;
        let mut entries = Vec::new();
        for row in self.checked(query.query_map([known as i64], |row| row.try_into()))? {
            let (id, unix_time, body): (u32, i64, Vec<u8>) = self.checked(row)?;
            // The expected number is used, so that a lost entry breaks the next one's seal.
            let expected = EntryId((known + entries.len() + 1) as u32);
            entries.push(Recorded { id: EntryId(id), unix_time, entry: self.decode(expected, &body)? });
        }
        Ok(entries)
    }

    pub fn add_entry(&self, Recorded { id, unix_time, entry }: &Recorded) -> Result<()> {
        let mut insert =
            self.checked(self.connection.prepare_cached("INSERT INTO entries VALUES (?, ?, ?)"))?;
        self.checked(insert.execute((id.0, unix_time, encode(*id, entry))).map(drop))
    }

    pub fn attach(&self, id: EntryId, attachment: &impl Serialize) -> Result<()> {
        let mut insert =
            self.checked(self.connection.prepare_cached("INSERT INTO attachments VALUES (?, ?)"))?;
        self.checked(insert.execute((id.0, encode(id, attachment))).map(drop))
    }

    pub fn attachment<T: DeserializeOwned>(&self, id: EntryId) -> Result<T> {
        let mut query =
            self.checked(self.connection.prepare_cached("SELECT body FROM attachments WHERE id = ?"))?;
        let body: Vec<u8> = self.checked(query.query_row([id.0], |row| row.get(0)))?;
        self.decode(id, &body)
    }

    fn decode<T: DeserializeOwned>(&self, id: EntryId, sealed: &[u8]) -> Result<T> {
        match sealed.split_last_chunk() {
            Some((body, found)) if *found == seal(id, body) => {
                // What is intact but not understood can only be from a later release.
                rmp_serde::from_slice(body).map_err(|_| fault!("newer-release", path = self.path))
            }
            _ => Err(fault!(
                "ledger-damaged",
                path = self.path,
                cause = msg!("ledger-entry-damaged", id = id.0)
            )),
        }
    }

    fn checked<T>(&self, result: rusqlite::Result<T>) -> Result<T> {
        result.map_err(|error| failure(&self.path, &error))
    }
}

fn encode(id: EntryId, value: &impl Serialize) -> Vec<u8> {
    let mut body = rmp_serde::to_vec_named(value).expect("an entry is plain data");
    body.extend(seal(id, &body));
    body
}

/// SQLite does not notice a changed byte inside a value, and that byte could be a mark.
fn seal(id: EntryId, body: &[u8]) -> [u8; SEAL_BYTES] {
    let hash = blake3::Hasher::new().update(&id.0.to_le_bytes()).update(body).finalize();
    *hash.as_bytes().first_chunk().expect("a hash is longer than a seal")
}

fn failure(path: &Path, error: &rusqlite::Error) -> Fault {
    let cause = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => msg!("os-disk-full"),
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            msg!("os-permission-denied")
        }
        Some(ErrorCode::DatabaseBusy) => msg!("ledger-busy"),
        Some(ErrorCode::SystemIoFailure) => msg!("os-other", text = error.to_string()),
        _ => return fault!("ledger-damaged", path, cause = Message::text(error)),
    };
    fault!("cannot-write", path, cause)
}
