//! Decides which of a room's pictures make way for another. It is pure.

use std::time::Duration;

use super::error::{Error, Result};
use crate::model::{PictureId, Timestamp};
use crate::store::PictureRow;

/// How long an upload's edit may take to follow it.
const ABOUT_TO_BE_USED: Duration = Duration::from_secs(60);

pub(super) fn evicted(
    mut pictures: Vec<PictureRow>,
    named: &[PictureId],
    quota: usize,
    now: Timestamp,
) -> Result<Vec<PictureRow>> {
    // More than one, if the quota has been lowered.
    let excess = (pictures.len() + 1).saturating_sub(quota);
    // One that has been in the overrides and left them has had its turn.
    let wait = |picture: &PictureRow| match picture.unused_since == Some(picture.created_at) {
        true => (picture.created_at + ABOUT_TO_BE_USED).since(now),
        false => Duration::ZERO,
    };
    pictures.retain(|picture| !named.contains(&picture.id));
    pictures.sort_by_key(|picture| (wait(picture), picture.created_at));
    pictures.truncate(excess);
    match pictures.last().map_or(Duration::ZERO, wait) {
        _ if pictures.len() < excess => Err(Error::AllNamed(quota)),
        Duration::ZERO => Ok(pictures),
        wait => Err(Error::AllNew { quota, wait }),
    }
}
