//! What webhooks report. The gauges are of the whole deployment, and the same on every node.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

use crate::metrics::{Counters, Registry, register};
use crate::model::{DeliveryState, Webhook};

#[derive(Clone)]
pub(super) struct Metrics {
    attempts: Counters<1>,
    pub dropped: Counter,
    backlog: Gauge,
    failing: Gauge,
}

fn outcome(state: DeliveryState) -> [(&'static str, &'static str); 1] {
    let word = match state {
        DeliveryState::Delivered => "delivered",
        DeliveryState::Pending => "retried",
        DeliveryState::Failed => "failed",
    };
    [("outcome", word)]
}

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        let help = "Requests to webhooks' receivers, by what became of the message";
        let attempts = register(registry, "webhook_attempts", help, Counters::default());
        // A series that starts at zero lets an alert see its first increase.
        for state in [DeliveryState::Delivered, DeliveryState::Pending, DeliveryState::Failed] {
            drop(attempts.get_or_create(&outcome(state)));
        }
        let help = "Messages that were removed unsent, because a backlog was full";
        let dropped = register(registry, "webhook_dropped", help, Counter::default());
        let help = "Pending messages, to all webhooks";
        let backlog = register(registry, "webhook_backlog", help, Gauge::default());
        let help = "Webhooks with a backlog whose last request failed";
        let failing = register(registry, "webhooks_failing", help, Gauge::default());
        Self { attempts, dropped, backlog, failing }
    }

    /// `state` is the one in which the attempt left its message.
    pub fn attempted(&self, state: DeliveryState) {
        self.attempts.get_or_create(&outcome(state)).inc();
    }

    pub fn show(&self, webhooks: &[Webhook]) {
        self.backlog.set(webhooks.iter().map(|webhook| webhook.backlog).sum());
        let failing = webhooks.iter().filter(|it| it.backlog > 0 && it.failing_since.is_some());
        self.failing.set(failing.count() as i64);
    }
}
