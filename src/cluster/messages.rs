//! What travels through the queue: a job, its problem, and the reply.

use serde::{Deserialize, Serialize};

use super::files::HoldsFiles;
use crate::base::blob::{Blob, Digest};
use crate::base::message::Message;
use crate::grading::{Evaluation, PreparedProblem};

/// One submission, with its compilation and all of its tests.
#[derive(Clone, Serialize, Deserialize)]
pub struct JobMessage {
    /// Where the object store has its problem.
    pub problem: Digest,
    /// As messages show it.
    pub path: String,
    pub source: Blob,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Reply {
    Graded(Box<Evaluation>),
    /// A fault, which may be this worker's own.
    Failed {
        machine: String,
        fault: Message,
    },
    /// So many workers fell silent while they had it.
    Abandoned(i64),
}

impl HoldsFiles for JobMessage {
    fn files(&mut self) -> Vec<&mut Blob> {
        vec![&mut self.source]
    }
}

impl HoldsFiles for PreparedProblem {
    fn files(&mut self) -> Vec<&mut Blob> {
        self.files_mut()
    }
}

impl HoldsFiles for Reply {
    fn files(&mut self) -> Vec<&mut Blob> {
        Vec::new()
    }
}
