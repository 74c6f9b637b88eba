//! Reads a ZIP without trusting it. Everything here blocks, and may run on many threads at once.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use parking_lot::Mutex;
use zip::read::{Config, OwnedZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipReadOptions};

use super::encoding::NameEncoding;
use crate::model::FileRule;

/// On average. One entry could otherwise bring 192 KiB of name, extra fields and comment.
const DIRECTORY_BYTES_PER_ENTRY: u64 = 512;
/// The library's own list leaves out what it can read but not write.
const READABLE: [CompressionMethod; 5] = [
    CompressionMethod::Stored,
    CompressionMethod::Deflated,
    CompressionMethod::Deflate64,
    CompressionMethod::Bzip2,
    CompressionMethod::Lzma,
];
const UTF8_FLAG: u16 = 1 << 11;
const UNIX_TYPE: u32 = 0o170_000;
const UNIX_FOLDER: u32 = 0o040_000;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("the archive lists too much")]
    TooManyEntries,
    #[error("{0}")]
    Damaged(String),
    /// Our fault, not the archive's.
    #[error(transparent)]
    Disk(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.raw_os_error() {
            Some(_) => Self::Disk(error),
            None => Self::Damaged(error.to_string()),
        }
    }
}

impl From<ZipError> for ReadError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub struct Archive {
    file: Mutex<File>,
    /// Where in the file the archive lies.
    start: u64,
    length: u64,
}

/// A file in an archive.
pub struct Entry {
    /// As the archive has it, so not yet safe to use as a path.
    pub name: String,
    /// Why the file cannot be used, and the way out.
    pub fault: Option<(FileRule, String)>,
    header: OwnedZipFileEntry,
}

impl Archive {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { start: 0, length: file.metadata()?.len(), file: Mutex::new(file) })
    }

    /// The archive that is the content of `entry`, read in place. `entry` must not be compressed.
    pub fn into_inner_archive(self, entry: &Entry) -> Result<Self, ReadError> {
        let mut cursor = self.cursor();
        drop(entry.header.as_ref().with_reader(&mut cursor, ZipReadOptions::new())?);
        let start = self.start + cursor.stream_position()?;
        Ok(Self { start, length: entry.size(), file: self.file })
    }

    /// Visits every entry but the folders, and returns about how many bytes list them.
    /// `encoding` is for names that are not marked as UTF-8.
    pub fn each_file(
        &self,
        encoding: NameEncoding,
        most: usize,
        mut visit: impl FnMut(Entry),
    ) -> Result<u64, ReadError> {
        // `ZipArchive` would load a directory of any size, and hide entries that share a name.
        let mut directory = ZipIterable::try_new(self.cursor(), Config::default())?;
        if directory.len() > most {
            return Err(ReadError::TooManyEntries);
        }
        let most_bytes = (most as u64).saturating_mul(DIRECTORY_BYTES_PER_ENTRY);
        let (mut bytes, mut start) = (0, None);
        for header in directory.files()? {
            let header = header?;
            let at = header.central_header_start();
            bytes = at.saturating_sub(*start.get_or_insert(at));
            if bytes > most_bytes {
                return Err(ReadError::TooManyEntries);
            }
            let entry = Entry::new(header.into(), encoding);
            if !entry.is_folder() {
                visit(entry);
            }
        }
        Ok(bytes)
    }

    /// Unpacks `entry` for `consume`, and checks its checksum and size to the last byte.
    pub fn read<T>(
        &self,
        entry: &Entry,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<T, ReadError> {
        let mut cursor = self.cursor();
        let file = entry.header.as_ref().with_reader(&mut cursor, ZipReadOptions::new())?;
        // The library stops a file that is longer than it says, but not one that is shorter.
        let mut counted = file.take(u64::MAX);
        let consumed = consume(&mut counted)?;
        io::copy(&mut counted, &mut io::sink())?;
        if u64::MAX - counted.limit() != entry.size() {
            return Err(ReadError::Damaged("it is not of the size that it declares".into()));
        }
        Ok(consumed)
    }

    fn cursor(&self) -> BufReader<Cursor<'_>> {
        BufReader::new(Cursor { archive: self, position: 0 })
    }
}

impl Entry {
    fn new(header: OwnedZipFileEntry, encoding: NameEncoding) -> Self {
        let is_marked = header.flags().as_u16() & UTF8_FLAG != 0;
        let encoding = if is_marked { NameEncoding::default() } else { encoding };
        let (name, is_garbled) = encoding.decode(header.name_raw());
        let fault = if is_garbled {
            Some(format!(
                "the name is not {}; upload again with the `encoding` parameter, such as `encoding=cp850` for West European Windows, `encoding=cp437` for American or `encoding=gbk` for Chinese",
                encoding.name()
            ))
        } else if header.is_symlink() {
            Some("it is a link; put the file itself in the archive".into())
        } else if header.encrypted() {
            Some("it is encrypted; make the archive without a password".into())
        } else if !READABLE.contains(&header.compression()) {
            Some("its compression method is not supported; make the archive with Deflate".into())
        } else {
            None
        };
        let rule = if is_garbled { FileRule::NameEncoding } else { FileRule::BadEntry };
        Self { name, fault: fault.map(|why| (rule, why)), header }
    }

    pub fn is_link(&self) -> bool {
        self.header.is_symlink()
    }

    /// Unpacked, as declared. [`Archive::read`] fails if that is false.
    pub fn size(&self) -> u64 {
        self.header.size()
    }

    /// About the most memory that unpacking takes.
    pub fn memory_to_read(&self) -> u64 {
        match self.header.compression() {
            CompressionMethod::Lzma => self.size(),
            CompressionMethod::Bzip2 => 4 << 20,
            _ => 128 << 10,
        }
    }

    /// By the decoded name: in GBK, the second byte of a character may be a backslash.
    fn is_folder(&self) -> bool {
        let has_folder_mode = self.header.unix_mode().is_some_and(|m| m & UNIX_TYPE == UNIX_FOLDER);
        self.size() == 0 && (has_folder_mode || self.name.ends_with(['/', '\\']))
    }
}

/// One reader's own position in the shared file.
struct Cursor<'a> {
    archive: &'a Archive,
    position: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A wild offset is the archive's fault, and must not come back as an error of the disk.
        if self.position >= self.archive.length {
            return Ok(0);
        }
        let mut file = self.archive.file.lock();
        file.seek(SeekFrom::Start(self.archive.start + self.position))?;
        let count = file.by_ref().take(self.archive.length - self.position).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.archive.length.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
