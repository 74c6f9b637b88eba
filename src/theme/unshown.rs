//! The files that a `chat-room` config puts where browsers cannot show them.

use std::collections::HashMap;

use serde_json::Value;

use super::fields;
use super::layout::Layout;
use super::slots::ANIMATIONS;
use crate::merge::Pointer;
use crate::model::{Asset, AssetPath, image_type};

const VIDEOS: [&str; 4] = ["video/mp4", "video/x-m4v", "video/quicktime", "video/webm"];

pub struct Unshown<'a> {
    pub file: &'a Asset,
    pub field: Pointer,
    pub wants_animation: bool,
}

pub fn unshown_files<'a>(layout: &Layout, config: &Value, files: &'a [Asset]) -> Vec<Unshown<'a>> {
    let by_path: HashMap<_, _> = files.iter().map(|file| (&file.path, file)).collect();
    let unshown = |field: Pointer| {
        let path = AssetPath::from_reference(field.get(config)?.as_str()?)?.ok()?;
        let file = *by_path.get(&path)?;
        let wants_animation = field.keys().find(|key| key != "dark")? == ANIMATIONS;
        let is_shown = image_type::is_shown(&file.content_type) || (wants_animation && plays(file));
        (!is_shown).then_some(Unshown { file, field, wants_animation })
    };
    fields::files(layout, config).into_iter().filter_map(unshown).collect()
}

/// A Lottie counts, since it has a player for the web.
fn plays(file: &Asset) -> bool {
    let is_lottie = file.content_type == "application/json" && file.width.is_some();
    // By name, since version 0.1.0 stored these with no type.
    let name = file.path.file_name().to_ascii_lowercase();
    let is_packed_lottie = name.ends_with(".tgs") || name.ends_with(".lottie");
    is_lottie || is_packed_lottie || VIDEOS.contains(&file.content_type.as_str())
}
