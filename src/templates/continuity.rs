//! Keeps a revision number from naming two states when the database goes back in time.
//!
//! Each node checks that the newest revisions it has seen, and the last jump, are still there, and
//! makes the numbers jump if not. Only one node may have seen them. So after another server takes
//! the database's place, every node holds its edits until all of them have had time to check.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

use crate::model::Era;
use crate::store::{Result, Store};

const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// Time for another node to connect again, and then to check.
const TIME_FOR_OTHERS: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Continuity {
    store: Store,
    /// The server on which new revisions may be numbered.
    trusted: watch::Sender<i64>,
    /// The last jump. It stands for the lost revisions that led to it, which are then forgotten.
    floor: Arc<AtomicI64>,
}

impl Continuity {
    pub async fn new(store: Store) -> Result<Self> {
        let Era { floor, server } = store.era().await?;
        Ok(Self { store, trusted: watch::Sender::new(server), floor: Arc::new(floor.into()) })
    }

    pub fn trusted_server(&self) -> i64 {
        *self.trusted.borrow()
    }

    /// Returns false if `server` is still not trusted after `wait`.
    pub async fn wait_for(&self, server: i64, wait: Duration) -> bool {
        let mut trusted = self.trusted.subscribe();
        tokio::time::timeout(wait, trusted.wait_for(|trusted| *trusted == server)).await.is_ok()
    }

    /// Never returns, unless the database is embedded: that cannot be swapped under its process.
    pub async fn keep_checking(self) {
        let mut found = (self.trusted_server(), Instant::now());
        while !self.store.is_embedded() {
            tokio::time::sleep(CHECK_INTERVAL).await;
            // The store has logged why it failed, and the next round tries again.
            let Ok(server) = self.check().await else { continue };
            if server != found.0 {
                found = (server, Instant::now());
            }
            if found.1.elapsed() >= TIME_FOR_OTHERS {
                self.trusted
                    .send_if_modified(|trusted| std::mem::replace(trusted, server) != server);
            }
        }
    }

    /// Returns the server that answered first.
    async fn check(&self) -> Result<i64> {
        let known_floor = self.floor.load(Ordering::Relaxed);
        let Era { floor, server } = self.store.era().await?;
        self.floor.fetch_max(floor, Ordering::Relaxed);
        let lost = self.store.missing(self.store.sightings().all()).await?;
        if !lost.is_empty() || floor < known_floor {
            self.skip_numbers().await?;
            self.store.sightings().forget(&lost);
        }
        Ok(server)
    }

    /// For whoever finds that a revision is gone.
    pub async fn skip_numbers(&self) -> Result<()> {
        let floor = self.store.skip_numbers().await?;
        self.floor.store(floor, Ordering::Relaxed);
        tracing::error!(
            floor,
            "the database has lost revisions that this node had seen; new numbers jump past them"
        );
        Ok(())
    }
}
