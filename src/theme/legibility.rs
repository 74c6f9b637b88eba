//! The texts in a chat room that are too faint to read, in light and in dark mode.

use serde_json::Value;

use super::contrast::{Pair, pairs};
use super::layout::Layout;
use super::mode::{Mode, overlaid};

/// A pair that dark mode leaves as it is counts once. Each mode in turn takes a copy of `config`.
pub fn faint_texts(layout: &Layout, config: &Value) -> Vec<(Mode, Pair)> {
    let light = pairs(layout, config.clone(), Mode::Light.canvas());
    let dark =
        config.get("dark").map(|dark| pairs(layout, overlaid(config, dark), Mode::Dark.canvas()));
    let dark = dark.into_iter().flatten().filter(|pair| !light.contains(pair));
    let dark = dark.map(|pair| (Mode::Dark, Pair { path: format!("/dark{}", pair.path), ..pair }));
    let both = light.iter().map(|pair| (Mode::Light, pair.clone())).chain(dark);
    both.filter(|(_, pair)| pair.ratio < pair.needed).collect()
}
