//! CSS's colour spaces, and a colour that is still in one of them.

use csscolorparser::Color as Srgb;

use super::channels::{ALPHA, BYTES, Channel, HSL, HWB, RGB, XYZ, lab, lch};

type ToSrgb = fn(f32, f32, f32, f32) -> Srgb;
type FromSrgb = fn(&Srgb) -> [f32; 4];

pub(super) struct Space(pub &'static str, [Channel; 3], ToSrgb, FromSrgb);

/// Those that have a function of their own.
pub(super) static FUNCTIONS: [Space; 7] = [
    Space("rgb", BYTES, Srgb::new, unclipped),
    Space("hsl", HSL, Srgb::from_hsla, Srgb::to_hsla),
    Space("hwb", HWB, Srgb::from_hwba, Srgb::to_hwba),
    Space("lab", lab(100.0, 125.0), Srgb::from_laba, Srgb::to_laba),
    Space("lch", lch(100.0, 150.0), Srgb::from_lcha, Srgb::to_lcha),
    Space("oklab", lab(1.0, 0.4), Srgb::from_oklaba, Srgb::to_oklaba),
    Space("oklch", lch(1.0, 0.4), Srgb::from_oklcha, Srgb::to_oklcha),
];

/// Those that `color()` takes.
pub(super) static PREDEFINED: [Space; 10] = [
    Space("srgb", RGB, Srgb::new, unclipped),
    Space("srgb-linear", RGB, Srgb::from_linear_rgba, Srgb::to_linear_rgba),
    Space("display-p3", RGB, Srgb::from_display_p3, Srgb::to_display_p3),
    Space("display-p3-linear", RGB, Srgb::from_display_p3_linear, Srgb::to_display_p3_linear),
    Space("a98-rgb", RGB, Srgb::from_a98_rgb, Srgb::to_a98_rgb),
    Space("prophoto-rgb", RGB, Srgb::from_prophoto_rgb, Srgb::to_prophoto_rgb),
    Space("rec2020", RGB, Srgb::from_rec2020, Srgb::to_rec2020),
    Space("xyz", XYZ, Srgb::from_xyz_d65, Srgb::to_xyz_d65),
    Space("xyz-d65", XYZ, Srgb::from_xyz_d65, Srgb::to_xyz_d65),
    Space("xyz-d50", XYZ, Srgb::from_xyz_d50, Srgb::to_xyz_d50),
];

fn unclipped(color: &Srgb) -> [f32; 4] {
    [color.r, color.g, color.b, color.a]
}

impl Space {
    pub fn among(spaces: &'static [Self], name: &str) -> Option<&'static Self> {
        spaces.iter().find(|space| space.0 == name)
    }

    pub fn channels(&self) -> [Channel; 4] {
        let [first, second, third] = self.1;
        [first, second, third, ALPHA]
    }
}

/// A value is `None` where CSS says `none`: it counts as 0, but in a mix it gives way.
#[derive(Clone, Copy)]
pub(super) struct Spaced {
    pub space: &'static Space,
    pub values: [Option<f32>; 4],
}

impl Spaced {
    pub fn of(srgb: &Srgb) -> Self {
        Self { space: &PREDEFINED[0], values: unclipped(srgb).map(Some) }
    }

    pub fn to_srgb(self) -> Srgb {
        let channels = self.space.channels();
        let value = |index: usize| self.values[index].unwrap_or(0.0) / channels[index].scale;
        self.space.2(value(0), value(1), value(2), value(3))
    }

    pub fn in_space(self, space: &'static Space) -> Self {
        if space.0 == self.space.0 {
            return self;
        }
        let srgb = self.to_srgb();
        let is_grey = (srgb.r - srgb.g).abs().max((srgb.g - srgb.b).abs()) < 1e-4;
        let is_missing = |channel: Channel| {
            let mut own = self.space.channels().into_iter().zip(self.values);
            (channel.is_hue() && is_grey)
                || own.any(|(own, value)| own.meaning == channel.meaning && value.is_none())
        };
        let (channels, converted) = (space.channels(), space.3(&srgb));
        let value =
            |at: usize| (!is_missing(channels[at])).then(|| converted[at] * channels[at].scale);
        Self { space, values: std::array::from_fn(value) }
    }
}
