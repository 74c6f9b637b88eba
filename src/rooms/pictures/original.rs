//! A picture as it was sent. It waits in a file with no name, so neither a slow sender nor a
//! long line takes memory, and its bytes never reach the object store.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, TryStreamExt};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout_at};

use super::error::{Error, Result};
use crate::assets::derived::Scratch;
use crate::assets::pixels::{self, Lane};
use crate::model::{Problem, Sha256};

const MOST_BYTES: u64 = 20 << 20;
/// A poor mobile connection's.
const LEAST_BYTES_PER_SECOND: f64 = 32_768.0;
const LONGEST_SIDE: u32 = 2560;

pub struct Original {
    file: Arc<File>,
    size: u64,
    pub sha256: Sha256,
}

/// An upright WebP in sRGB, with no metadata.
pub(super) struct Encoded {
    pub bytes: Bytes,
    pub sha256: Sha256,
    pub width: u32,
    pub height: u32,
}

impl Original {
    pub fn check_size(bytes: u64) -> Result<()> {
        if bytes <= MOST_BYTES { Ok(()) } else { Err(Error::TooLarge) }
    }

    /// The sender may pause for `patience`, and lag that long behind the slowest rate.
    pub(super) async fn receive(
        body: impl Stream<Item = Result<Bytes, Problem>>,
        folder: PathBuf,
        patience: Duration,
    ) -> Result<Self> {
        let mut scratch = spawn_blocking(move || Scratch::create(&folder)).await??;
        let (mut body, started, mut received) = (pin!(body), Instant::now(), 0);
        loop {
            let due = started + Duration::from_secs_f64(received as f64 / LEAST_BYTES_PER_SECOND);
            let next = timeout_at(due.min(Instant::now()) + patience, body.try_next()).await;
            let next = next.map_err(|_| Error::TooSlow(patience))?.map_err(Error::CutOff)?;
            let Some(chunk) = next else { break };
            received += chunk.len() as u64;
            Self::check_size(received)?;
            scratch = spawn_blocking(move || scratch.write_all(&chunk).map(|()| scratch)).await??;
        }
        let (file, sha256, size) = spawn_blocking(|| scratch.finish()).await??;
        Ok(Self { file: Arc::new(file), size, sha256 })
    }

    pub(super) async fn encode(&self) -> Result<Encoded> {
        let lane = Lane::RoomUploads.turn().await?;
        let memory = |file: &[u8]| pixels::memory_for_still(file, LONGEST_SIDE);
        let loaded = pixels::load_in_turn(self.size, || self.read(), memory).await?;
        let encode = move || {
            let _lane = lane;
            let (bytes, (width, height)) = pixels::still(loaded.file(), LONGEST_SIDE)?;
            Ok(Encoded { sha256: Sha256::of(&bytes), bytes: bytes.into(), width, height })
        };
        spawn_blocking(encode).await?
    }

    async fn read(&self) -> Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.file.clone(), Vec::with_capacity(self.size as usize));
        let read = move || -> io::Result<Vec<u8>> {
            file.rewind()?;
            file.read_to_end(&mut bytes).map(|_| bytes)
        };
        Ok(spawn_blocking(read).await??)
    }
}
