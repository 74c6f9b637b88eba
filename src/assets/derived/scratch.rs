//! Where output is gathered, since an object is named by its hash.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use sha2::Digest;

use crate::model::Sha256;

/// A file with no name, so not even a crash leaves it behind. Writing to it blocks.
pub struct Scratch {
    file: BufWriter<File>,
    hasher: sha2::Sha256,
    size: u64,
}

impl Scratch {
    pub fn create(folder: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(folder)?;
        let file = BufWriter::new(tempfile::tempfile_in(folder)?);
        Ok(Self { file, hasher: Digest::new(), size: 0 })
    }

    /// The file at its start, with its hash and size.
    pub fn finish(self) -> io::Result<(File, Sha256, u64)> {
        let mut file = self.file.into_inner()?;
        file.rewind()?;
        Ok((file, self.hasher.into(), self.size))
    }
}

impl Write for Scratch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_all(bytes)?;
        self.hasher.update(bytes);
        self.size += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
