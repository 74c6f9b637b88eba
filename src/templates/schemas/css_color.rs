//! The keyword `"x-css-color": true`. `format` could not serve: stored schemas use it as a hint.

use jsonschema::json::Node;
use jsonschema::paths::Location;
use jsonschema::{Keyword, ValidationError};
use serde_json::{Map, Value};

use super::meter::spend;
use super::metered::{Metered, Seen};
use crate::theme::color::Color;

pub(super) const KEYWORD: &str = "x-css-color";
const REFUSAL: &str = "the value is not a CSS colour; use #RRGGBB, a name such as teal, or a function such as rgb(0 128 128 / 50%), with nothing that depends on a page, as currentcolor and var() do";

struct CssColor {
    is_asked: bool,
}

pub(super) fn compile<'a>(
    _: &'a Map<String, Value>,
    setting: &'a Value,
    _: Location,
) -> Result<Box<dyn for<'i> Keyword<'i, Metered>>, ValidationError<'a>> {
    Ok(Box::new(CssColor { is_asked: *setting == true }))
}

impl<'i> Keyword<'i, Metered> for CssColor {
    fn validate(&self, value: Seen<&'i Value>) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) { Ok(()) } else { Err(ValidationError::custom(REFUSAL)) }
    }

    fn is_valid(&self, value: Seen<&'i Value>) -> bool {
        let is_color = |text: &str| {
            Color::is_app_hex(text) || {
                spend(text.len());
                Color::is_valid(text)
            }
        };
        !self.is_asked || value.as_string().is_none_or(|text| is_color(&text))
    }
}
