//! Parsed JSON. A tree can be 40 times the size of its text, so configs wait, and are cached, as
//! text, and a tree lives only inside [`with_trees`].

use super::{Crowded, Extreme, Room, Sizes, Turn};

/// The process's, as its memory is. Below a megabyte, work takes less time than a change of thread.
static TREES: Room = Room::new(Sizes { free: 1 << 20, medium: 12 << 20, lane: 24 << 20 });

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
    let extreme = Extreme::turn(cost).await?;
    let Turn(Some(turn)) = TREES.turn(cost).await? else { return Ok(work()) };
    let span = tracing::Span::current();
    let work = move || {
        let _turns = (turn, extreme);
        span.in_scope(work)
    };
    match tokio::task::spawn_blocking(work).await.map_err(|error| error.try_into_panic()) {
        Ok(done) => Ok(done),
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        Err(Err(_runtime_is_stopping)) => Err(Crowded),
    }
}
