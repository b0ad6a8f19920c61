//! Files on their way between machines: by hash in the object store or, if tiny, inside the message that names them.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::object_store::ObjectStore;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tokio::io::AsyncReadExt;

use crate::base::blob::{Blob, Digest, Opened};
use crate::base::fault::{Fault, Result, fault};
use crate::store::Store;

/// An object costs several round trips, which is more than sending this much again.
const TINY: u64 = 4 << 10;
const AT_ONCE: usize = 8;
/// How long a download may stand still.
const PATIENCE: Duration = Duration::from_secs(10);

pub trait HoldsFiles: Serialize + DeserializeOwned {
    fn files(&mut self) -> Vec<&mut Blob>;
}

#[derive(Serialize, Deserialize)]
struct Bundle<T> {
    /// Its files stand in it as their hashes.
    contents: T,
    tiny: Vec<ByteBuf>,
}

pub struct Packed {
    pub bundle: Blob,
    large: Vec<Blob>,
}

impl Packed {
    pub fn new(mut contents: impl HoldsFiles) -> Result<Self> {
        let files = contents.files().into_iter().map(|file| (*file.digest().0.as_bytes(), file.clone()));
        let (tiny, large): (Vec<_>, _) =
            files.collect::<BTreeMap<_, _>>().into_values().partition(|file| file.size() <= TINY);
        let tiny =
            tiny.iter().map(|file| Ok(ByteBuf::from(file.bytes()?.to_vec()))).collect::<Result<_>>()?;
        Ok(Self {
            bundle: Blob::new(rmp_serde::to_vec_named(&Bundle { contents, tiny }).map_err(Fault::new)?),
            large,
        })
    }
}

pub struct Files {
    pub bucket: ObjectStore,
    /// Keeps what has been fetched.
    pub store: Arc<Store>,
    pub most_in_message: u64,
}

impl Files {
    /// Stores a bundle whole, to be fetched by its hash.
    pub async fn upload_bundle(&self, packed: &Packed) -> Result<()> {
        self.upload_all(&packed.large).await?;
        self.upload(&packed.bundle).await
    }

    /// The body of a message: the bundle or, if that is too large for one, its hash.
    pub async fn send(&self, contents: impl HoldsFiles) -> Result<Vec<u8>> {
        let packed = Packed::new(contents)?;
        if packed.bundle.size() > self.most_in_message {
            return self.upload_bundle(&packed).await.map(|()| packed.bundle.digest().to_string().into());
        }
        self.upload_all(&packed.large).await?;
        Ok(packed.bundle.bytes()?.to_vec())
    }

    pub async fn receive<T: HoldsFiles>(&self, body: &[u8]) -> Result<T> {
        match blake3::Hash::from_hex(body) {
            Ok(hash) => self.download(Digest(hash)).await,
            Err(_) => self.unpack(body).await,
        }
    }

    pub async fn download<T: HoldsFiles>(&self, bundle: Digest) -> Result<T> {
        self.unpack(&self.fetch(bundle).await?.bytes()?).await
    }

    async fn unpack<T: HoldsFiles>(&self, bundle: &[u8]) -> Result<T> {
        let Bundle::<T> { mut contents, tiny } = rmp_serde::from_slice(bundle).map_err(Fault::new)?;
        let tiny = tiny.into_iter().map(|bytes| Blob::new(bytes.into_vec()));
        let mut known: HashMap<_, _> = tiny.map(|file| (file.digest(), file)).collect();
        let wanted: foldhash::HashSet<_> = contents
            .files()
            .iter()
            .map(|file| file.digest())
            .filter(|digest| !known.contains_key(digest))
            .collect();
        let fetched: Vec<_> = stream::iter(wanted)
            .map(|digest| self.fetch(digest))
            .buffer_unordered(AT_ONCE)
            .try_collect()
            .await?;
        known.extend(fetched.into_iter().map(|file| (file.digest(), file)));
        for file in contents.files() {
            *file = known[&file.digest()].clone();
        }
        Ok(contents)
    }

    async fn upload_all(&self, files: &[Blob]) -> Result<()> {
        stream::iter(0..files.len())
            .map(|index| self.upload(&files[index]))
            .buffer_unordered(AT_ONCE)
            .try_collect()
            .await
    }

    async fn upload(&self, file: &Blob) -> Result<()> {
        let name = file.digest().to_string();
        if self.bucket.info(&name).await.is_ok_and(|known| !known.deleted) {
            return Ok(());
        }
        let unshared = if let Opened::File(open) = file.open()? { Arc::into_inner(open) } else { None };
        let stored = match unshared {
            Some(open) => self.bucket.put(&*name, &mut tokio::fs::File::from_std(open)).await,
            None => self.bucket.put(&*name, &mut &file.bytes()?[..]).await,
        };
        stored.map_err(Fault::new)?;
        // A file that was edited meanwhile must not stay under its old hash.
        if let Err(changed) = file.open() {
            self.bucket.delete(&name).await.map_err(Fault::new)?;
            return Err(changed.into());
        }
        Ok(())
    }

    async fn fetch(&self, digest: Digest) -> Result<Blob> {
        if let Some(known) = self.in_store(move |store| Ok(store.load(digest))).await? {
            return Ok(known);
        }
        let mut object = self.bucket.get(digest.to_string()).await.map_err(Fault::new)?;
        let (mut file, mut buffer) = (tempfile::tempfile_in(self.store.root())?, vec![0; 128 << 10]);
        while let count @ 1.. =
            tokio::time::timeout(PATIENCE, object.read(&mut buffer)).await.map_err(Fault::new)??
        {
            file.write_all(&buffer[..count])?;
        }
        self.in_store(move |store| {
            store.save(&Blob::from_file(file)?)?;
            store.load(digest).ok_or_else(|| fault!("cluster-damaged-file"))
        })
        .await
    }

    /// Hashing a large file here would hold up the signs of life that keep a job with this worker.
    async fn in_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let store = self.store.clone();
        tokio::task::spawn_blocking(move || work(&store)).await.map_err(Fault::new)?
    }
}
