//! Real, throwaway servers on loopback for the test binaries and the benchmarks.
//!
//! Each ends with the value that started it, or with the test process if that dies first. A
//! server that is not installed fails the test.

#![allow(dead_code, reason = "each binary uses only some of this")]

pub mod batch;
pub mod client;
pub mod gate;
pub mod metrics;
pub mod mount;
pub mod node;
pub mod pgbouncer;
pub mod port;
pub mod postgres;
pub mod process;
pub mod proxy;
pub mod redis;
pub mod request;
pub mod s3;
pub mod site;
pub mod topology;

use std::time::Duration;

use tokio::time::{sleep, timeout};

/// Long enough for anything on a loaded machine. Only a failing test waits this long.
pub const DEADLINE: Duration = Duration::from_secs(60);

/// Waits until `condition` holds.
pub async fn eventually(what: &str, mut condition: impl AsyncFnMut() -> bool) {
    in_time(what, async {
        while !condition().await {
            sleep(Duration::from_millis(20)).await;
        }
    })
    .await;
}

/// Fails the test, instead of hanging it, if `work` never ends.
pub async fn in_time<T>(what: &str, work: impl Future<Output = T>) -> T {
    timeout(DEADLINE, work).await.unwrap_or_else(|_| panic!("gave up waiting until {what}"))
}
