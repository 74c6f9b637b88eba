//! Has large work take turns, so that its memory is bounded and small work never waits for it.
//!
//! A JSON tree can be 40 times the size of its text. So configs wait, and are cached, as text, and
//! a tree lives only inside [`with_trees`].

use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::model::{Code, Problem};

const PATIENCE: Duration = Duration::from_secs(30);

/// The process's, as its memory is. Below a megabyte, work takes less time than a change of thread.
static TREES: Room = Room::new(Sizes { free: 1 << 20, medium: 12 << 20, lane: 24 << 20 });

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "This node has been busy with other large configs for 30 seconds, and nothing was written. Try again shortly."
)]
pub struct Crowded;

impl From<Crowded> for Problem {
    fn from(error: Crowded) -> Self {
        Code::Overloaded.because(error.to_string())
    }
}

/// A number of bytes to share, first come first served, in one lane for medium work and one for large.
pub struct Room {
    sizes: Sizes,
    medium: Semaphore,
    large: Semaphore,
}

pub struct Sizes {
    /// Work up to this size is not counted.
    pub free: u32,
    pub medium: u32,
    /// What each lane holds. Anything larger has the large lane to itself.
    pub lane: u32,
}

/// Gives its room back when it is dropped.
pub struct Turn<'a>(Option<SemaphorePermit<'a>>);

impl Room {
    pub const fn new(sizes: Sizes) -> Self {
        let lane = sizes.lane as usize;
        Self { sizes, medium: Semaphore::const_new(lane), large: Semaphore::const_new(lane) }
    }

    /// Whoever has a turn must not wait for another in the same room.
    pub async fn turn(&self, bytes: usize) -> Result<Turn<'_>, Crowded> {
        tokio::time::timeout(PATIENCE, self.turn_however_late(bytes)).await.map_err(|_| Crowded)
    }

    /// For work that no request waits for, behind work that is sure to end.
    pub async fn turn_however_late(&self, bytes: usize) -> Turn<'_> {
        let bytes = bytes.min(self.sizes.lane as usize) as u32;
        let lane = match bytes {
            _ if bytes <= self.sizes.free => return Turn(None),
            _ if bytes <= self.sizes.medium => &self.medium,
            _ => &self.large,
        };
        Turn(lane.acquire_many(bytes).await.ok())
    }
}

/// At least as many as the values in `json`, but for the outermost.
pub fn count_values(json: &[u8]) -> usize {
    let starts_value = |byte: &u8| u8::from(matches!(byte, b',' | b'[' | b'{'));
    // In runs that a byte can count, which the compiler turns into vector instructions.
    json.chunks(255).map(|run| usize::from(run.iter().map(starts_value).sum::<u8>())).sum()
}

/// About the most bytes that `json` takes as a tree.
pub fn tree_cost(json: impl AsRef<[u8]>) -> usize {
    const PER_VALUE: usize = 144;
    json.as_ref().len() * 2 + count_values(json.as_ref()) * PER_VALUE
}

/// Runs `work`, whose trees together cost about `cost`, in its turn and off the async threads.
/// No tree may leave it.
pub async fn with_trees<T: Send + 'static>(
    cost: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Crowded> {
    let Turn(Some(turn)) = TREES.turn(cost).await? else { return Ok(work()) };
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

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn only_work_of_a_like_size_waits_for_a_turn() {
        let room = Room::new(Sizes { free: 10, medium: 50, lane: 100 });
        let has_room = |bytes| room.turn(bytes).now_or_never().is_some();
        let huge = room.turn(1000).await.unwrap();
        assert_eq!([10, 50, 51].map(has_room), [true, true, false]);
        let _medium = (room.turn(50).await.unwrap(), room.turn(50).await.unwrap());
        drop(huge);
        assert_eq!([10, 11, 51].map(has_room), [true, false, true]);
    }
}
