//! Takes the teacher's files. A folder comes as one request for each file, all under a key that the page chose.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use futures_util::StreamExt;
use serde::Deserialize;
use tokio::task::block_in_place;

use crate::base::fault::Fault;
use crate::base::message::msg;
use crate::course::manage::{Incoming, Manager};
use crate::course::room::{Kind, Refusal};

/// Older ones were given up, and are removed.
const MOST_UPLOADS: usize = 4;
/// For each piece of a file.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Uploads(Mutex<Vec<(String, Arc<Incoming>)>>);

#[derive(Deserialize)]
pub struct Part {
    upload: String,
    path: String,
}

impl Uploads {
    /// If a file does not arrive whole, its upload is forgotten.
    pub async fn receive(&self, manager: &Manager, part: &Part, body: Body) -> Result<(), Refusal> {
        let incoming = match self.get(&part.upload) {
            Ok(incoming) => incoming,
            Err(_) => block_in_place(|| self.begin(manager, &part.upload))?,
        };
        write(&incoming, &part.path, body).await.inspect_err(|_| self.forget(&part.upload))
    }

    fn begin(&self, manager: &Manager, key: &str) -> Result<Arc<Incoming>, Fault> {
        let incoming = Arc::new(Incoming::new(manager.workspace()?.root())?);
        let mut all = self.0.lock().unwrap();
        all.insert(0, (key.into(), incoming.clone()));
        all.truncate(MOST_UPLOADS);
        Ok(incoming)
    }

    pub fn get(&self, key: &str) -> Result<Arc<Incoming>, Refusal> {
        let found = self.0.lock().unwrap().iter().find(|(own, _)| own == key).map(|(_, own)| own.clone());
        found.ok_or_else(|| Kind::NotFound.because(msg!("upload-not-one")))
    }

    pub fn forget(&self, key: &str) {
        self.0.lock().unwrap().retain(|(own, _)| own != key);
    }
}

async fn write(incoming: &Incoming, path: &str, body: Body) -> Result<(), Refusal> {
    let too_slow = || Kind::TooSlow.because(msg!("room-too-slow"));
    let (mut file, mut pieces) = (block_in_place(|| incoming.create(path))?, body.into_data_stream());
    while let Some(piece) = tokio::time::timeout(PATIENCE, pieces.next()).await.map_err(|_| too_slow())? {
        let piece = piece.map_err(|_| too_slow())?;
        incoming.count(piece.len()).map_err(|fault| Kind::TooLarge.because(fault))?;
        if let Some(file) = &mut file {
            block_in_place(|| file.write_all(&piece)).map_err(Fault::from)?;
        }
    }
    Ok(())
}
