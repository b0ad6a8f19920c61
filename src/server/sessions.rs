//! Tokens that show who has signed in. They are signed and not stored, so they outlast a restart.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::base::fault::{Result, fault};
use crate::base::files;
use crate::course::room::now;
use crate::course::room::passwords::random_bytes;

/// It is kept out of the ledger, so that a copy of the marks lets nobody sign in.
const KEY_FILE: &str = ".server-key";
/// A week, in milliseconds.
const LIFETIME: i64 = 7 * 86_400_000;

pub struct Sessions {
    key: [u8; 32],
    /// Tells this class's cookie and drafts from those of another on the same machine.
    pub name: String,
    /// Locked for as long as the server runs.
    _file: File,
}

impl Sessions {
    /// Fails if another server has the folder.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(KEY_FILE);
        let opened =
            File::options().read(true).write(true).create(true).truncate(false).mode(0o600).open(&path);
        let mut file = opened.map_err(|cause| files::unwritable(&path, cause))?;
        file.try_lock().map_err(|_| fault!("room-already-served", folder))?;
        let mut key = [0; 32];
        if file.read_exact(&mut key).is_err() {
            key = random_bytes();
            let written = file
                .set_len(0)
                .and_then(|()| std::io::Seek::rewind(&mut file))
                .and_then(|()| file.write_all(&key));
            written.and_then(|()| file.sync_all()).map_err(|cause| files::unwritable(&path, cause))?;
        }
        let name = format!("judge-{}", &blake3::keyed_hash(&key, b"name").to_hex()[..8]);
        Ok(Self { key, name, _file: file })
    }

    pub fn token(&self, account: &str, hash: &str) -> String {
        let claim = format!("{}.{}", URL_SAFE_NO_PAD.encode(account), now() + LIFETIME);
        format!("{claim}.{}", self.signature(&claim, hash))
    }

    /// The account that a token is good for. `hashes` has those that may sign in.
    pub fn account_of(&self, token: &str, hashes: &HashMap<String, String>) -> Option<String> {
        let (claim, signature) = token.rsplit_once('.')?;
        let (account, expiry) = claim.split_once('.')?;
        let account = String::from_utf8(URL_SAFE_NO_PAD.decode(account).ok()?).ok()?;
        // Hashes are compared in constant time.
        let is_signed =
            blake3::Hash::from_hex(signature).ok()? == self.signature(claim, hashes.get(&account)?);
        (is_signed && now() < expiry.parse().ok()?).then_some(account)
    }

    /// It covers the password's hash, so a new password signs the account out.
    fn signature(&self, claim: &str, hash: &str) -> blake3::Hash {
        blake3::keyed_hash(&self.key, format!("{claim} {hash}").as_bytes())
    }
}
