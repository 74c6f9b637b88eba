//! What a colour field may hold, and what apps get in its place.

use crate::theme::color::Color;

#[derive(Clone, Copy)]
pub(super) enum Written<'a> {
    /// The keys from the config's root, with dots between them.
    Reference(&'a str),
    Auto,
    Literal(&'a str),
}

impl<'a> Written<'a> {
    pub fn of(text: &'a str) -> Self {
        match text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            Some(path) => Self::Reference(path),
            None if text.eq_ignore_ascii_case("auto") => Self::Auto,
            None => Self::Literal(text),
        }
    }
}

/// Whether `text` is a reference or `auto`.
pub fn follows_others(text: &str) -> bool {
    !matches!(Written::of(text), Written::Literal(_))
}

/// `#RGB`, `#RRGGBB` or `#RRGGBBAA`. A colour that is written so keeps its spelling.
#[derive(Clone, Copy)]
pub(super) struct Hex {
    bytes: [u8; 9],
    length: u8,
}

impl Hex {
    pub fn parse(text: &str) -> Option<Self> {
        if !Color::is_app_hex(text) {
            return Color::parse(text).map(Self::of);
        }
        let mut bytes = [0; 9];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Some(Self { bytes, length: text.len() as u8 })
    }

    pub fn of(color: Color) -> Self {
        let mut bytes = [b'#'; 9];
        for (digits, channel) in bytes[1..].chunks_mut(2).zip(color.0) {
            let digit = |value: u8| b"0123456789ABCDEF"[usize::from(value)];
            digits.copy_from_slice(&[digit(channel >> 4), digit(channel & 15)]);
        }
        Self { bytes, length: if color.is_opaque() { 7 } else { 9 } }
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }

    pub fn color(self) -> Option<Color> {
        Color::parse(self.as_str())
    }
}

impl PartialEq for Hex {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}
