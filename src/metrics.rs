//! Building blocks for Prometheus metrics. Each module registers its own; none is per template.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Metric;
pub use prometheus_client::registry::Registry;

/// Counters told apart by `N` labels, whose values are fixed words and never users' text.
pub type Counters<const N: usize> = Family<[(&'static str, &'static str); N], Counter>;

pub fn registry() -> Registry {
    Registry::with_prefix("themekeep")
}

/// Registers `metric`, and returns a handle to it.
pub fn register<M: Metric + Clone>(
    registry: &mut Registry,
    name: &str,
    help: &str,
    metric: M,
) -> M {
    registry.register(name, help, metric.clone());
    metric
}

/// For times from a quarter of a millisecond to about an hour.
pub fn seconds_histogram() -> Histogram {
    Histogram::new(exponential_buckets(0.00025, 4.0, 13))
}
