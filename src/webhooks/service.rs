//! Wires the parts of webhooks together, and runs them.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::address::AddressRule;
use super::leases::WebhookLeases;
use super::metrics::Metrics;
use super::sender::Sender;
use super::subscriptions::{MAX_WEBHOOKS, Subscriptions};
use super::upkeep::Upkeep;
use crate::cluster::lock::Locks;
use crate::jobs::{Rules, Runner};
use crate::metrics::Registry;
use crate::settings::Settings;
use crate::store::{self, Store};

/// Well within the second for which a node's knowledge of the subscribers is good.
const WATCH_INTERVAL: Duration = Duration::from_millis(400);
/// Of a receiver that is down. Rests double, to 32 times this.
const FIRST_REST: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Webhooks {
    pub subscriptions: Subscriptions,
    runner: Arc<Runner<WebhookLeases, Sender>>,
    upkeep: Upkeep,
}

impl Webhooks {
    pub fn new(
        store: &Store,
        locks: &Locks,
        settings: &Arc<Settings>,
        registry: &mut Registry,
    ) -> Self {
        let metrics = Metrics::new(registry);
        let rules = Rules {
            // So that no webhook waits for another, even while deleted ones wait for answers.
            workers: 2 * MAX_WEBHOOKS,
            lease: settings.watchdog_lease,
            stall_timeout: settings.stall_timeout,
            first_pause: FIRST_REST,
            attempts: usize::MAX,
            attempts_setting: "",
        };
        let sender = Sender::new(store, settings, &metrics);
        Self {
            subscriptions: Subscriptions { store: store.clone(), rule: AddressRule::new(settings) },
            runner: Runner::new(WebhookLeases(store.clone()), sender, locks, rules),
            upkeep: Upkeep { store: store.clone(), settings: settings.clone(), metrics },
        }
    }

    /// Runs until `stopping` is cancelled, and this node has given back its turns.
    pub async fn work(self, stopping: CancellationToken) {
        let Self { runner, upkeep, .. } = self;
        let chores = async {
            tokio::join!(
                every(WATCH_INTERVAL, || upkeep.store.refresh_subscribers()),
                every(WATCH_INTERVAL, || upkeep.store.announce_releases()),
                every(Upkeep::BACKLOG_INTERVAL, || upkeep.bound_backlogs()),
                every(upkeep.history_interval(), || upkeep.bound_history()),
            )
        };
        let sending = async {
            if upkeep.settings.send_webhooks {
                // Writers send no notices, which would cost them more than the runner's polling.
                runner.run(None, stopping.clone()).await;
            }
        };
        tokio::join!(stopping.run_until_cancelled(chores), sending);
    }
}

async fn every<F: Future<Output = store::Result<()>>>(interval: Duration, chore: impl Fn() -> F) {
    loop {
        // The store has logged a passing failure, and the next round tries again.
        if let Err(error @ store::Error::Fault(_)) = chore().await {
            tracing::error!(%error, "cannot look after webhooks");
        }
        tokio::time::sleep(interval).await;
    }
}
