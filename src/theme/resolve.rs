//! From a `chat-room` config as it is stored to the one that apps get, and that the checks judge.

use serde_json::Value;

use super::color::Color;
use super::fields;

/// Leaves `#RGB`, `#RRGGBB` or `#RRGGBBAA` in every colour field. One that has such a form keeps
/// its spelling.
pub fn resolve_colors(config: &mut Value) {
    for field in fields::colors(config) {
        if let Some(Value::String(text)) = config.pointer_mut(field.as_str())
            && !Color::is_app_hex(text)
            && let Some(color) = Color::parse(text)
        {
            *text = color.to_string();
        }
    }
}

/// `over` is a config's `dark`, or a part of it.
pub(super) fn overlaid(under: &Value, over: &Value) -> Value {
    let mut both = under.clone();
    json_patch::merge(&mut both, over);
    both
}
