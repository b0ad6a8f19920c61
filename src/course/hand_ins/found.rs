//! What a look at a class's folder has found.

use std::path::PathBuf;

use crate::base::fault::Fault;
use crate::base::message::Message;
use crate::base::paths::name_of;
use crate::course::ledger::Identity;
use crate::grading::SubmittedFile;

#[derive(Default)]
pub struct HandIns {
    /// In the natural order of their names.
    pub students: Vec<HandIn>,
    pub warnings: Vec<Message>,
}

/// One student's work.
pub struct HandIn {
    pub identity: Identity,
    /// For each problem that is graded.
    pub found: Vec<Found>,
    /// For each of those, what there is to say of the files that are not graded, or of the choice. It may be empty.
    pub notes: Vec<Message>,
    /// The ids of the workspace's other problems that there is a source for.
    pub other_problems: Vec<String>,
    /// The entries of the class's folder that are this student's. There is at least one.
    pub entries: Vec<PathBuf>,
}

#[derive(Clone)]
pub enum Found {
    /// One file or, from a drop folder, every upload in the order of arrival.
    Files(Vec<SubmittedFile>),
    /// With a note on a file that may have been meant for it.
    Missing(Option<Message>),
    /// `is_damaged` tells an archive with bad contents from a file that could not be opened.
    Unreadable { fault: Fault, is_damaged: bool },
}

/// Why an archive has not been read.
pub struct Unread {
    pub fault: Fault,
    /// Whether the archive is to blame, and not this machine.
    pub is_damaged: bool,
}

impl From<Fault> for Unread {
    fn from(fault: Fault) -> Self {
        Self { fault, is_damaged: true }
    }
}

impl HandIn {
    /// What tells this student from a namesake: the course system's number, or the kind of entry.
    pub fn distinction(&self) -> String {
        let entry = name_of(&self.entries[0]);
        let kind = entry.rsplit_once('.').map_or("folder", |(_, extension)| extension);
        self.identity.course_id.clone().unwrap_or(kind.into())
    }
}

impl Found {
    pub fn files(&self) -> &[SubmittedFile] {
        match self {
            Self::Files(files) => files,
            Self::Missing(_) | Self::Unreadable { .. } => &[],
        }
    }
}
