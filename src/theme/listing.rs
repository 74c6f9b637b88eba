//! What the catalogue shows of a `chat-room` config.

use serde::Deserialize;
use serde_json::Value;

use super::color::Color;
use super::mode::{DARK, Mode, overlaid};
use super::paint::Backdrop;
use crate::model::{AssetPath, Card, Listing, PublicSet, Swatch, SwatchColors};

/// `config` has its colours resolved. `None` if it asks for no place in the catalogue.
pub fn listing(config: &Value, files: &PublicSet) -> Option<Listing> {
    // Lenient, since the revision may be from before its schema extended `chat-room`.
    let listing = config.get("listing").filter(|listing| listing.is_object())?;
    let cover = listing["cover"].as_str().and_then(|text| AssetPath::from_reference(text)?.ok());
    let cover = files.files.iter().find(|file| Some(&file.path) == cover.as_ref());
    let dark = config.get(DARK).map(|dark| swatch_colors(&overlaid(config, dark), Mode::Dark));
    let card = Card {
        name: Deserialize::deserialize(&listing["name"]).unwrap_or_default(),
        tags: Deserialize::deserialize(&listing["tags"]).unwrap_or_default(),
        swatch: Swatch { light: swatch_colors(config, Mode::Light), dark },
    };
    Some(Listing {
        rank: listing["order"].as_f64().map_or(i64::MAX, |order| order as i64),
        card,
        cover: cover.map(|file| (file.sha256, file.content_type.clone())),
    })
}

fn swatch_colors(config: &Value, mode: Mode) -> SwatchColors {
    let first = |fields: &[&str]| {
        fields.iter().find_map(|field| config.pointer(field)?.as_str()).map(String::from)
    };
    SwatchColors {
        background: background(&config["background"], mode).map(|color| color.to_string()),
        accent: first(&["/colors/accent"]),
        incoming: first(&["/bubbles/incoming/background", "/colors/surface"]),
        incoming_text: first(&["/bubbles/incoming/text", "/colors/text"]),
        outgoing: first(&["/bubbles/outgoing/background", "/colors/surface"]),
        outgoing_text: first(&["/bubbles/outgoing/text", "/colors/text"]),
    }
}

/// As the room shows it where its gradient starts, which may be see-through.
fn background(section: &Value, mode: Mode) -> Option<Color> {
    let parse = |value: &Value| Color::parse(value.as_str()?);
    let (color, stops) = (parse(&section["color"]), section["gradient"]["colors"].as_array());
    let backdrop =
        Backdrop::new(mode.canvas(), color, stops.into_iter().flatten().filter_map(parse));
    backdrop.all().next().filter(|_| color.is_some() || stops.is_some()).map(|it| it.color())
}
