//! Times one thing at a time, in milliseconds.

use std::time::Instant;

use crate::report::median;
use crate::support::client::Request;

pub async fn timed<T>(work: impl IntoFuture<Output = T>) -> (f64, T) {
    let began = Instant::now();
    let outcome = work.await;
    (began.elapsed().as_secs_f64() * 1000.0, outcome)
}

/// The median of `count` requests, each of which must be answered with `status`.
pub async fn typical(count: usize, status: u16, request: impl Fn(usize) -> Request) -> f64 {
    let mut times = Vec::new();
    for number in 0..count {
        let (time, reply) = timed(request(number)).await;
        assert_eq!(reply.status, status, "{}", reply.text());
        times.push(time);
    }
    median(times)
}
