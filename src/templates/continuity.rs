//! Keeps a revision number from naming two states when the database goes back in time.
//!
//! Each node checks that the newest revisions it has seen, and the last jump, are still there, and
//! makes the numbers jump if not. Only one node may have seen them. So after another server takes
//! the database's place, edits wait until every node has vouched for it. If one does not, the
//! numbers jump as well.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;
use uuid::Uuid;

use crate::model::{Era, Revision};
use crate::store::{Error, Result, Store, Transaction};

const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// For a node that is newer than the copy that took over, and so is not listed in it.
const LEAST_WAIT: Duration = Duration::from_secs(2);
/// Time for a listed node to connect again, and then to check.
const LONGEST_WAIT: Duration = Duration::from_secs(6);
const VOUCH_AGAIN_AFTER: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Continuity {
    store: Store,
    node: Uuid,
    /// The server on which new revisions may be numbered.
    trusted: watch::Sender<Option<i64>>,
    /// The last jump. It stands for the lost revisions that led to it, which are then forgotten.
    floor: Arc<AtomicI64>,
}

impl Continuity {
    pub async fn new(store: Store) -> Result<Self> {
        let Era { floor, server } = store.era().await?;
        let node = Uuid::new_v4();
        if !store.is_embedded() {
            store.vouch(node, server).await?;
        }
        let trusted = watch::Sender::new(store.all_have_vouched(server).await?.then_some(server));
        Ok(Self { store, node, trusted, floor: Arc::new(floor.into()) })
    }

    pub fn trusted_server(&self) -> Option<i64> {
        *self.trusted.borrow()
    }

    /// Returns false if `server` is still not trusted after `wait`.
    pub async fn wait_for(&self, server: i64, wait: Duration) -> bool {
        let mut trusted = self.trusted.subscribe();
        let is_trusted = trusted.wait_for(|trusted| *trusted == Some(server));
        tokio::time::timeout(wait, is_trusted).await.is_ok()
    }

    /// A transaction on a trusted server, and the floor, which is then past all that was lost.
    pub async fn begin(&self) -> Result<(Transaction, Revision)> {
        for may_wait in [true, false] {
            // Before the floor is read, so that it shows a jump that came before the trust.
            let trusted = self.trusted_server();
            let transaction = self.store.begin().await?;
            let Era { floor, server } = transaction.era().await?;
            if trusted == Some(server) {
                return Ok((transaction, floor));
            }
            drop(transaction);
            if may_wait {
                self.wait_for(server, LEAST_WAIT + LONGEST_WAIT).await;
            }
        }
        Err(Error::Unreachable)
    }

    /// Never returns, unless the database is embedded: that cannot be swapped under its process.
    pub async fn keep_checking(self) {
        let mut vouched = None;
        while !self.store.is_embedded() {
            tokio::time::sleep(CHECK_INTERVAL).await;
            // The store has logged why it failed, and the next round tries again.
            self.round(&mut vouched).await.ok();
        }
    }

    /// Call this once the node makes no more revisions.
    pub async fn leave(&self) {
        self.store.dismiss_witness(self.node).await.ok();
    }

    /// `vouched` is the server that this node last vouched for, and when.
    async fn round(&self, vouched: &mut Option<(i64, Instant)>) -> Result<()> {
        let server = self.check().await?;
        let is_current =
            |&(it, at): &(i64, Instant)| it == server && at.elapsed() < VOUCH_AGAIN_AFTER;
        let Some((_, at)) = vouched.filter(is_current) else {
            self.store.vouch(self.node, server).await?;
            *vouched = Some((server, Instant::now()));
            return Ok(());
        };
        if self.trusted_server() == Some(server) || at.elapsed() < LEAST_WAIT {
            return Ok(());
        }
        if !self.store.all_have_vouched(server).await? {
            if at.elapsed() < LONGEST_WAIT {
                return Ok(());
            }
            if let Some(floor) = self.store.give_up_on_witnesses(server).await? {
                self.floor.store(floor, Ordering::Relaxed);
                tracing::warn!(
                    floor,
                    "a node has not checked the new database server; new numbers jump in case it has lost revisions"
                );
            }
        }
        self.trusted.send_replace(Some(server));
        Ok(())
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
