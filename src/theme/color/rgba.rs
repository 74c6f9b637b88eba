//! A colour as apps get it: sRGB, in eight bits for each channel.

use std::fmt;

use super::parse::parse;

/// Bounds the work and the depth of parsing one.
const LONGEST: usize = 256;

/// Red, green, blue and alpha. It is displayed as `#RRGGBB`, or `#RRGGBBAA` if it is see-through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    /// One outside sRGB is clipped, as browsers do on an sRGB screen.
    pub fn parse(text: &str) -> Option<Self> {
        if Self::is_app_hex(text) {
            return Self::from_digits(&text[1..]);
        }
        let srgb = (text.len() <= LONGEST).then(|| parse(&text.to_ascii_lowercase()))??;
        Some(Self(srgb.to_rgba8()))
    }

    fn from_digits(digits: &str) -> Option<Self> {
        let number = u32::from_str_radix(digits, 16).ok()?;
        let doubled = |shift: u32| (number >> shift & 15) as u8 * 17;
        Some(Self(match digits.len() {
            3 => [doubled(8), doubled(4), doubled(0), u8::MAX],
            6 => (number << 8 | 255).to_be_bytes(),
            _ => number.to_be_bytes(),
        }))
    }

    /// Every edit asks this of every colour, so the usual ones are not parsed.
    pub fn is_valid(text: &str) -> bool {
        Self::is_app_hex(text) || Self::parse(text).is_some()
    }

    /// `#RGB`, `#RRGGBB` or `#RRGGBBAA`: the forms that apps are promised.
    pub fn is_app_hex(text: &str) -> bool {
        matches!(text.as_bytes(), [b'#', digits @ ..]
            if matches!(digits.len(), 3 | 6 | 8) && digits.iter().all(u8::is_ascii_hexdigit))
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", hex::encode_upper(&self.0[..if self.is_opaque() { 3 } else { 4 }]))
    }
}
