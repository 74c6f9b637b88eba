//! A theme's bytes, which are kept compressed: that is how most apps ask for them, and a stylesheet
//! can be 64 times the size of its config.

use std::io::{self, BufWriter, Read, Write};
use std::time::Instant;

use bytes::{Buf, Bytes};
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use sha2::Digest;

use crate::model::Sha256;

const PIECE_BYTES: usize = 32 << 10;

pub struct Rendered {
    /// Depends only on the bytes, so every node gives the same one.
    pub etag: Bytes,
    pub gzipped: Bytes,
    pub plain_hash: Sha256,
    pub plain_length: usize,
    /// Set if it has estimates for the sizes of files.
    pub(super) expires: Option<Instant>,
}

struct Sink {
    hasher: sha2::Sha256,
    gzip: GzEncoder<Vec<u8>>,
    length: usize,
}

impl Rendered {
    pub fn from(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        let gzip = GzEncoder::new(Vec::new(), flate2::Compression::default());
        let sink = Sink { hasher: Digest::new(), gzip, length: 0 };
        let mut buffered = BufWriter::with_capacity(PIECE_BYTES, sink);
        write(&mut buffered)?;
        let Sink { hasher, gzip, length } = buffered.into_inner()?;
        let plain_hash = hasher.into();
        Ok(Self {
            etag: etag_of(plain_hash).into(),
            gzipped: gzip.finish()?.into_boxed_slice().into(),
            plain_hash,
            plain_length: length,
            expires: None,
        })
    }

    pub fn has_expired(&self) -> bool {
        self.expires.is_some_and(|expiry| expiry <= Instant::now())
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.etag.len() + self.gzipped.len()
    }

    /// The plain bytes, made as they are asked for.
    pub fn inflate(&self) -> impl Iterator<Item = io::Result<Bytes>> + use<> {
        let mut plain = GzDecoder::new(self.gzipped.clone().reader());
        std::iter::from_fn(move || {
            let mut piece = Vec::with_capacity(PIECE_BYTES);
            let read = plain.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut piece);
            read.map(|length| (length > 0).then(|| piece.into())).transpose()
        })
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.gzip.write_all(bytes)?;
        self.length += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Weak, since it stands for the content in any encoding.
fn etag_of(hash: Sha256) -> String {
    format!("W/\"{}\"", hex::encode(&hash.0[..16]))
}
