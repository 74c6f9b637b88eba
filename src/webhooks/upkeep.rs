//! Bounds every webhook's deliveries, away from the writers who add to them.

use std::sync::Arc;
use std::time::Duration;

use super::metrics::Metrics;
use crate::model::DeliveryState;
use crate::settings::Settings;
use crate::store::{Result, Store};

#[derive(Clone)]
pub(super) struct Upkeep {
    pub store: Store,
    pub settings: Arc<Settings>,
    pub metrics: Metrics,
}

impl Upkeep {
    pub const BACKLOG_INTERVAL: Duration = Duration::from_secs(2);

    /// A rush of deliveries would pile up over a whole `collect_interval`.
    pub fn history_interval(&self) -> Duration {
        self.settings.collect_interval.min(Duration::from_secs(30))
    }

    /// Drops the oldest messages of a backlog that is too long.
    pub async fn bound_backlogs(&self) -> Result<()> {
        let most = self.settings.webhook_backlog;
        let webhooks = match self.store.count_webhooks().await? {
            0 => Vec::new(),
            _ => self.store.all_webhooks().await?,
        };
        self.metrics.show(&webhooks);
        for webhook in webhooks.iter().filter(|webhook| webhook.backlog as usize > most) {
            let id = webhook.id;
            let dropped = self.store.trim_deliveries(id, DeliveryState::Pending, most).await?;
            self.metrics.dropped.inc_by(dropped);
            if dropped > 0 {
                tracing::warn!(webhook = %id, dropped, "a backlog is over `webhook_backlog`");
            }
        }
        Ok(())
    }

    pub async fn bound_history(&self) -> Result<()> {
        let (store, settings) = (&self.store, &self.settings);
        for id in store.webhooks_with_deliveries().await? {
            let Some(webhook) = store.webhook(id).await? else {
                store.erase_deliveries(id).await?;
                continue;
            };
            let now = store.now().await?;
            // A receiver that is down is sent few messages, so most never get a last attempt. But
            // one that is not down gets even old ones, as after an outage of our own.
            let too_old = now - settings.webhook_retry_period;
            if webhook.failing_since.is_some_and(|since| since < too_old) {
                store.give_up_deliveries(id, too_old).await?;
            }
            store.erase_old_deliveries(id, now - settings.webhook_retention).await?;
            for state in [DeliveryState::Delivered, DeliveryState::Failed] {
                store.trim_deliveries(id, state, settings.webhook_backlog).await?;
            }
        }
        Ok(())
    }
}
