//! One contest's place on the server: a work queue for its jobs and their replies, and an object store.

use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::{Context, Message, object_store, stream};

use super::announcement::Lane;
use super::files::{Files, HoldsFiles};
use crate::base::fault::{Fault, Result};
use crate::store::Store;

/// How long a worker may be silent before its job goes to another.
pub const SILENCE: Duration = Duration::from_secs(5);
/// How long the server keeps what a coordinator left and never came back for.
const LIFETIME: Duration = Duration::from_secs(24 * 3600);
/// The lane in which replies go back.
pub const REPLIES: &str = "replies";

pub struct Queue {
    jetstream: Context,
    pub contest: String,
    pub files: Files,
}

fn stream_of(contest: &str) -> String {
    format!("judge-{contest}")
}

/// The name of the job that a message is, or answers.
pub fn job_of(message: &Message) -> &str {
    message.subject.rsplit('.').next().unwrap_or_default()
}

impl Queue {
    /// Makes whatever is missing, and keeps whatever is there.
    pub async fn create(jetstream: &Context, contest: &str, lanes: &[Lane]) -> Result<()> {
        let queue = stream::Config {
            name: stream_of(contest),
            subjects: vec![format!("judge.{contest}.*.*")],
            retention: stream::RetentionPolicy::WorkQueue,
            max_age: LIFETIME,
            ..Default::default()
        };
        let queue = jetstream.get_or_create_stream(queue).await.map_err(Fault::new)?;
        let bucket =
            object_store::Config { bucket: stream_of(contest), max_age: LIFETIME, ..Default::default() };
        jetstream.create_object_store(bucket).await.map_err(Fault::new)?;
        for lane in lanes.iter().map(|lane| &*lane.name).chain([REPLIES]) {
            let consumer = pull::Config {
                durable_name: Some(lane.into()),
                filter_subject: format!("judge.{contest}.{lane}.*"),
                ack_wait: SILENCE,
                max_ack_pending: -1,
                ..Default::default()
            };
            queue.get_or_create_consumer(lane, consumer).await.map_err(Fault::new)?;
        }
        Ok(())
    }

    pub async fn open(jetstream: &Context, contest: &str, store: Arc<Store>) -> Result<Self> {
        let bucket = jetstream.get_object_store(stream_of(contest)).await.map_err(Fault::new)?;
        let most_in_message = jetstream.client().server_info().max_payload as u64 / 2;
        Ok(Self {
            jetstream: jetstream.clone(),
            contest: contest.into(),
            files: Files { bucket, store, most_in_message },
        })
    }

    pub async fn lane(&self, name: &str) -> Result<PullConsumer> {
        self.jetstream.get_consumer_from_stream(name, stream_of(&self.contest)).await.map_err(Fault::new)
    }

    /// Adds a job or its reply to a lane, unless one of that name waits there already.
    pub async fn put(&self, lane: &str, job: &str, contents: impl HoldsFiles) -> Result<()> {
        let message = PublishMessage::build().payload(self.files.send(contents).await?.into());
        let subject = format!("judge.{}.{lane}.{job}", self.contest);
        let sent = self.jetstream.send_publish(subject, message.expected_last_subject_sequence(0));
        match sent.await.map_err(Fault::new)?.await {
            Err(error) if error.kind() != PublishErrorKind::WrongLastSequence => Err(Fault::new(error)),
            _ => Ok(()),
        }
    }

    pub async fn delete(jetstream: &Context, contest: &str) -> Result<()> {
        let name = stream_of(contest);
        let (queue, bucket) =
            tokio::join!(jetstream.delete_stream(&name), jetstream.delete_object_store(&name));
        queue.map_err(Fault::new).and(bucket.map_err(Fault::new))
    }
}
