//! The keyword `"x-css-color": true`. `format` could not serve: stored schemas use it as a hint.

use jsonschema::json::Node;
use jsonschema::{Keyword, ValidationError};
use serde_json::Value;

use super::meter::spend;
use super::metered::{Metered, Seen};
use crate::theme::color::Color;
use crate::theme::references::follows_others;

const REFUSAL: &str = "the value is not a CSS colour; use #RRGGBB, a name such as teal, or a function such as rgb(0 128 128 / 50%), with nothing that depends on a page, as currentcolor and var() do";
const OR_A_REFERENCE: &str = "; or name another colour, as in {colors.accent}";

pub(super) struct CssColor {
    pub is_asked: bool,
    /// Then references and `auto` pass here, and are checked against the whole config afterwards.
    pub is_chat_room: bool,
}

impl<'i> Keyword<'i, Metered> for CssColor {
    fn validate(&self, value: Seen<&'i Value>) -> Result<(), ValidationError<'i>> {
        if self.is_valid(value) {
            return Ok(());
        }
        let more = if self.is_chat_room { OR_A_REFERENCE } else { "" };
        Err(ValidationError::custom(format!("{REFUSAL}{more}")))
    }

    fn is_valid(&self, value: Seen<&'i Value>) -> bool {
        let is_color = |text: &str| {
            Color::is_app_hex(text) || self.is_chat_room && follows_others(text) || {
                spend(text.len());
                Color::is_valid(text)
            }
        };
        !self.is_asked || value.as_string().is_none_or(|text| is_color(&text))
    }
}
