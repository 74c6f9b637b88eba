//! WCAG 2 contrast between a chat room's texts and what lies behind them.

use serde_json::Value;

/// A text's key, the colour that it falls back on, and the key of its fill.
type Text = (&'static str, &'static str, &'static str);

const BODY: Text = ("text", "/colors/text", "background");
const IN_BUBBLE: &[Text] =
    &[BODY, ("link", "/colors/link", "background"), ("time", "/colors/text_muted", "background")];
const PARTS: [(&str, &[Text]); 6] = [
    ("/bubbles/incoming", IN_BUBBLE),
    ("/bubbles/outgoing", IN_BUBBLE),
    ("/bubbles/system", IN_BUBBLE),
    ("/header", &[BODY]),
    ("/composer", &[BODY]),
    ("/colors", &[("on_accent", "/colors/on_accent", "accent")]),
];

/// Red, green, blue and alpha, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Color([f64; 4]);

impl Color {
    pub const WHITE: Self = Self([1.0; 4]);
    pub const BLACK: Self = Self([0.0, 0.0, 0.0, 1.0]);

    /// `#RGB`, `#RRGGBB` or `#RRGGBBAA`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        let digits = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit, digit]).chain(['f', 'f']).collect(),
            6 => format!("{digits}ff"),
            _ => digits.to_owned(),
        };
        let bytes: [u8; 4] = hex::FromHex::from_hex(digits).ok()?;
        Some(Self(bytes.map(|byte| f64::from(byte) / 255.0)))
    }

    fn over(self, Self(under): Self) -> Self {
        let [.., alpha] = self.0;
        let mix = |channel: usize| self.0[channel] * alpha + under[channel] * (1.0 - alpha);
        Self([mix(0), mix(1), mix(2), 1.0])
    }

    fn luminance(self) -> f64 {
        let linear =
            |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue, _] = self.0.map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(self, other: Self) -> f64 {
        let (one, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        one.max(other) / one.min(other)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// Of the text's own field, whether or not it is set.
    pub path: String,
    pub foreground: String,
    pub background: String,
    pub ratio: f64,
}

/// Every text whose colour and fill the config decides. `canvas` lies behind a room with no colour.
pub fn pairs(config: &Value, canvas: Color) -> Vec<Pair> {
    let text_at = |path: &str| config.pointer(path).and_then(Value::as_str);
    let room = text_at("/background/color")
        .and_then(Color::parse)
        .map_or(canvas, |color| color.over(canvas));
    // Under a see-through fill, the worst of the gradient's colours counts.
    let stops = config
        .pointer("/background/gradient/colors")
        .and_then(Value::as_array)
        .into_iter()
        .flatten();
    let mut behind: Vec<Color> =
        stops.filter_map(|stop| Some(Color::parse(stop.as_str()?)?.over(room))).collect();
    behind.extend(behind.is_empty().then_some(room));

    let pair = |part: &str, (text, text_fallback, fill): Text| {
        let path = format!("{part}/{text}");
        let foreground = text_at(&path).or(text_at(text_fallback))?;
        let background = text_at(&format!("{part}/{fill}"))
            .or(text_at("/colors/surface").filter(|_| fill == "background"))?;
        let (ink, fill) = (Color::parse(foreground)?, Color::parse(background)?);
        let ratios = behind
            .iter()
            .map(|behind| fill.over(*behind))
            .map(|fill| ink.over(fill).contrast(fill));
        Some(Pair {
            path,
            foreground: foreground.to_owned(),
            background: background.to_owned(),
            ratio: ratios.fold(f64::MAX, f64::min),
        })
    };
    PARTS
        .into_iter()
        .flat_map(|(part, texts)| texts.iter().filter_map(move |text| pair(part, *text)))
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn ratios_match_the_published_ones() {
        for (text, fill, ratio) in [
            ("#000", "#FFF", 21.0),
            ("#767676", "#ffffff", 4.54),
            ("#777777", "#FFFFFF", 4.48),
            ("#FFF", "#00000000", 1.0),
        ] {
            let found = pairs(&json!({"header": {"text": text, "background": fill}}), Color::WHITE);
            assert!((found[0].ratio - ratio).abs() < 0.005, "{found:?}");
        }
    }
}
