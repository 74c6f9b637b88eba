//! Where a config has colours and files, as pointers.

use serde_json::Value;

use super::layout::{Kind, Layout};
use super::places::Places;
use crate::merge::Pointer;

pub fn colors(layout: &Layout, config: &Value) -> Vec<Pointer> {
    texts_where(layout, config, |kind| matches!(kind, Kind::Color { .. }))
}

pub fn files(layout: &Layout, config: &Value) -> Vec<Pointer> {
    texts_where(layout, config, |kind| matches!(kind, Kind::File))
}

/// In the order of the config.
fn texts_where(layout: &Layout, config: &Value, is_wanted: fn(&Kind) -> bool) -> Vec<Pointer> {
    let places = Places::of(layout, config);
    let is_wanted =
        |at: &usize| places.all[*at].value.is_string() && is_wanted(places.all[*at].kind());
    places.in_order().filter(is_wanted).map(|at| places.pointer(at)).collect()
}
