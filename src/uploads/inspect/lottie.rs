//! Lottie animations, and the image files that they name.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use serde_json::value::RawValue;
use unicode_normalization::UnicodeNormalization;

use super::{Kind, UNKNOWN, Verdict, whole_pixels};
use crate::model::AssetPath;

const JSON: &str = "application/json";
/// Far more than any frame sequence; it only bounds memory.
const MOST_IMAGES: usize = 50_000;
const MOST_NAMED: usize = 20;

/// Only these members are kept while the file streams past.
#[derive(Deserialize)]
struct Animation {
    #[serde(rename = "layers")]
    _layers: IgnoredAny,
    #[serde(rename = "fr")]
    _frame_rate: IgnoredAny,
    #[serde(rename = "w", default)]
    width: Option<Box<RawValue>>,
    #[serde(rename = "h", default)]
    height: Option<Box<RawValue>>,
    #[serde(rename = "assets", default, deserialize_with = "image_files")]
    images: BTreeSet<String>,
}

/// For a file that starts like a JSON object, or is named as an animation.
pub(super) fn identify(
    path: &AssetPath,
    content: impl Read,
    exists: impl Fn(&str) -> bool,
) -> Verdict {
    let plain = |content_type| Ok(Kind { content_type, dimensions: None });
    let text = BufReader::new(DecodeReaderBytes::new(content));
    let animation: Animation = match serde_json::from_reader(text) {
        Ok(animation) => animation,
        Err(error) if error.classify() == Category::Data => return plain(JSON),
        Err(error) if is_named_as_animation(path) => {
            return Err(format!("it is not valid JSON ({error}); export the animation again"));
        }
        Err(_) => return plain(UNKNOWN),
    };

    let wanted = animation.images.iter().map(|image| beside(path, image));
    let missing: Vec<String> = wanted.filter(|image| !exists(image)).collect();
    if !missing.is_empty() {
        let mut named = missing[..missing.len().min(MOST_NAMED)].join(", ");
        if missing.len() > MOST_NAMED {
            named += &format!(" and {} more", missing.len() - MOST_NAMED);
        }
        return Err(format!(
            "the animation needs {named}, which neither the batch nor the template has; add its images, or export it with them embedded"
        ));
    }
    // Players also take a number in quotes.
    let side =
        |raw: Option<Box<RawValue>>| whole_pixels(raw?.get().trim_matches('"').parse().ok()?);
    let dimensions = side(animation.width).zip(side(animation.height));
    Ok(Kind { content_type: JSON, dimensions })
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
fn image_files<'de, D: Deserializer<'de>>(assets: D) -> Result<BTreeSet<String>, D::Error> {
    #[derive(Deserialize)]
    struct Asset {
        #[serde(rename = "u")]
        folder: Option<String>,
        #[serde(rename = "p")]
        file: Option<String>,
    }

    struct ImageFiles;

    impl<'de> Visitor<'de> for ImageFiles {
        type Value = BTreeSet<String>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of assets")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut assets: A) -> Result<Self::Value, A::Error> {
            let is_url =
                |text: &str| ["data:", "http://", "https://"].iter().any(|s| text.starts_with(s));
            let mut files = BTreeSet::new();
            while let Some(Asset { folder, file }) = assets.next_element()? {
                let (folder, file) = (folder.unwrap_or_default(), file.unwrap_or_default());
                if !file.is_empty() && !is_url(&file) && !is_url(&folder) {
                    files.insert(format!("{folder:.1024}/{file:.1024}"));
                }
                if files.len() > MOST_IMAGES {
                    return Err(de::Error::custom("too many images to be an animation"));
                }
            }
            Ok(files)
        }
    }

    assets.deserialize_seq(ImageFiles)
}
