//! WCAG 2 contrast between a chat room's texts and what lies behind them.

use serde_json::Value;

use super::color::Color;
use super::layout::{Layout, Sought};
use super::mode::Mode;
use super::paint::{Backdrop, Paint};
use super::places::{Place, Places, ROOT};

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
const MOST_ADDED_TEXTS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// Of the text's own field, whether or not it is set.
    pub path: String,
    pub foreground: String,
    pub background: String,
    /// What shows through a see-through background, where that is worst.
    pub behind: Option<Color>,
    pub ratio: f64,
}

fn backdrop(config: &Value, canvas: Color) -> Backdrop {
    let color = |value: &Value| value.as_str().and_then(Color::parse);
    let background = &config["background"];
    let stops = background["gradient"]["colors"].as_array().into_iter().flatten();
    Backdrop::new(canvas, color(&background["color"]), stops.filter_map(color))
}

/// A text's path, its colour and its fill's.
type Written<'a> = (String, &'a str, &'a str);

fn built_in_texts(config: &Value) -> impl Iterator<Item = Written<'_>> {
    let text_at = |path: &str| config.pointer(path).and_then(Value::as_str);
    let written = move |part: &str, (text, text_fallback, fill): Text| {
        let path = format!("{part}/{text}");
        let foreground = text_at(&path).or(text_at(text_fallback))?;
        let background = text_at(&format!("{part}/{fill}"))
            .or(text_at("/colors/surface").filter(|_| fill == "background"))?;
        Some((path, foreground, background))
    };
    let in_part = move |(part, texts): (&'static str, &'static [Text])| {
        texts.iter().filter_map(move |text| written(part, *text))
    };
    PARTS.into_iter().flat_map(in_part)
}

/// Those in the sections that a schema adds to `chat-room`.
fn added_texts<'a>(places: &'a Places<'a>) -> impl Iterator<Item = Written<'a>> {
    let is_added = |at: &usize| {
        let Place { key, is_dark, .. } = places.all[*at];
        !is_dark && PARTS.iter().all(|(part, _)| part.split('/').nth(1) != Some(key))
    };
    let written = |at: usize| {
        let fill = places.all[places.fill(at, Mode::Light)?].color()?;
        Some((places.pointer(at).into(), places.all[at].color()?, fill))
    };
    let sections = places.all[ROOT].children.clone().filter(is_added);
    sections.flat_map(|at| places.in_order(at)).filter_map(written).take(MOST_ADDED_TEXTS)
}

/// Every text whose colour and fill the config decides. `canvas` lies behind a room with no colour.
pub fn pairs(layout: &Layout, config: &Value, canvas: Color) -> Vec<Pair> {
    let (backdrop, places) = (backdrop(config, canvas), Places::of(layout, config, Sought::Colors));
    let pair = |(path, foreground, background): Written<'_>| {
        let (ink, fill) = (Color::parse(foreground)?, Color::parse(background)?);
        let ratio_over = |behind: Paint| {
            let fill = Paint::of(fill).over(behind);
            Paint::of(ink).over(fill).contrast(fill)
        };
        let shown = backdrop.all().take(if fill.is_opaque() { 1 } else { usize::MAX });
        let ratios = shown.map(|behind| (ratio_over(behind), behind));
        let (ratio, behind) = ratios.min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(Pair {
            path,
            foreground: foreground.to_owned(),
            background: background.to_owned(),
            behind: (!fill.is_opaque()).then(|| behind.color()),
            ratio,
        })
    };
    built_in_texts(config).chain(added_texts(&places)).filter_map(pair).collect()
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
            let found = pairs(
                &Layout::chat_room(),
                &json!({"header": {"text": text, "background": fill}}),
                Color::WHITE,
            );
            assert!((found[0].ratio - ratio).abs() < 0.005, "{found:?}");
        }
    }

    #[test]
    fn the_worst_point_of_a_gradient_counts() {
        // Each text has 4.5:1 at both ends. From red to green, luminance dips and then rises.
        for (text, stops, below, behind) in [
            ("#767676", ["#000", "#FFF"], 1.001, "#767676"),
            ("#000", ["#F00", "#009400"], 2.9, "#804A00"),
        ] {
            let config = json!({
                "background": {"gradient": {"colors": stops}},
                "header": {"text": text, "background": "#0000"},
            });
            let found = &pairs(&Layout::chat_room(), &config, Color::WHITE)[0];
            assert!(found.ratio < below && found.behind == Color::parse(behind), "{found:?}");
        }
    }
}
