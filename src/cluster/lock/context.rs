//! What a node's requests, guards and watchdogs all use. It lives as long as the last of them.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use super::backend::Backend;
use super::breaker::Breaker;
use super::metrics::Metrics;
use super::wakers::Wakers;
use crate::cluster::redis::Listener;

pub(super) struct Context {
    pub backend: Arc<dyn Backend>,
    pub breaker: Arc<Breaker>,
    pub wakers: Arc<Wakers>,
    pub metrics: Metrics,
    /// As `host:pid`.
    pub node: String,
    pub stall_timeout: Duration,
    pub settle_timeout: Duration,
    pub runtime: Handle,
    /// Watchdogs, and the releases of dropped guards.
    pub background: TaskTracker,
    /// The breaker's probe, and the listener for wake-ups.
    pub redis_tasks: Option<(AbortOnDropHandle<()>, Listener)>,
}
