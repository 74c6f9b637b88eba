//! Hashes a file, and lets its first bytes choose who reads the rest.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use imagesize::{Compression, ImageType};
use sha2::Digest;

use super::kind::{Kind, LFS_ADVICE, LFS_POINTER, UNKNOWN, Verdict};
use super::{lottie, packed, raster, svg};
use crate::assets::pixels;
use crate::model::{AssetPath, FileError, FileRule, Sha256};
use crate::theme::slots::Medium;

/// Every type is recognised within this much of a file's start.
const HEAD_BYTES: u64 = 256 << 10;
const IMAGE_EXTENSIONS: [&str; 14] = [
    "png", "apng", "jpg", "jpeg", "gif", "webp", "avif", "svg", "bmp", "ico", "tif", "tiff",
    "heic", "heif",
];
const LFS_START: &[u8] = b"version https://git-lfs.github.com/spec/";
/// Apps play these. Not all have a signature, so the name counts where the content says nothing.
const ANIMATION_EXTENSIONS: [&str; 6] = ["svga", "pag", "riv", "mp4", "mov", "webm"];

/// Reads `content` to its end. `exists` says whether the template will have a file.
pub fn inspect(
    path: &AssetPath,
    content: impl Read,
    exists: impl FnMut(&str) -> bool,
) -> io::Result<(Sha256, Verdict)> {
    let mut content = Hashing { inner: content, hasher: sha2::Sha256::new(), failure: None };
    let mut head = Vec::new();
    content.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let mut whole = head.as_slice().chain(BufReader::with_capacity(64 << 10, &mut content));
    let verdict = identify(path, &head, &mut whole, exists);
    io::copy(&mut whole, &mut io::sink())?;
    content.failure.map_or(Ok((content.hasher.into(), verdict)), Err)
}

/// What a file is good for, for `push`. One that a batch would refuse is good for nothing.
pub fn medium_of(path: &AssetPath, content: impl Read) -> io::Result<Medium> {
    let (_, verdict) = inspect(path, content, |_| true)?;
    Ok(verdict.map_or(Medium::Other, |kind| kind.medium))
}

fn identify(
    path: &AssetPath,
    head: &[u8],
    whole: &mut impl BufRead,
    exists: impl FnMut(&str) -> bool,
) -> Verdict {
    let no_image = |why: &str| FileError::new(path, FileRule::NotAnImage, why);
    if let Some(verdict) = raster::identify(head, whole) {
        return verdict.map_err(|why| FileError::new(path, FileRule::DamagedImage, why));
    }
    let text = as_document(head);
    if let Some(kind) = svg::identify(&text) {
        return Ok(kind);
    }
    let (_, extension) = path.file_name().rsplit_once('.').unwrap_or_default();
    let extension = &*extension.to_ascii_lowercase();
    let plain = |content_type| Ok(Kind::unmeasured(content_type, Medium::Other));
    let is_named_as_image = IMAGE_EXTENSIONS.contains(&extension);
    if head.starts_with(LFS_START) {
        return match is_named_as_image {
            true => Err(no_image(LFS_ADVICE)),
            false if lottie::is_named_as_animation(path) => {
                Err(FileError::new(path, FileRule::BadJson, LFS_ADVICE))
            }
            false => plain(LFS_POINTER),
        };
    }
    if let Some(kind) = packed::identify(extension, head, whole) {
        return Ok(kind);
    }

    use infer::MatcherType::{Audio, Font, Image, Video};
    match sniff(head) {
        // The rarer image types have signatures so short that a text can start with one.
        Some((Image, shown @ ("image/bmp" | "image/vnd.microsoft.icon"))) if is_named_as_image => {
            Ok(Kind { content_type: shown, dimensions: pixels::size(head), medium: Medium::Still })
        }
        Some((Image, content_type)) if is_named_as_image || content_type == "image/heif" => {
            plain(content_type)
        }
        _ if is_named_as_image && head.is_empty() => {
            Err(no_image("it is named as an image, but is empty; export it again"))
        }
        _ if is_named_as_image => Err(no_image(
            "it is named as an image, but is no PNG, JPEG, GIF, WebP, AVIF or SVG; export it again",
        )),
        Some((Video, content_type)) => Ok(Kind::unmeasured(content_type, Medium::Animation)),
        Some((Audio | Font, content_type)) => plain(content_type),
        _ if text.trim_start().starts_with('{') || lottie::is_named_as_animation(path) => {
            lottie::identify(path, whole, exists)
        }
        _ if ANIMATION_EXTENSIONS.contains(&extension) && !head.is_empty() => {
            Ok(Kind::unmeasured(UNKNOWN, Medium::Animation))
        }
        _ => plain(UNKNOWN),
    }
}

/// Empty unless it starts as XML or JSON can, since decoding what is no text is slow.
fn as_document(head: &[u8]) -> Cow<'_, str> {
    let decode = |bytes| encoding_rs::UTF_8.decode(bytes).0;
    let opens = |first: char| first.is_whitespace() || "<{\u{feff}".contains(first);
    if decode(&head[..head.len().min(8)]).starts_with(opens) { decode(head) } else { "".into() }
}

/// The library lacks BigTIFF and some brands of HEIF, and has fonts' types from before RFC 8081.
fn sniff(head: &[u8]) -> Option<(infer::MatcherType, &'static str)> {
    use infer::MatcherType::{Font, Image};
    let is_heif = matches!(imagesize::image_type(head), Ok(ImageType::Heif(Compression::Hevc)));
    if is_heif {
        return Some((Image, "image/heif"));
    }
    match head.get(..4) {
        Some(b"II+\0" | b"MM\0+") => Some((Image, "image/tiff")),
        Some(b"wOF2") => Some((Font, "font/woff2")),
        Some(b"wOFF") => Some((Font, "font/woff")),
        _ => infer::get(head).map(|found| match found.extension() {
            "ttf" => (Font, "font/ttf"),
            "otf" => (Font, "font/otf"),
            _ => (found.matcher_type(), found.mime_type()),
        }),
    }
}

/// Hashes what passes. It also keeps a read error, which a parser would take for bad content.
struct Hashing<R> {
    inner: R,
    hasher: sha2::Sha256,
    failure: Option<io::Error>,
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.failure.is_some() {
            return Ok(0);
        }
        let count = self.inner.read(buffer).unwrap_or_else(|error| {
            self.failure = Some(error);
            0
        });
        self.hasher.update(&buffer[..count]);
        Ok(count)
    }
}
