//! Room that work of a like size takes turns in, so that small work never waits for large.

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::model::{Code, Problem};
use crate::shares::PATIENCE;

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
pub struct Turn<'a>(pub(super) Option<SemaphorePermit<'a>>);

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
