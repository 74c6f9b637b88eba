//! Turns a multipart form into an archive as it arrives, so that workers read only one format.

use std::collections::{BTreeSet, HashSet};

use bytes::Bytes;

use super::limits::Limits;
use super::refusal;
use crate::assets::archive::Piece;
use crate::model::{AssetPath, Code, FileError, Problem, Result, SENT_TWICE, Sha256};

/// A name can shrink when it is normalised, but not from this to within its limit.
const LONGEST_NAME: usize = 4 * AssetPath::MAX_BYTES;

/// A form, without its boundaries.
pub enum Part {
    /// Starts the file of this name.
    File(String),
    /// More of the file that was started last.
    Data(Bytes),
    /// A path to remove, for lists that are too long for a URL.
    Remove(String),
}

/// Refuses a form as soon as it passes a limit. All other faults are left to the job, which
/// names them together.
pub(super) struct FormReader {
    limits: Limits,
    pub removed: BTreeSet<AssetPath>,
    names: HashSet<Sha256>,
    parts: usize,
    current: String,
    room: u64,
}

impl FormReader {
    pub fn new(limits: Limits) -> Self {
        let (removed, names, current) = Default::default();
        Self { limits, removed, names, parts: 0, current, room: 0 }
    }

    pub fn take(&mut self, part: Part) -> Result<Option<Piece>> {
        self.parts += usize::from(!matches!(part, Part::Data(_)));
        if self.parts > self.limits.entries() {
            return Err(self.limits.too_many_files());
        }
        match part {
            Part::Remove(path) => {
                self.removed.insert(removal(&path)?);
                Ok(None)
            }
            Part::File(name) if name.len() > LONGEST_NAME => {
                Err(bad_file(&format!("{name:.100}…"), "the path is far too long; shorten it"))
            }
            Part::File(name) if !self.names.insert(Sha256::of(name.as_bytes())) => {
                Err(bad_file(&name, SENT_TWICE))
            }
            Part::File(name) => {
                self.room = self.limits.most_bytes_for(&name);
                self.current.clone_from(&name);
                Ok(Some(Piece::File { name, size_at_most: self.room }))
            }
            Part::Data(data) => {
                self.room = self.room.checked_sub(data.len() as u64).ok_or_else(|| Problem {
                    code: Code::TooLarge,
                    ..bad_file(&self.current, &self.limits.file_too_large())
                })?;
                Ok(Some(Piece::Data(data)))
            }
        }
    }
}

pub(super) fn removal(path: &str) -> Result<AssetPath> {
    path.parse().map_err(|why| {
        Code::InvalidRequest.because(format!("`remove` cannot name {path:?}: {why}."))
    })
}

fn bad_file(path: &str, message: &str) -> Problem {
    refusal(vec![FileError { path: path.to_owned(), message: message.to_owned() }])
}
