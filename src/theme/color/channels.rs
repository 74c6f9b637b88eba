//! The channels of CSS's colour spaces, in CSS's units.

#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub name: &'static str,
    /// Channels of different spaces that mean the same have the same.
    pub meaning: &'static str,
    /// What 100% stands for.
    pub full: f32,
    /// What the library's 1 stands for.
    pub scale: f32,
    /// What a value is clamped to.
    pub range: (f32, f32),
}

const ANY: (f32, f32) = (f32::MIN, f32::MAX);
const POSITIVE: (f32, f32) = (0.0, f32::MAX);
const RADIAN: f32 = 180.0 / std::f32::consts::PI;

const fn channel(
    name: &'static str,
    meaning: &'static str,
    (full, scale): (f32, f32),
    range: (f32, f32),
) -> Channel {
    Channel { name, meaning, full, scale, range }
}

const fn hue(scale: f32) -> Channel {
    channel("h", "hue", (360.0, scale), ANY)
}

const fn primaries([r, g, b]: [&'static str; 3], full: f32, range: (f32, f32)) -> [Channel; 3] {
    let both = (full, full);
    [
        channel(r, "red", both, range),
        channel(g, "green", both, range),
        channel(b, "blue", both, range),
    ]
}

pub(super) const fn lab(lightest: f32, widest: f32) -> [Channel; 3] {
    let lightness = channel("l", "lightness", (lightest, 1.0), (0.0, lightest));
    [lightness, channel("a", "a", (widest, 1.0), ANY), channel("b", "b", (widest, 1.0), ANY)]
}

pub(super) const fn lch(lightest: f32, widest: f32) -> [Channel; 3] {
    [lab(lightest, widest)[0], channel("c", "chroma", (widest, 1.0), POSITIVE), hue(RADIAN)]
}

pub(super) const ALPHA: Channel = channel("alpha", "alpha", (1.0, 1.0), (0.0, 1.0));
pub(super) const RGB: [Channel; 3] = primaries(["r", "g", "b"], 1.0, ANY);
pub(super) const BYTES: [Channel; 3] = primaries(["r", "g", "b"], 255.0, (0.0, 255.0));
pub(super) const XYZ: [Channel; 3] = primaries(["x", "y", "z"], 1.0, ANY);
pub(super) const HSL: [Channel; 3] = [
    hue(1.0),
    channel("s", "chroma", (100.0, 100.0), POSITIVE),
    channel("l", "lightness", (100.0, 100.0), POSITIVE),
];
pub(super) const HWB: [Channel; 3] = [
    hue(1.0),
    channel("w", "white", (100.0, 100.0), POSITIVE),
    channel("b", "black", (100.0, 100.0), POSITIVE),
];

impl Channel {
    pub fn is_hue(self) -> bool {
        self.meaning == "hue"
    }
}
