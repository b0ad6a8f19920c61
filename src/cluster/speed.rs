//! How fast a machine is, and what follows from that for time limits.

use std::hint::black_box;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use serde::{Deserialize, Serialize};

use crate::base::message::{Message, msg};
use crate::base::units::Millis;
use crate::sandbox::Limits;

/// The most by which a worker may be faster or slower. It is below the margin at which a slow run is killed, so a
/// run that a worker kills is over the limit here too.
const MOST_RATIO: f64 = 1.15;
/// From this share of the limit on, a run might pass it on a machine of another speed.
const NEAR: f64 = 0.8;

/// The CPU time of a fixed piece of work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Speed {
    micros: u64,
}

impl Speed {
    /// The best of several rounds, since other work can only slow one down.
    pub fn measure() -> Self {
        let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
        let round = |_| {
            let start = now();
            black_box(typical_work());
            (now() - start).as_micros() as u64
        };
        Self { micros: (0..12).map(round).min().unwrap_or_default().max(1) }
    }

    /// How this differs from the coordinator's, if that is by too much.
    pub fn objection(self, coordinator: Self) -> Option<Message> {
        let ratio = self.micros as f64 / coordinator.micros as f64;
        if ratio > MOST_RATIO {
            Some(msg!("worker-slower", times = format!("{ratio:.1}")))
        } else if 1.0 / ratio > MOST_RATIO {
            Some(msg!("worker-faster", times = format!("{:.1}", 1.0 / ratio)))
        } else {
            None
        }
    }
}

/// Whether a worker's time for a run leaves its verdict in doubt.
pub fn is_near(time: Millis, limits: Limits) -> bool {
    (limits.time.times(NEAR)..=limits.hopeless_time()).contains(&time)
}

/// Division, branches that cannot be predicted, and reads all over two megabytes.
fn typical_work() -> u64 {
    const COUNT: usize = 1 << 18;
    let modulus = black_box(1_000_000_007);
    let mut values: Vec<u64> =
        std::iter::successors(Some(1), |value| Some(value * 48_271 % modulus)).take(COUNT).collect();
    values[..COUNT / 2].sort_unstable();
    (0..COUNT as u64).fold(0, |at, step| values[(at + step) as usize % COUNT])
}
