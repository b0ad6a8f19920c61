//! Repeats a step that needs the server.

use std::time::{Duration, Instant};

use crate::base::fault::{Fault, Result};

/// Repeats `step` until it works, or until it has failed for as long as `patience`. `on_first_failure` may say so.
pub async fn retry<T, F: Future<Output = Result<T>>>(
    patience: Duration,
    on_first_failure: impl Fn(&Fault),
    step: impl Fn() -> F,
) -> Result<T> {
    let mut failing_since = None;
    loop {
        let fault = match step().await {
            Ok(done) => return Ok(done),
            Err(fault) => fault,
        };
        let since = failing_since.get_or_insert_with(|| {
            on_first_failure(&fault);
            Instant::now()
        });
        if since.elapsed() > patience {
            return Err(fault);
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
