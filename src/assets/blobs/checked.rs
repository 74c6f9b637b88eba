//! Holds a blob's bytes to their size and hash.
//!
//! The last chunk is passed on only once the hash is known to match, so no reader gets all of a
//! damaged blob.

use futures_util::{StreamExt, TryStreamExt, stream};
use sha2::Digest;

use super::error::{Chunks, Error};
use super::key::Content;

/// `size` is how many bytes `chunks` should have. A part of a blob is held to that alone.
pub(super) fn part(chunks: Chunks, blob: Content, size: u64) -> Chunks {
    check(chunks, blob, size, None)
}

pub(super) fn whole(chunks: Chunks, blob: Content, size: u64) -> Chunks {
    check(chunks, blob, size, Some(sha2::Sha256::new()))
}

fn check(chunks: Chunks, blob: Content, size: u64, hasher: Option<sha2::Sha256>) -> Chunks {
    stream::try_unfold(Some((chunks, size, hasher)), move |state| async move {
        let Some((mut chunks, left, mut hasher)) = state else { return Ok(None) };
        let chunk = match chunks.try_next().await? {
            None if left > 0 => return Err(damaged(blob)),
            chunk => chunk.unwrap_or_default(),
        };
        let left = left.checked_sub(chunk.len() as u64).ok_or_else(|| damaged(blob))?;
        hasher.iter_mut().for_each(|hasher| hasher.update(&chunk));
        if left > 0 {
            return Ok(Some((chunk, Some((chunks, left, hasher)))));
        }
        if hasher.is_some_and(|hasher| blob.sha256 != hasher.into()) {
            return Err(damaged(blob));
        }
        Ok(Some((chunk, None)))
    })
    .boxed()
}

pub(super) fn damaged(blob: Content) -> Error {
    tracing::error!(sha256 = %blob.sha256, "a stored file is damaged");
    Error::Damaged
}
