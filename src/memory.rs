//! Bounds the memory that parsed JSON takes.
//!
//! A tree can be 40 times the size of its text. So configs wait, and are cached, as text; a tree
//! lives only inside [`with_trees`], which has large work take turns off the async threads. The
//! bounds are the process's, as its memory is.

use std::time::Duration;

use tokio::sync::Semaphore;

use crate::model::{Code, Problem};

/// Work up to this cost takes less time than handing it to another thread would be worth.
const SMALL_COST: usize = 1 << 20;
/// Work up to this cost shares twice as much, and so never waits behind the largest.
const MEDIUM_COST: usize = 12 << 20;
const PATIENCE: Duration = Duration::from_secs(30);

static MEDIUM_WORK: Semaphore = Semaphore::const_new(2 * MEDIUM_COST);
static LARGE_WORK: Semaphore = Semaphore::const_new(1);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("This node is busy with other large configs, and nothing was written. Try again shortly.")]
pub struct Crowded;

impl From<Crowded> for Problem {
    fn from(error: Crowded) -> Self {
        Code::Overloaded.because(error.to_string())
    }
}

/// About the most bytes that `json` takes as a tree.
pub fn tree_cost(json: impl AsRef<[u8]>) -> usize {
    const PER_VALUE: usize = 144;
    let starts_value = |byte: &u8| u8::from(matches!(byte, b',' | b'[' | b'{'));
    // In runs that a byte can count, which the compiler turns into vector instructions.
    let runs = json.as_ref().chunks(255).map(|run| run.iter().map(starts_value).sum::<u8>());
    json.as_ref().len() * 2 + runs.map(usize::from).sum::<usize>() * PER_VALUE
}

/// Runs `work`, whose trees together cost about `cost`, in its turn. No tree may leave it.
pub async fn with_trees<T: Send + 'static>(
    cost: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Crowded> {
    let turn = match cost {
        ..=SMALL_COST => return Ok(work()),
        _ if cost <= MEDIUM_COST => MEDIUM_WORK.acquire_many(cost as u32),
        _ => LARGE_WORK.acquire_many(1),
    };
    let Ok(Ok(turn)) = tokio::time::timeout(PATIENCE, turn).await else { return Err(Crowded) };
    let span = tracing::Span::current();
    let work = move || {
        let _turn = turn;
        span.in_scope(work)
    };
    match tokio::task::spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(done) => Ok(done),
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        Err(Err(_runtime_is_stopping)) => Err(Crowded),
    }
}
