//! WCAG 2 contrast between a chat room's texts and what lies behind them.

use serde_json::Value;

use super::color::Color;
use super::layout::{Layout, Sought};
use super::mode::Mode;
use super::paint::{Backdrop, Paint};
use super::places::{Places, ROOT};
use crate::merge::Pointer;

/// WCAG's level AA, for ordinary text and for icons.
const TEXT_RATIO: f64 = 4.5;
const ICON_RATIO: f64 = 3.0;

/// The key of a text, and that of the colour in `colors` that it has unless it is set.
type Fallbacks = &'static [(&'static str, &'static str)];

const IN_BUBBLE: Fallbacks = &[("text", "text"), ("link", "link"), ("time", "text_muted")];
const IN_BAR: Fallbacks = &[("text", "text"), ("icon", "text_muted")];
const FALLBACKS: [(&str, Fallbacks); 5] = [
    ("/bubbles/incoming", IN_BUBBLE),
    ("/bubbles/outgoing", IN_BUBBLE),
    ("/bubbles/system", IN_BUBBLE),
    ("/header", IN_BAR),
    ("/composer", IN_BAR),
];
/// So that no long palette or added section keeps these from being checked.
const FIRST_SECTIONS: [&str; 3] = ["bubbles", "header", "composer"];
const MOST_TEXTS: usize = 1000;
const NO_FILL: &str = "#00000000";

#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// Of the text's own field, whether or not it is set.
    pub path: String,
    pub foreground: String,
    pub background: String,
    /// What shows through a see-through background, where that is worst.
    pub behind: Option<Color>,
    pub ratio: f64,
    pub needed: f64,
}

fn backdrop(config: &Value, canvas: Color) -> Backdrop {
    let color = |value: &Value| value.as_str().and_then(Color::parse);
    let background = &config["background"];
    let stops = background["gradient"]["colors"].as_array().into_iter().flatten();
    Backdrop::new(canvas, color(&background["color"]), stops.filter_map(color))
}

fn fill_in_fallbacks(config: &mut Value) {
    for (part, texts) in FALLBACKS {
        for (text, fallback) in texts {
            let field = Pointer::from_escaped(part).child(text);
            if let (None, Some(color)) = (field.get(config), config["colors"].get(fallback)) {
                let color = color.clone();
                field.set(config, color);
            }
        }
    }
}

/// Every text whose colour and fill the config decides, as the schema's `x-text-on` pairs them. One
/// with no fill lies on the room's background. `canvas` lies behind a room with no colour.
pub fn pairs(layout: &Layout, mut config: Value, canvas: Color) -> Vec<Pair> {
    fill_in_fallbacks(&mut config);
    let (backdrop, places) =
        (backdrop(&config, canvas), Places::of(layout, &config, Sought::Colors));
    let has_backdrop = ["/background/color", "/background/gradient/colors"]
        .iter()
        .any(|path| config.pointer(path).is_some());
    let pair = |at: usize| {
        let foreground = places.all[at].color()?;
        let background = match places.fill(at, Mode::Light) {
            Some(fill) => places.all[fill].color()?,
            None => has_backdrop.then_some(NO_FILL)?,
        };
        let (ink, fill) = (Color::parse(foreground)?, Color::parse(background)?);
        let ratio_over = |behind: Paint| {
            let fill = Paint::of(fill).over(behind);
            Paint::of(ink).over(fill).contrast(fill)
        };
        let shown = backdrop.all().take(if fill.is_opaque() { 1 } else { usize::MAX });
        let ratios = shown.map(|behind| (ratio_over(behind), behind));
        let (ratio, behind) = ratios.min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(Pair {
            path: places.pointer(at).into(),
            foreground: foreground.to_owned(),
            background: background.to_owned(),
            behind: (!fill.is_opaque()).then(|| behind.color()),
            ratio,
            needed: if places.all[at].is_icon() { ICON_RATIO } else { TEXT_RATIO },
        })
    };
    let mut sections = Vec::from_iter(places.all[ROOT].children.clone());
    sections.retain(|at| !places.all[*at].is_dark);
    sections.sort_by_key(|at| !FIRST_SECTIONS.contains(&places.all[*at].key));
    let all = sections.into_iter().flat_map(|at| places.in_order(at));
    all.filter(|at| places.all[*at].fills().is_some()).filter_map(pair).take(MOST_TEXTS).collect()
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
                json!({"header": {"text": text, "background": fill}}),
                Color::WHITE,
            );
            assert!((found[0].ratio - ratio).abs() < 0.005, "{found:?}");
        }
    }

    #[test]
    fn all_that_the_schema_lays_on_something_is_paired_with_it() {
        let config = json!({
            "colors": {"mention": "#111", "names": {"a": "#222"}, "danger": "#333"},
            "background": {"color": "#444"},
            "bubbles": {"incoming": {"background": "#555"}},
            "header": {"background": "#666", "icon": "#777"},
            "composer": {"text": "#888"},
        });
        let found = pairs(&Layout::chat_room(), config, Color::WHITE);
        let found = Vec::from_iter(found.iter().map(|it| (&*it.path, &*it.background, it.needed)));
        let wanted = [
            ("/header/icon", "#666", 3.0),
            ("/composer/text", NO_FILL, 4.5),
            ("/colors/mention", "#555", 4.5),
            ("/colors/names/a", "#555", 4.5),
            ("/colors/danger", NO_FILL, 4.5),
        ];
        assert_eq!(found, wanted);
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
            let found = &pairs(&Layout::chat_room(), config, Color::WHITE)[0];
            assert!(found.ratio < below && found.behind == Color::parse(behind), "{found:?}");
        }
    }
}
