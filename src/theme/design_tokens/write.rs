//! A theme in the Design Tokens format 2025.10, with the config's own paths.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::color::to_object;
use super::names::Names;
use crate::merge::Pointer;
use crate::theme::color::Color;
use crate::theme::css::font_names;
use crate::theme::fields;
use crate::theme::layout::Layout;
use crate::theme::mode::{DARK, overlaid};

/// The memory that writing takes, in trees of the config.
pub const TREES_TO_WRITE: usize = 6;

const SCHEMA: &str = "https://www.designtokens.org/schemas/2025.10/format.json";
const PIXELS: [&str; 5] = [
    "/background/blur",
    "/bubbles/incoming/radius",
    "/bubbles/outgoing/radius",
    "/bubbles/system/radius",
    "/typography/size",
];
const FONTS: [&str; 2] = ["/typography/family", "/typography/monospace"];
const ANGLE: &str = "/background/gradient/angle";

/// A token is kept as text, which is a tenth of its tree.
#[derive(Default, Serialize)]
struct Group {
    #[serde(flatten)]
    texts: BTreeMap<String, Box<RawValue>>,
    #[serde(flatten)]
    groups: BTreeMap<String, Group>,
}

impl Group {
    fn set(&mut self, path: &Pointer, token: Box<RawValue>) {
        let Some((outer, name)) = path.split_last() else { return };
        let group =
            outer.keys().fold(self, |group, key| group.groups.entry(key.into()).or_default());
        group.texts.insert(name, token);
    }
}

/// `config` has its colours resolved. The group `dark` has all of dark mode, and not only what
/// differs, so that an app can take either set whole.
pub fn write(out: &mut dyn Write, layout: &Layout, mut config: Value) -> io::Result<()> {
    let dark = config.as_object_mut().and_then(|sections| sections.shift_remove(DARK));
    let dark = dark.map(|dark| ("/dark", overlaid(&config, &dark)));
    let (mut document, mut names) = (Group::default(), Names::default());
    document.texts.insert("$schema".into(), to_raw_value(SCHEMA)?);
    for (group, mode) in [("", config)].into_iter().chain(dark) {
        for (field, kind, value) in tokens(layout, &mode) {
            let path = Pointer::from_escaped(format!("{group}{}", names.of(&field)));
            document.set(&path, to_raw_value(&json!({"$type": kind, "$value": value}))?);
        }
    }
    Ok(serde_json::to_writer(out, &document)?)
}

/// Each field that the format has a type for, with that and its value.
fn tokens(layout: &Layout, mode: &Value) -> impl Iterator<Item = (Pointer, &'static str, Value)> {
    let at = |path: &str| Some((Pointer::from_escaped(path), mode.pointer(path)?));
    let pixels = PIXELS.into_iter().filter_map(at);
    let pixels =
        pixels.map(|(field, value)| (field, "dimension", json!({"value": value, "unit": "px"})));
    let fonts = FONTS.into_iter().filter_map(at).filter_map(|(field, value)| {
        let names = font_names(value.as_str()?);
        (!names.is_empty()).then(|| (field, "fontFamily", json!(names)))
    });
    let angle = at(ANGLE).map(|(field, value)| (field, "number", value.clone()));
    let others = Vec::from_iter(pixels.chain(fonts).chain(angle));
    let colors = fields::colors(layout, mode).into_iter().filter_map(|field| {
        let color = Color::parse(mode.pointer(field.as_str())?.as_str()?)?;
        Some((field, "color", to_object(color)))
    });
    colors.chain(others)
}
