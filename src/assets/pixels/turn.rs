//! Has images take turns, so that decoding takes a bounded part of the memory and of the cores.

use tokio::task::{JoinError, spawn_blocking};

use crate::memory::{Crowded, Extreme, Room, Sizes, Turn, give_back};

/// For one image, its file included.
pub(super) const MOST_MEMORY: usize = 280 << 20;
/// What any image counts for, besides its file. It is enough for most.
const LEAST_MEMORY: usize = 10 << 20;
const TINY: usize = 1 << 20;

/// Two small images are decoded at a time, and one large.
static IMAGES: Room = Room::new(Sizes { free: 0, medium: 16 << 20, lane: 24 << 20 });

/// Work that apps' users can cause. Only one image of each lane stands in line at a time, so an
/// operator's never waits behind a crowd of them.
#[derive(Clone, Copy)]
pub enum Lane {
    RoomUploads,
    RoomRenditions,
}

impl Lane {
    /// Comes before [`load_in_turn`], and is kept until the image is done.
    pub async fn turn(self) -> Result<Turn<'static>, Crowded> {
        static LANES: [Room; 2] = [const { Room::new(Sizes { free: 0, medium: 0, lane: 1 }) }; 2];
        LANES[self as usize].turn(1).await
    }
}

/// A file, with the memory to decode it.
pub struct Loaded {
    file: Vec<u8>,
    is_tiny: bool,
    _turns: (Option<Turn<'static>>, Extreme),
}

impl Loaded {
    pub fn file(&self) -> &[u8] {
        &self.file
    }
}

impl Drop for Loaded {
    /// Each image is decoded on another thread, and what the last ones freed would add up.
    fn drop(&mut self) {
        self.file = Vec::new();
        if !self.is_tiny {
            give_back();
        }
    }
}

/// Only the file can tell `memory`, what its pixels need. If that is more than the usual, it
/// is dropped, and loaded again when there is room: nobody waits with a file in hand.
pub async fn load_in_turn<E, F>(
    size: u64,
    load: impl Fn() -> F,
    memory: impl Fn(&[u8]) -> usize + Copy + Send + 'static,
) -> Result<Loaded, E>
where
    E: From<Crowded> + From<JoinError>,
    F: Future<Output = Result<Vec<u8>, E>>,
{
    let mut bytes = size as usize + LEAST_MEMORY;
    loop {
        // The room comes first, so that one image at most stands before an extreme edit. Whoever
        // has that turn already must not wait for a room whose occupant waits for it.
        let room = if Extreme::is_ours() { None } else { Some(IMAGES.turn(bytes).await?) };
        let turns = (room, Extreme::turn(bytes).await?);
        let file = load().await?;
        let (needed, file) = spawn_blocking(move || (file.len() + memory(&file), file)).await?;
        if needed <= bytes {
            return Ok(Loaded { file, is_tiny: needed <= TINY, _turns: turns });
        }
        bytes = needed;
    }
}
