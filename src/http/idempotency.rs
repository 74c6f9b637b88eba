//! The one step that makes a write safe to repeat.
//!
//! A write records its outcome under its key in the transaction of its effect, and a key has one
//! record. So a repeat can never succeed: it is refused, for that reason or because the first
//! request has changed things. Only then is the record looked up, and the first answer given again.

use serde::de::DeserializeOwned;

use crate::model::{Idempotency, Problem, Result};
use crate::store::Store;

/// For a write whose record is its answer.
pub(super) async fn once<T: DeserializeOwned, E: Into<Problem>>(
    store: &Store,
    key: Option<Idempotency>,
    attempt: impl Future<Output = Result<T, E>>,
) -> Result<T> {
    once_or(store, key, attempt, async |answer| Ok(answer)).await
}

/// For a write whose answer is too large to record, and is made again by `replay`.
pub(super) async fn once_or<T, Outcome: DeserializeOwned, E: Into<Problem>>(
    store: &Store,
    key: Option<Idempotency>,
    attempt: impl Future<Output = Result<T, E>>,
    replay: impl AsyncFnOnce(Outcome) -> Result<T, E>,
) -> Result<T> {
    match (attempt.await.map_err(E::into), key) {
        (Err(refusal), Some(key)) if refusal.code.status() < 500 => {
            let answer_again = async {
                let recorded = store.recorded(key.key).await?.ok_or(refusal)?;
                replay(recorded.outcome_for(key)?).await.map_err(E::into)
            };
            // Boxed, so that the common write does not carry this large future.
            Box::pin(answer_again).await
        }
        (answer, _) => answer,
    }
}
