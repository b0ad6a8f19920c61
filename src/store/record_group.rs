//! Records that are wanted together, and are read with one query.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cache::Store;
use crate::base::blob::Digest;
use crate::base::fault::Result;

/// A group of records. Their keys all start with the same half, so they lie side by side in the database.
pub struct RecordGroup {
    store: Arc<Store>,
    name: Digest,
    /// All of its records, as they were at the first `get`.
    records: OnceLock<HashMap<Digest, Vec<u8>>>,
}

impl RecordGroup {
    pub fn new(store: Arc<Store>, name: Digest) -> Self {
        Self { store, name, records: OnceLock::new() }
    }

    pub fn get<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        let all = || {
            self.store
                .records
                .between(self.full_key([0; 32]), self.full_key([u8::MAX; 32]))
                .into_iter()
                .collect()
        };
        rmp_serde::from_slice(self.records.get_or_init(all).get(&self.full_key(key.0.into()))?).ok()
    }

    pub fn put(&self, key: Digest, value: &impl Serialize) -> Result<()> {
        self.store.put(self.full_key(key.0.into()), value)
    }

    fn full_key(&self, mut key: [u8; 32]) -> Digest {
        key[..16].copy_from_slice(&self.name.0.as_bytes()[..16]);
        Digest(key.into())
    }
}
