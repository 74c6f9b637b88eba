//! Lottie animations that come packed: Telegram's `.tgs`, and dotLottie.

use std::io::{BufRead, Cursor, Read};

use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use super::kind::Kind;
use super::lottie;
use crate::theme::slots::Medium;

/// A larger dotLottie is known by type only, since its directory comes last.
const MOST_BUFFERED: u64 = 2 << 20;
/// A few kilobytes can unpack to gigabytes.
const MOST_UNPACKED: u64 = 16 << 20;

pub(super) fn identify(extension: &str, head: &[u8], whole: &mut impl BufRead) -> Option<Kind> {
    let (content_type, dimensions) = match extension {
        "tgs" if infer::archive::is_gz(head) => {
            let unpacked = GzDecoder::new(whole).take(MOST_UNPACKED);
            ("application/x-tgsticker", lottie::dimensions(unpacked)?)
        }
        "lottie" if infer::archive::is_zip(head) => ("application/zip+dotlottie", first_in(whole)),
        _ => return None,
    };
    Some(Kind { content_type, dimensions, medium: Medium::Animation })
}

/// The size of the first animation. Version 1 keeps them in `animations/`, and version 2 in `a/`.
fn first_in(dot_lottie: impl Read) -> Option<(u32, u32)> {
    let mut bytes = Vec::new();
    dot_lottie.take(MOST_BUFFERED).read_to_end(&mut bytes).ok()?;
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let is_animation = |name: &[u8]| {
        (name.starts_with(b"animations/") || name.starts_with(b"a/")) && name.ends_with(b".json")
    };
    let index = (0..archive.len()).find(|index| {
        archive.by_index_raw(*index).is_ok_and(|file| is_animation(file.name_raw()))
    })?;
    // The format allows no other method, and LZMA could ask for any amount of memory.
    let method = archive.by_index_raw(index).ok()?.compression();
    [zip::CompressionMethod::Stored, zip::CompressionMethod::Deflated]
        .contains(&method)
        .then(|| lottie::dimensions(archive.by_index(index).ok()?.take(MOST_UNPACKED))?)?
}
