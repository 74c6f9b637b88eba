//! A token's colour, from either form of the format, and back to the newer one.

use serde_json::{Value, json};

use super::aliases::Trail;
use super::definitions::{Definition, Definitions};
use super::error::Flaw;
use crate::theme::color::Color;

/// The spaces that CSS has a function for. It writes the others with `color()`.
const FUNCTIONS: [&str; 6] = ["hsl", "hwb", "lab", "lch", "oklab", "oklch"];
/// How far a tool's rounding may take a component out of its range.
const SLACK: f64 = 0.01;

/// A string as it was typed, and an object as hex. `None` for a token of another type.
pub(super) fn of<'a>(
    token: &Definition<'a>,
    definitions: &Definitions<'a>,
) -> Result<Option<String>, Flaw> {
    if token.kind.is_some_and(|kind| kind != "color") {
        return Ok(None);
    }
    let mut trail = Trail::new(definitions);
    let value = trail.follow(token.value)?;
    match (token.kind, trail.kind) {
        (Some(_), Some(other)) if other != "color" => return Err(Flaw::OtherType(other.into())),
        (None, Some(other)) if other != "color" => return Ok(None),
        (None, None) if !is_plainly_a_color(value) => return Ok(None),
        _ => {}
    }
    let color = match value.as_str().map(str::trim) {
        Some(text) => Color::is_valid(text).then(|| text.to_owned()),
        None => of_object(value, definitions)?.map(|color| color.to_string()),
    };
    color.map(Some).ok_or_else(|| Flaw::NoColor(excerpt(value)))
}

/// For a token with no type. A name such as `black` could be a font's weight.
fn is_plainly_a_color(value: &Value) -> bool {
    value.get("colorSpace").is_some()
        || value.as_str().is_some_and(|text| text.contains(['#', '(']) && Color::is_valid(text))
}

/// The components decide. `hex` is a fallback with no alpha, for a space that is not known.
fn of_object<'a>(value: &'a Value, definitions: &Definitions<'a>) -> Result<Option<Color>, Flaw> {
    let follow = |part| Trail::new(definitions).follow(part);
    let space = follow(&value["colorSpace"])?.as_str().unwrap_or_default();
    let listed = follow(&value["components"])?.as_array().into_iter().flatten().take(4);
    let components: Vec<&Value> = listed.map(follow).collect::<Result<_, _>>()?;
    let alpha = follow(&value["alpha"])?;
    let Some(alpha) = alpha.as_f64().or(alpha.is_null().then_some(1.0)) else { return Ok(None) };

    // Clipping 0 to 255, or a percentage, would silently give another colour.
    let fractions = components.iter().filter(|_| space == "srgb").filter_map(|it| it.as_f64());
    if fractions.chain([alpha]).any(|fraction| !(-SLACK..=1.0 + SLACK).contains(&fraction)) {
        return Err(Flaw::OutOfRange(excerpt(value)));
    }
    let word = |component: &&Value| match component.as_f64() {
        Some(number) => Some(format!("{number:.6}")),
        None => (**component == "none").then(|| "none".to_owned()),
    };
    let from_components =
        components.iter().map(word).collect::<Option<Vec<_>>>().and_then(|words| {
            let words = words.join(" ");
            Color::parse(&match FUNCTIONS.contains(&space) {
                true => format!("{space}({words})"),
                false => format!("color({space:.40} {words})"),
            })
        });
    let color = from_components.or(follow(&value["hex"])?.as_str().and_then(Color::parse));
    Ok(color.map(|Color([red, green, blue, _])| {
        Color([red, green, blue, (alpha * 255.0).round() as u8])
    }))
}

/// Any number of aliases may lead to one large value, so no more is written than is shown.
fn excerpt(value: &Value) -> String {
    let mut start = std::io::Cursor::new([0; 200]);
    let _is_cut_short = serde_json::to_writer(&mut start, value);
    String::from_utf8_lossy(&start.get_ref()[..start.position() as usize]).into_owned()
}

pub(super) fn to_object(Color([red, green, blue, alpha]): Color) -> Value {
    // Four places tell all 256 values apart.
    let fraction = |byte: u8| (f64::from(byte) / 255.0 * 1e4).round() / 1e4;
    json!({
        "colorSpace": "srgb",
        "components": ([red, green, blue].map(fraction)),
        "alpha": fraction(alpha),
        "hex": Color([red, green, blue, u8::MAX]).to_string(),
    })
}
