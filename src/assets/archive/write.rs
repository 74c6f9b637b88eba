//! Writes a ZIP as a stream. The same pieces always give the same bytes.

use std::io::{self, Write};
use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use futures_util::{Stream, TryStreamExt, stream};
use parking_lot::Mutex;
use zip::result::ZipResult;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::model::{Problem, Result};

/// How much is gathered before it is packed on another thread.
const STEP_BYTES: usize = 256 << 10;

pub enum Piece {
    /// Starts a file. Names must differ.
    File { name: String, size_at_most: u64 },
    /// More of the file that was started last.
    Data(Bytes),
}

#[derive(Clone, Copy)]
pub enum Packing {
    /// For our own use: some readers, Android's among them, cannot stream such an archive.
    Stored,
    Deflated,
}

/// An error in `pieces` ends the stream before the archive's directory, so no reader can take a
/// part for the whole.
pub fn write(
    pieces: impl Stream<Item = Result<Piece>>,
    packing: Packing,
) -> impl Stream<Item = Result<Bytes>> {
    let output = Output::default();
    let writer = Writer { zip: ZipWriter::new_stream(output.clone()), packing };
    stream::try_unfold((Box::pin(pieces), Some(writer)), move |(mut pieces, writer)| {
        let output = output.clone();
        async move {
            let Some(writer) = writer else { return Ok(None) };
            let (step, is_last) = gather(&mut pieces).await?;
            let packed = tokio::task::spawn_blocking(move || writer.pack(step, is_last)).await;
            let writer = packed.map_err(Problem::internal)?.map_err(Problem::internal)?;
            Ok(Some((output.take(), (pieces, writer))))
        }
    })
    // In HTTP, an empty chunk ends the body.
    .try_filter(|bytes| std::future::ready(!bytes.is_empty()))
}

/// The next step's pieces, and whether they are the last.
async fn gather(
    pieces: &mut (impl Stream<Item = Result<Piece>> + Unpin),
) -> Result<(Vec<Piece>, bool)> {
    let (mut step, mut bytes) = (Vec::new(), 0);
    while bytes < STEP_BYTES {
        let Some(piece) = pieces.try_next().await? else { return Ok((step, true)) };
        bytes += size_of::<Piece>();
        bytes += match &piece {
            Piece::File { name, .. } => name.len(),
            Piece::Data(data) => data.len(),
        };
        step.push(piece);
    }
    Ok((step, false))
}

struct Writer {
    zip: ZipWriter<StreamWriter<Output>>,
    packing: Packing,
}

impl Writer {
    fn pack(mut self, step: Vec<Piece>, is_last: bool) -> ZipResult<Option<Self>> {
        for piece in step {
            match piece {
                Piece::File { name, size_at_most } => {
                    self.zip.start_file(name, self.options(size_at_most))?;
                }
                Piece::Data(data) => self.zip.write_all(&data)?,
            }
        }
        if is_last {
            self.zip.finish()?;
            return Ok(None);
        }
        Ok(Some(self))
    }

    fn options(&self, size_at_most: u64) -> SimpleFileOptions {
        let options = SimpleFileOptions::default()
            .last_modified_time(DateTime::default())
            // Half, since deflating makes some files larger.
            .large_file(size_at_most > zip::ZIP64_BYTES_THR / 2);
        match self.packing {
            Packing::Stored => options.compression_method(CompressionMethod::Stored),
            // Most of a theme is compressed already. Level 1 would make that larger.
            Packing::Deflated => {
                options.compression_method(CompressionMethod::Deflated).compression_level(Some(2))
            }
        }
    }
}

/// What the writer has produced and the stream has not yet passed on.
#[derive(Clone, Default)]
struct Output(Arc<Mutex<BytesMut>>);

impl Output {
    fn take(&self) -> Bytes {
        self.0.lock().split().freeze()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
