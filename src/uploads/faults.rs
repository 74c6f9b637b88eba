//! The bad files of a batch: all counted, and listed by path as far as there is room.

use std::collections::BTreeSet;
use std::fmt;

use crate::model::{Code, FileError, FileRule, Problem};

/// Some ten thousand ordinary faults. The list is stored, and sent at each poll of the job.
const MOST_BYTES: usize = 1 << 20;

#[derive(Debug, Default, thiserror::Error)]
pub struct Faults {
    listed: BTreeSet<FileError>,
    bytes: usize,
    unlisted: usize,
    has_oversize: bool,
}

impl Faults {
    pub fn of(faults: impl IntoIterator<Item = FileError>) -> Self {
        let mut all = Self::default();
        all.extend(faults);
        all
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    pub fn count(&self) -> usize {
        self.listed.len() + self.unlisted
    }

    pub fn add(&mut self, fault: FileError) {
        self.has_oversize |= fault.rule == Some(FileRule::TooLarge);
        let bytes = bytes_of(&fault);
        if self.listed.insert(fault) {
            self.bytes += bytes;
        }
        while self.bytes > MOST_BYTES
            && let Some(last) = self.listed.pop_last()
        {
            self.bytes -= bytes_of(&last);
            self.unlisted += 1;
        }
    }
}

fn bytes_of(FileError { path, message, other, .. }: &FileError) -> usize {
    path.len() + message.len() + other.as_ref().map_or(0, String::len)
}

impl Extend<FileError> for Faults {
    fn extend<I: IntoIterator<Item = FileError>>(&mut self, faults: I) {
        faults.into_iter().for_each(|fault| self.add(fault));
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (listed, all) = (self.listed.len(), self.count());
        match self.listed.first() {
            Some(FileError { path, message, .. }) if all == 1 => {
                write!(f, "{path:?} cannot be used: {}.", message.trim_end_matches('.'))
            }
            _ if listed == all => {
                write!(f, "The batch has {all} faults, which `files` lists. Mend them all.")
            }
            _ => write!(
                f,
                "The batch has {all} faults, and `files` lists the first {listed}. Mend them all."
            ),
        }?;
        f.write_str(" Nothing was changed.")
    }
}

impl From<Faults> for Problem {
    fn from(faults: Faults) -> Self {
        let code = if faults.has_oversize { Code::TooLarge } else { Code::InvalidBatch };
        code.because(faults.to_string()).with(|details| details.files.extend(faults.listed))
    }
}
