//! Results that are remembered in a process which may run for days, while the machine changes under it.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use crate::base::fault::{Fault, Result};

/// How long a failure is remembered. That spares a class the same failed attempt for every student.
pub const RETRY_AFTER: Duration = Duration::from_secs(2);

/// A result that is computed again once it is old.
pub struct Expiring<T> {
    /// How long a success is remembered.
    lifetime: Duration,
    last: Mutex<Option<(Instant, Result<T>)>>,
}

impl<T: Clone> Expiring<T> {
    pub fn new(lifetime: Duration) -> Self {
        Self { lifetime, last: Mutex::new(None) }
    }

    /// Callers that come while `run` is at work wait for its result.
    pub fn get_or_run(&self, run: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut last = self.last.lock().unwrap();
        if let Some((finished, result)) = &*last
            && finished.elapsed() < if result.is_ok() { self.lifetime } else { RETRY_AFTER }
        {
            return result.clone();
        }
        let result = run();
        *last = Some((Instant::now(), result.clone()));
        result
    }
}

/// A value that is computed until that succeeds, and is then kept.
pub struct UntilSuccess<T> {
    value: OnceLock<T>,
    /// The latest fault, and when it came. The lock is held during each attempt.
    failure: Mutex<Option<(Instant, Fault)>>,
}

impl<T> UntilSuccess<T> {
    pub fn new() -> Self {
        Self { value: OnceLock::new(), failure: Mutex::new(None) }
    }

    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// Callers that come during an attempt share its result, even a fault. A later caller tries again.
    pub fn get_or_run(&self, run: impl FnOnce() -> Result<T>) -> Result<&T> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let asked = Instant::now();
        let mut failure = self.failure.lock().unwrap();
        if let Some(value) = self.get() {
            return Ok(value);
        }
        if let Some((failed, fault)) = &*failure
            && *failed > asked
        {
            return Err(fault.clone());
        }
        match run() {
            Ok(value) => Ok(self.value.get_or_init(|| value)),
            Err(fault) => {
                *failure = Some((Instant::now(), fault.clone()));
                Err(fault)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_tried_again_and_concurrent_callers_run_once() {
        let cell = UntilSuccess::new();
        assert!(cell.get_or_run(|| Err(Fault::new("no"))).is_err());
        std::thread::scope(|scope| {
            let first = cell.get_or_run(|| {
                scope.spawn(|| assert_eq!(cell.get_or_run(|| Ok(2)), Ok(&1)));
                std::thread::sleep(Duration::from_millis(20));
                Ok(1)
            });
            assert_eq!(first, Ok(&1));
        });
    }
}
