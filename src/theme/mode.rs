//! Light and dark. In dark mode, a config's `dark` is laid over the rest.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::color::Color;

pub(super) const DARK: &str = "dark";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Light,
    Dark,
}

impl Mode {
    /// What lies behind a room that has no colour.
    pub(super) fn canvas(self) -> Color {
        match self {
            Self::Light => Color::WHITE,
            Self::Dark => Color::BLACK,
        }
    }
}

/// `over` is a config's `dark`, or a part of it.
pub(super) fn overlaid(under: &Value, over: &Value) -> Value {
    let mut both = under.clone();
    json_patch::merge(&mut both, over);
    both
}
