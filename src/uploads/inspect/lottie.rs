//! Lottie animations, and the image files that they name.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use percent_encoding::percent_decode_str;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use unicode_normalization::UnicodeNormalization;

use super::clipped::Clipped;
use super::kind::{Kind, UNKNOWN, Verdict, whole_pixels};
use crate::model::{AssetPath, FileError, FileRule};
use crate::theme::slots::Medium;

const JSON: &str = "application/json";
/// What a template's animations may name together. Every removal of a file reads that list.
pub const MOST_IMAGES: usize = 100_000;
const BYTES_PER_IMAGE: usize = 64;
const MOST_NAMED: usize = 20;

/// Only these members are kept while the file streams past.
#[derive(Deserialize)]
struct Animation {
    #[serde(rename = "layers")]
    _layers: IgnoredAny,
    #[serde(rename = "fr")]
    _frame_rate: IgnoredAny,
    #[serde(rename = "w", default, deserialize_with = "side")]
    width: Option<u32>,
    #[serde(rename = "h", default, deserialize_with = "side")]
    height: Option<u32>,
    #[serde(rename = "assets", default, deserialize_with = "image_files")]
    images: Images,
}

#[derive(Default)]
struct Images {
    paths: BTreeSet<String>,
    /// No more are kept once this is past the limit.
    count: usize,
}

/// How often a path counts against [`MOST_IMAGES`]: a long one takes the memory of several.
pub fn image_count(path: &str) -> usize {
    path.len().div_ceil(BYTES_PER_IMAGE)
}

pub fn too_many_images(animation: &AssetPath) -> FileError {
    let why = format!(
        "with it, the template's animations would name more than the limit of {MOST_IMAGES} images together; embed the images, or divide the animations among templates"
    );
    FileError::new(animation, FileRule::TooLarge, why)
}

/// For a file that starts like a JSON object, or is named as an animation.
pub(super) fn identify(
    path: &AssetPath,
    content: impl Read,
    mut exists: impl FnMut(&str) -> bool,
) -> Verdict {
    let plain = |content_type| Ok(Kind::unmeasured(content_type, Medium::Other));
    let animation = match parse(content) {
        Ok(animation) => animation,
        Err(error) if error.classify() == Category::Data => return plain(JSON),
        Err(error) if is_named_as_animation(path) => {
            let why = format!("it is not valid JSON ({error}); export the animation again");
            return Err(FileError::new(path, FileRule::BadJson, why));
        }
        Err(_) => return plain(UNKNOWN),
    };

    if animation.images.count > MOST_IMAGES {
        return Err(too_many_images(path));
    }
    let wanted = animation.images.paths.iter().map(|image| beside(path, image));
    // Players on the web take the name for a URL, and those on phones for a file's.
    let as_url =
        |image: &str| percent_decode_str(image).decode_utf8_lossy().nfc().collect::<String>();
    let mut missing = wanted.filter(|image| !exists(image) && !exists(&as_url(image)));
    let first_few: Vec<String> = missing.by_ref().take(MOST_NAMED).collect();
    if let Some(first) = first_few.first() {
        let mut named = first_few.join(", ");
        if let more @ 1.. = missing.count() {
            named += &format!(" and {more} more");
        }
        let why = format!(
            "the animation needs {named}, which neither the batch nor the template has; add its images, or export it with them embedded"
        );
        return Err(FileError::new(path, FileRule::MissingImage, why).against(first));
    }
    let dimensions = animation.width.zip(animation.height);
    Ok(Kind { content_type: JSON, dimensions, medium: Medium::Animation })
}

/// `None` if it is no Lottie, and `Some(None)` if it is one that gives no size.
pub(super) fn dimensions(content: impl Read) -> Option<Option<(u32, u32)>> {
    parse(content).ok().map(|animation| animation.width.zip(animation.height))
}

fn parse(content: impl Read) -> serde_json::Result<Animation> {
    serde_json::from_reader(BufReader::new(Clipped::new(DecodeReaderBytes::new(content))))
}

pub(super) fn is_named_as_animation(path: &AssetPath) -> bool {
    let path = path.as_str().to_ascii_lowercase();
    path.starts_with("animations/") && path.ends_with(".json")
}

/// Players look for images from the animation's own folder, even after a leading slash.
fn beside(animation: &AssetPath, image: &str) -> String {
    let mut parts: Vec<&str> = animation.as_str().split('/').collect();
    parts.pop();
    for part in image.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/").nfc().collect()
}

/// The paths among a Lottie's `assets`, without embedded images and web addresses.
fn image_files<'de, D: Deserializer<'de>>(assets: D) -> Result<Images, D::Error> {
    #[derive(Deserialize)]
    struct Asset {
        #[serde(rename = "u")]
        folder: Option<String>,
        #[serde(rename = "p")]
        file: Option<String>,
    }

    struct ImageFiles;

    impl<'de> Visitor<'de> for ImageFiles {
        type Value = Images;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of assets")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut assets: A) -> Result<Self::Value, A::Error> {
            let is_url = |text: &str| {
                let starts = |start: &str| {
                    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
                };
                ["data:", "http://", "https://", "//"].into_iter().any(starts)
            };
            let mut images = Images::default();
            while let Some(Asset { folder, file }) = assets.next_element()? {
                let (folder, file) = (folder.unwrap_or_default(), file.unwrap_or_default());
                if !file.is_empty()
                    && !is_url(&file)
                    && !is_url(&folder)
                    && images.count <= MOST_IMAGES
                {
                    let path = format!("{folder:.1024}/{file:.1024}");
                    let count = image_count(&path);
                    images.count += if images.paths.insert(path) { count } else { 0 };
                }
            }
            Ok(images)
        }
    }

    assets.deserialize_seq(ImageFiles)
}

/// Players also take a number in quotes. Anything else is passed over, and never kept in memory.
fn side<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u32>, D::Error> {
    struct Side;

    impl<'de> Visitor<'de> for Side {
        type Value = Option<f64>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number of pixels")
        }

        fn visit_u64<E>(self, pixels: u64) -> Result<Self::Value, E> {
            Ok(Some(pixels as f64))
        }

        fn visit_f64<E>(self, pixels: f64) -> Result<Self::Value, E> {
            Ok(Some(pixels))
        }

        fn visit_str<E>(self, pixels: &str) -> Result<Self::Value, E> {
            Ok(pixels.parse().ok())
        }

        fn visit_i64<E>(self, _negative: i64) -> Result<Self::Value, E> {
            Ok(None)
        }

        fn visit_bool<E>(self, _: bool) -> Result<Self::Value, E> {
            Ok(None)
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(None)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
            IgnoredAny.visit_seq(items).map(|_| None)
        }

        fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Self::Value, A::Error> {
            IgnoredAny.visit_map(members).map(|_| None)
        }
    }

    Ok(value.deserialize_any(Side)?.and_then(whole_pixels))
}
