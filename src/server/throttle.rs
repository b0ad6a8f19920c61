//! Shares the server out among its users. Nothing here refuses anybody: whoever asks too much only waits behind
//! their own requests.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// So many requests of one account are served at once, which also bounds the memory that they take.
const REQUESTS: usize = 4;
/// Each check of a password takes a core and 19 MiB.
const CHECKS: usize = 2;
/// After so many failures an account is slowed down from that address, and after the second number every account is.
const FREE_TRIES: [u32; 2] = [5, 200];
const FORGET_AFTER: Duration = Duration::from_secs(600);
/// The wait before a slowed try, and the least time between two of them from one address.
const DELAY: [Duration; 2] = [Duration::from_secs(1), Duration::from_millis(50)];

pub struct Throttle {
    accounts: Queues<String>,
    /// The tries at one account's password from one address.
    tries: Queues<(String, IpAddr)>,
    /// By address, and whether the tries are slowed.
    addresses: Queues<(IpAddr, bool)>,
    searches: Queues<IpAddr>,
    checks: Semaphore,
    failures: Mutex<HashMap<Guesser, (u32, Instant)>>,
}

/// An account and an address. No account stands for the address as a whole.
type Guesser = (Option<String>, IpAddr);

struct Queues<K>(Mutex<HashMap<K, Arc<Semaphore>>>);

impl<K: Eq + Hash> Queues<K> {
    async fn wait(&self, key: K, width: usize) -> OwnedSemaphorePermit {
        let queue = self.0.lock().unwrap().entry(key).or_insert_with(|| Semaphore::new(width).into()).clone();
        queue.acquire_owned().await.expect("it is never closed")
    }
}

impl Default for Throttle {
    fn default() -> Self {
        let (accounts, addresses) = (Queues(Mutex::default()), Queues(Mutex::default()));
        let (tries, searches) = (Queues(Mutex::default()), Queues(Mutex::default()));
        Self {
            accounts,
            tries,
            addresses,
            searches,
            checks: Semaphore::new(CHECKS),
            failures: Mutex::default(),
        }
    }
}

impl Throttle {
    pub async fn turn_of(&self, account: &str) -> OwnedSemaphorePermit {
        self.accounts.wait(account.into(), REQUESTS).await
    }

    /// Looks for an id that was not typed exactly. Anybody may ask for that, so it shares no queue with the pages.
    pub async fn search<T>(&self, address: IpAddr, find: impl FnOnce() -> T) -> T {
        let _turn = self.searches.wait(address, 1).await;
        let _core = self.checks.acquire().await;
        find()
    }

    /// Checks a password when its turn comes. `account` is empty if there is no such account.
    pub async fn try_password(
        &self,
        account: &str,
        address: IpAddr,
        is_right: impl FnOnce() -> bool,
    ) -> bool {
        let own = (Some(account.to_owned()), address);
        // A try counts as failed until it succeeds, so that many at once are slowed too.
        let is_slowed =
            self.count(own.clone(), 1) > FREE_TRIES[0] || self.count((None, address), 0) > FREE_TRIES[1];
        if is_slowed {
            tokio::time::sleep(DELAY[0]).await;
        }
        // Each account has one place in its address's queue, so a flood of guesses at one keeps no other waiting.
        let _place = self.tries.wait((account.to_owned(), address), 1).await;
        let _turn = self.addresses.wait((address, is_slowed), if is_slowed { 1 } else { CHECKS }).await;
        if is_slowed {
            tokio::time::sleep(DELAY[1]).await;
        }
        let _core = self.checks.acquire().await;
        let is_right = is_right();
        if is_right {
            self.failures.lock().unwrap().remove(&own);
        } else {
            self.count((None, address), 1);
        }
        is_right
    }

    fn count(&self, key: (Option<String>, IpAddr), more: u32) -> u32 {
        let mut failures = self.failures.lock().unwrap();
        let (count, since) = failures.entry(key).or_insert((0, Instant::now()));
        if since.elapsed() > FORGET_AFTER {
            (*count, *since) = (0, Instant::now());
        }
        *count = count.saturating_add(more);
        *count
    }
}
