//! Has a batch's images decoded, each in its turn, from the thread that checks the batch.

use tokio::runtime::Handle;

use super::error::{Error, Result};
use super::listing::read_whole;
use super::source::Source;
use crate::assets::pixels::{self, Check};
use crate::memory::Extreme;
use crate::model::{AssetPath, FileError, FileRule};

/// An icon takes no turn, or a batch of thousands would queue for each.
const SMALL_BYTES: usize = 1 << 20;

pub(super) struct Decoding {
    runtime: Handle,
    has_extreme_turn: bool,
}

impl Decoding {
    /// Call it on the job's own task.
    pub fn new() -> Self {
        Self { runtime: Handle::current(), has_extreme_turn: Extreme::is_ours() }
    }

    /// For an entry that has been read once, so a failure to read it is ours. This blocks.
    pub fn fault<S: Source>(
        &self,
        source: &S,
        entry: &S::Entry,
        path: &AssetPath,
    ) -> Result<Option<FileError>> {
        let size = S::size(entry);
        let read = || {
            let file = source.read(path, entry, |content| read_whole(size, content))?;
            file.map_err(|fault| Error::staging_unreadable(fault.message))
        };
        let small = (size <= SMALL_BYTES as u64).then(read).transpose()?;
        let at_once = small.and_then(|file| {
            let check = Check::new(&file);
            (check.memory() <= SMALL_BYTES).then(|| check.run())
        });
        let checked = match at_once {
            Some(checked) => checked,
            None => {
                let (load, memory) = (|| async { read() }, |file: &[u8]| Check::new(file).memory());
                let turn = pixels::load_in_turn(size, load, memory);
                let loaded = self.runtime.block_on(Extreme::lent(self.has_extreme_turn, turn))?;
                Check::new(loaded.file()).run()
            }
        };
        Ok(checked.err().map(|error| {
            let rule = match error {
                pixels::Error::TooManyPixels { .. } => FileRule::TooManyPixels,
                _ => FileRule::DamagedImage,
            };
            FileError::new(path, rule, error.to_string())
        }))
    }
}
