//! PNG, APNG, JPEG, GIF, WebP and AVIF.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use imagesize::{Compression, ImageType};

use super::kind::Kind;

/// `None`, with `whole` untouched, if the file is none of these.
pub(super) fn identify(head: &[u8], whole: &mut impl BufRead) -> Option<Result<Kind, String>> {
    let format = imagesize::image_type(head).ok()?;
    let content_type = match format {
        ImageType::Png if is_animated(head) => "image/apng",
        ImageType::Png => "image/png",
        ImageType::Jpeg => "image/jpeg",
        ImageType::Gif => "image/gif",
        ImageType::Webp => "image/webp",
        ImageType::Heif(Compression::Av1) => "image/avif",
        _ => return None,
    };
    let size = match format {
        // Its dimensions come after its metadata, which can run to megabytes.
        ImageType::Jpeg => format.reader_size(&mut ForwardOnly { inner: whole, position: 0 }),
        _ => imagesize::blob_size(head),
    };
    let side = |pixels| u32::try_from(pixels).ok().filter(|pixels| (1..1 << 31).contains(pixels));
    Some(match size.ok().and_then(|size| side(size.width).zip(side(size.height))) {
        None => Err(format!("it starts as {content_type}, but is damaged; export it again")),
        dimensions => Ok(Kind { content_type, dimensions }),
    })
}

/// An APNG has an `acTL` chunk before its first `IDAT`.
fn is_animated(png: &[u8]) -> bool {
    let mut rest = png.get(8..);
    while let Some([a, b, c, d, chunk @ ..]) = rest {
        match chunk.get(..4) {
            Some(b"acTL") => return true,
            Some(b"IDAT") => return false,
            _ => {}
        }
        let length = u32::from_be_bytes([*a, *b, *c, *d]) as usize;
        rest = chunk.get(length.saturating_add(8)..);
    }
    false
}

/// Lets a parser that only skips ahead work on a stream.
struct ForwardOnly<R> {
    inner: R,
    position: u64,
}

impl<R: BufRead> Read for ForwardOnly<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<R: BufRead> BufRead for ForwardOnly<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.inner.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.position += count as u64;
        self.inner.consume(count);
    }
}

impl<R: BufRead> Seek for ForwardOnly<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let ahead = match to {
            SeekFrom::Start(position) => position.checked_sub(self.position),
            SeekFrom::Current(step) => u64::try_from(step).ok(),
            SeekFrom::End(_) => None,
        };
        io::copy(&mut self.take(ahead.ok_or(io::ErrorKind::Unsupported)?), &mut io::sink())?;
        Ok(self.position)
    }
}
