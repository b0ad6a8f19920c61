//! Reads a request's JSON, in bounded time and memory.

use std::time::Duration;

use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use serde::de::DeserializeOwned;

use crate::base::message::msg;
use crate::base::units::Bytes;
use crate::course::room::uploads::MOST_BYTES;
use crate::course::room::{Kind, Refusal};

/// Room for a source and an input of the largest size, whose line ends and tabs take two bytes each in JSON.
pub const UPLOAD: usize = 4 * MOST_BYTES.0 as usize;
const PATIENCE: Duration = Duration::from_secs(20);

/// A JSON body of at most `MOST` bytes.
pub struct Body<T, const MOST: usize = { 16 << 10 }>(pub T);

impl<S: Sync, T: DeserializeOwned, const MOST: usize> FromRequest<S> for Body<T, MOST> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let too_large =
            || Kind::TooLarge.because(msg!("room-too-large", most = MOST_BYTES.min(Bytes(MOST as u64))));
        let body = request.into_body();
        if body.size_hint().lower() > MOST as u64 {
            return Err(too_large());
        }
        let read = tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, MOST)).await;
        // The other way to fail is a broken connection, over which no answer arrives anyway.
        let bytes =
            read.map_err(|_| Kind::TooSlow.because(msg!("room-too-slow")))?.map_err(|_| too_large())?;
        serde_json::from_slice(&bytes).map(Self).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            Kind::BadInput.because(if error.is_data() {
                msg!("room-wrong-json", cause = error.to_string())
            } else {
                msg!("room-broken-json", line, column)
            })
        })
    }
}
