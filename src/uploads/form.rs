//! Turns a multipart form into an archive as it arrives, so that workers read only one format.
//!
//! An archive ends with its names, so they stay in memory until then. Long forms share a room for
//! that, and those that do not fit in it take turns.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, TryStreamExt, stream};

use super::error::{Error, Result};
use super::faults::Faults;
use super::layout::may_be_a_batch;
use super::limits::Limits;
use crate::assets::archive::{self, Packing, Piece};
use crate::assets::skip::Skip;
use crate::model::{AssetPath, FileError, FileRule, Problem, SENT_TWICE, Sha256};
use crate::shares::{Share, Shares, Who};

/// A name can shrink when it is normalised, but not from this to within its limit.
const LONGEST_NAME: usize = 4 * AssetPath::MAX_BYTES;
const MEMORY_PER_PART: usize = 400;
const COPIES_OF_A_NAME: usize = 3;
/// Memory is taken in such steps, and a form's first is free.
const STEP_BYTES: usize = 256 << 10;
const SHARED_STEPS: usize = 48;
const MOST_WAITING: usize = 64;

/// A form, without its boundaries.
pub enum Part {
    /// Starts the file of this name.
    File(String),
    /// More of the file that was started last.
    Data(Bytes),
    /// A path to remove, for lists that are too long for a URL.
    Remove(String),
}

pub(super) struct FormRoom {
    steps: Shares,
    /// Whoever has this waits for no more memory, so forms cannot block each other for good.
    overflow: Shares,
    patience: Duration,
}

impl FormRoom {
    pub fn new(patience: Duration) -> Self {
        let limit = "forms with thousands of names (a ZIP does not count)";
        let (steps, overflow) =
            (Shares::new(limit, SHARED_STEPS, 0), Shares::new(limit, 1, MOST_WAITING));
        Self { steps, overflow, patience }
    }
}

/// Refuses a form as soon as it passes a limit. All other faults are left to the job, which
/// names them together.
pub(super) struct FormReader<'a> {
    limits: Limits,
    removed: BTreeSet<AssetPath>,
    names: HashSet<Sha256>,
    parts: usize,
    name_bytes: usize,
    current: String,
    bytes_left: u64,
    room: &'a FormRoom,
    sender: Who,
    memory: Vec<Share>,
    memory_allowed: usize,
}

impl<'a> FormReader<'a> {
    pub fn new(limits: Limits, room: &'a FormRoom, sender: Who) -> Self {
        let (removed, names, current, memory) = Default::default();
        let (parts, name_bytes, bytes_left, memory_allowed) = (0, 0, 0, STEP_BYTES);
        Self {
            limits,
            removed,
            names,
            parts,
            name_bytes,
            current,
            bytes_left,
            room,
            sender,
            memory,
            memory_allowed,
        }
    }

    pub fn as_archive(
        &mut self,
        parts: impl Stream<Item = Result<Part>>,
    ) -> impl Stream<Item = Result<Bytes>> {
        let pieces = stream::try_unfold((self, Box::pin(parts)), async |(form, mut parts)| {
            while let Some(part) = parts.try_next().await? {
                if let Some(piece) = form.take(part).await? {
                    return Ok(Some((piece, (form, parts))));
                }
            }
            Ok::<_, Error>(None)
        });
        archive::write(pieces.map_err(Problem::from), Packing::Stored).map_err(Error::Body)
    }

    /// The paths to remove, and the memory that is kept for them.
    pub fn finish(self) -> (BTreeSet<AssetPath>, Vec<Share>) {
        (self.removed, self.memory)
    }

    async fn take(&mut self, part: Part) -> Result<Option<Piece>> {
        let bad_file = |path: &str, rule, why: &str| {
            Error::from(Faults::of([FileError::new(path, rule, why)]))
        };
        if let Part::File(name) | Part::Remove(name) = &part {
            self.make_room_for(name).await?;
        }
        match part {
            Part::Remove(path) => {
                self.removed.insert(removal(&path)?);
                Ok(None)
            }
            Part::File(name) if name.len() > LONGEST_NAME => {
                Err(bad_file(&name, FileRule::BadPath, "the path is far too long; shorten it"))
            }
            Part::File(name) if !self.names.insert(Sha256::of(name.as_bytes())) => {
                Err(bad_file(&name, FileRule::PathClash, SENT_TWICE))
            }
            Part::File(name) => {
                // These may never become files. The limit on the body still holds for them.
                let is_first = self.names.len() == 1;
                let is_exempt =
                    (is_first && may_be_a_batch(&name)) || Skip::by_name(&name).is_some();
                self.bytes_left =
                    if is_exempt { u64::MAX } else { self.limits.most_bytes_for(&name) };
                self.current.clone_from(&name);
                Ok(Some(Piece::File { name, size_at_most: self.bytes_left }))
            }
            Part::Data(data) => {
                let too_large =
                    || bad_file(&self.current, FileRule::TooLarge, &self.limits.file_too_large());
                self.bytes_left =
                    self.bytes_left.checked_sub(data.len() as u64).ok_or_else(too_large)?;
                Ok(Some(Piece::Data(data)))
            }
        }
    }

    async fn make_room_for(&mut self, name: &str) -> Result<()> {
        self.parts += 1;
        self.name_bytes += name.len();
        self.limits.check_form(self.parts, self.name_bytes)?;
        let FormRoom { steps, overflow, patience } = self.room;
        while self.parts * MEMORY_PER_PART + self.name_bytes * COPIES_OF_A_NAME
            > self.memory_allowed
        {
            if let Ok(step) = steps.try_take(&self.sender, 1) {
                self.memory.push(step);
                self.memory_allowed += STEP_BYTES;
            } else {
                self.memory = vec![overflow.take(&self.sender, 1, *patience).await?];
                self.memory_allowed = usize::MAX;
            }
        }
        Ok(())
    }
}

pub(super) fn removal(path: &str) -> Result<AssetPath> {
    path.parse().map_err(|why| Error::BadRemoval { path: path.to_owned(), why })
}
