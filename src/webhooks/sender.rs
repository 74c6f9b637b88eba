//! One turn at a webhook: sends what is due until nothing is, or the receiver proves to be down.
//!
//! A receiver that is down gets one message for each turn, with rests between the turns.

use std::collections::VecDeque;
use std::time::Duration;

use async_trait::async_trait;
use tokio::time::{Instant, sleep_until, timeout};

use super::courier::Courier;
use super::flight::Flight;
use super::leases::Claim;
use super::metrics::Metrics;
use crate::jobs::{Lease, Outcome, Setback, Work};
use crate::settings::Settings;
use crate::store::{self, Store, Turn};

/// The most messages that are read at once, and so the answers that share a flush in a rush.
const LARGEST_PAGE: usize = 512;
/// Outside a rush, a turn writes and reads this often. Other writers would wait for more flushes.
const ROUND: Duration = Duration::from_millis(250);
/// How long a stopping node waits for answers. The messages that get none are sent again.
const LAST_ANSWERS: Duration = Duration::from_secs(2);

pub(super) struct Sender {
    store: Store,
    courier: Courier,
    metrics: Metrics,
    concurrency: usize,
    retry_period: Duration,
}

#[async_trait]
impl Work<Claim> for Sender {
    async fn attempt(&self, Claim(turn): &Claim, lease: &Lease) -> Result<(), Setback> {
        let passing = |error: store::Error| Setback::Passing(error.to_string());
        let mut flight = Flight::new(turn, &self.courier);
        let interruption = self.send(turn, &mut flight, lease).await.map_err(passing)?;
        timeout(LAST_ANSWERS, async { while flight.land().await.is_some() {} }).await.ok();
        self.write(&mut flight).await.map_err(passing)?;
        match interruption {
            Some(setback) => Err(setback),
            None if flight.pace.is_down() => Err(Setback::Passing(format!(
                "The last {} requests to its receiver have failed.",
                flight.pace.failures
            ))),
            None => self.store.end_turn(turn, 0, Duration::ZERO).await.map(drop).map_err(passing),
        }
    }

    async fn ended(&self, _: &Claim, _: Outcome, _: Duration) {}
}

impl Sender {
    pub fn new(store: &Store, settings: &Settings, metrics: &Metrics) -> Self {
        Self {
            store: store.clone(),
            courier: Courier::new(settings),
            metrics: metrics.clone(),
            concurrency: settings.webhook_concurrency,
            retry_period: settings.webhook_retry_period,
        }
    }

    /// Gives what interrupted it, if anything did.
    async fn send(
        &self,
        turn: &Turn,
        flight: &mut Flight<'_>,
        lease: &Lease,
    ) -> store::Result<Option<Setback>> {
        let is_probe = flight.pace.is_down();
        if is_probe {
            self.start_probe(turn, flight).await?;
        }
        loop {
            lease.progress().tick();
            let written = self.write(flight).await?;
            // About what the receiver will take in a round, so that a slow one costs few reads.
            let page = LARGEST_PAGE.min(2 * (written + self.concurrency));
            let is_ending = is_probe || flight.pace.is_down();
            let mut due = match is_ending {
                true => VecDeque::new(),
                false => self.store.due_deliveries(turn, page).await?.into(),
            };
            let is_rush = due.len() == page;
            due.retain(|message| !flight.is_sending(message));
            // After an answer it stays for one more round, which is cheaper than another turn.
            if flight.is_idle() && due.is_empty() && (is_ending || written == 0) {
                return Ok(None);
            }
            let round_ends = Instant::now() + ROUND;
            loop {
                flight.fill(&mut due, flight.pace.window(self.concurrency));
                if is_rush && due.is_empty() {
                    break;
                }
                tokio::select! {
                    biased;
                    setback = lease.interrupted() => return Ok(Some(setback)),
                    () = sleep_until(round_ends) => break,
                    Some(()) = flight.land() => {}
                }
            }
        }
    }

    /// A new message if there is one, since the receiver may be refusing only the older ones.
    async fn start_probe(&self, turn: &Turn, flight: &mut Flight<'_>) -> store::Result<()> {
        let mut probe = match self.store.newest_untried_delivery(turn).await? {
            Some(message) => VecDeque::from([message]),
            None => self.store.due_deliveries(turn, 1).await?.into(),
        };
        flight.fill(&mut probe, 1);
        Ok(())
    }

    async fn write(&self, flight: &mut Flight<'_>) -> store::Result<usize> {
        flight.write(&self.store, self.retry_period, &self.metrics).await
    }
}
