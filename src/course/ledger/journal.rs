//! Reads a ledger, and adds to it. Any number of processes may do so at once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::class::Class;
use super::database::Database;
use super::entry::{Entry, Recorded};
use super::ids::{EntryId, SubmissionId};
use super::undo::undone;
use crate::base::fault::Result;
use crate::base::files;
use crate::grading::{Evaluation, SubmittedFile};

/// The default ledger lives in memory only, for a run that keeps nothing.
#[derive(Default)]
pub struct Ledger {
    /// With the folder that it lies in, whose path is canonical.
    database: Option<(Database, PathBuf)>,
    entries: Vec<Recorded>,
    class: Class,
    /// Those that have been added or read lately.
    attachments: RefCell<HashMap<EntryId, Attachment>>,
}

/// The large part of an entry, which is read only when it is wanted.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attachment {
    File(SubmittedFile),
    Evaluation(Arc<Evaluation>),
}

/// A ledger that no other process can add to meanwhile.
pub struct Transaction<'a>(&'a mut Ledger);

impl Ledger {
    /// Opens the ledger in `folder`, and makes both if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        files::create_dir_all(folder)?;
        let folder = files::canonicalize(folder)?;
        let mut ledger = Self { database: Some((Database::open(&folder)?, folder)), ..Self::default() };
        ledger.refresh()?;
        Ok(ledger)
    }

    /// `None` for a ledger in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.database.as_ref().map(|(_, folder)| folder.as_path())
    }

    pub fn class(&self) -> &Class {
        &self.class
    }

    pub fn entries(&self) -> &[Recorded] {
        &self.entries
    }

    /// Takes in what others have added.
    pub fn refresh(&mut self) -> Result<()> {
        let Some(database) = self.database() else { return Ok(()) };
        let known = self.entries.len();
        let added = database.entries_after(known)?;
        self.entries.extend(added);
        self.apply_from(known);
        Ok(())
    }

    /// Stores all that `change` adds, or nothing if it fails. When this returns, the entries are on the disk.
    pub fn write<T>(&mut self, change: impl FnOnce(&mut Transaction) -> Result<T>) -> Result<T> {
        self.execute("BEGIN IMMEDIATE")?;
        let refreshed = self.refresh();
        let stored = self.entries.len();
        let result = refreshed.and_then(|()| change(&mut Transaction(self)));
        let result = result.and_then(|value| self.execute("COMMIT").map(|()| value));
        if result.is_err() {
            // SQLite may have rolled back already, in which case this fails and does no harm.
            let _ = self.execute("ROLLBACK");
            self.entries.truncate(stored);
            self.attachments.get_mut().retain(|id, _| id.0 as usize <= stored);
            self.class = Class::of(&self.entries, &undone(&self.entries));
        }
        result
    }

    /// Lets `read` fetch many attachments under one lock on the file, which is much quicker than a lock for each.
    pub fn read<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        self.execute("SAVEPOINT reading")?;
        let result = read();
        self.execute("RELEASE reading").and(result)
    }

    pub fn file(&self, submission: SubmissionId) -> Result<SubmittedFile> {
        match self.attachment(submission.0)? {
            Attachment::File(file) => Ok(file),
            Attachment::Evaluation(_) => unreachable!("a submission's entry has a file attached"),
        }
    }

    pub fn evaluation(&self, id: EntryId) -> Result<Arc<Evaluation>> {
        match self.attachment(id)? {
            Attachment::Evaluation(evaluation) => Ok(evaluation),
            Attachment::File(_) => unreachable!("an evaluation's entry has the evaluation attached"),
        }
    }

    /// Offers an attachment that equals the stored one, which then need not be read.
    pub fn remember(&self, id: EntryId, attachment: Attachment) {
        self.attachments.borrow_mut().insert(id, attachment);
    }

    /// Frees the memory of the attachments that can be read again.
    pub fn forget_attachments(&self) {
        if self.database.is_some() {
            self.attachments.take();
        }
    }

    fn attachment(&self, id: EntryId) -> Result<Attachment> {
        match (self.attachments.borrow().get(&id), self.database()) {
            (Some(known), _) => Ok(known.clone()),
            (None, Some(database)) => database.attachment(id),
            (None, None) => unreachable!("a ledger in memory forgets nothing"),
        }
    }

    fn database(&self) -> Option<&Database> {
        self.database.as_ref().map(|(database, _)| database)
    }

    fn execute(&self, script: &str) -> Result<()> {
        self.database().map_or(Ok(()), |database| database.execute(script))
    }

    fn apply_from(&mut self, start: usize) {
        let added = &self.entries[start..];
        if added.iter().any(|recorded| matches!(recorded.entry, Entry::Undo(_))) {
            self.class = Class::of(&self.entries, &undone(&self.entries));
            return;
        }
        for recorded in added {
            self.class.apply(recorded);
        }
    }
}

impl Transaction<'_> {
    pub fn add(&mut self, entry: Entry) -> Result<EntryId> {
        self.add_dated(entry, jiff::Timestamp::now().as_second())
    }

    pub fn add_dated(&mut self, entry: Entry, unix_time: i64) -> Result<EntryId> {
        let known = self.entries.len();
        let recorded = Recorded { id: EntryId(known as u32 + 1), unix_time, entry };
        let id = recorded.id;
        if let Some(database) = self.database() {
            database.add_entry(&recorded)?;
        }
        self.0.entries.push(recorded);
        self.0.apply_from(known);
        Ok(id)
    }

    pub fn add_with(&mut self, entry: Entry, attachment: Attachment) -> Result<EntryId> {
        let id = self.add(entry)?;
        if let Some(database) = self.database() {
            database.attach(id, &attachment)?;
        }
        self.remember(id, attachment);
        Ok(id)
    }
}

impl Deref for Transaction<'_> {
    type Target = Ledger;

    fn deref(&self) -> &Ledger {
        self.0
    }
}
