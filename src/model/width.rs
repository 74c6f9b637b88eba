//! The widths at which an image can be had.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Width(u32);

impl Width {
    pub const ALL: [Self; 4] = [Self(256), Self(640), Self(1280), Self(2560)];

    pub fn pixels(self) -> u32 {
        self.0
    }
}

impl TryFrom<String> for Width {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let found = Self::ALL.into_iter().find(|width| width.0.to_string() == text);
        found.ok_or("`w` must be 256, 640, 1280 or 2560")
    }
}
