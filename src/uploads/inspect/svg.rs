//! SVG: XML whose first element is `svg`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::kind::{Kind, whole_pixels};
use crate::theme::slots::Medium;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const PIXELS_PER_UNIT: [(&str, f64); 7] = [
    ("px", 1.0),
    ("pt", 96.0 / 72.0),
    ("pc", 16.0),
    ("mm", 96.0 / 25.4),
    ("cm", 96.0 / 2.54),
    ("in", 96.0),
    ("", 1.0),
];

pub(super) fn identify(head: &str) -> Option<Kind> {
    let mut reader = Reader::from_str(head);
    loop {
        match reader.read_event().ok()? {
            Event::Decl(_) | Event::Comment(_) | Event::DocType(_) | Event::PI(_) => {}
            Event::Text(text) if text.trim().is_empty() => {}
            Event::Start(root) | Event::Empty(root) if root.local_name().as_ref() == "svg" => {
                let (dimensions, medium) = (dimensions(&root), medium(&root, head));
                return Some(Kind { content_type: "image/svg+xml", dimensions, medium });
            }
            _ => return None,
        }
    }
}

/// Browsers show nothing of an SVG that is outside its namespace.
fn medium(root: &BytesStart, head: &str) -> Medium {
    let declaration = match root.name().prefix() {
        Some(prefix) => format!("xmlns:{}", prefix.as_ref()),
        None => "xmlns".to_owned(),
    };
    // Illustrator writes an entity there, and defines it in the doctype.
    let is_right =
        |value: &str| value == NAMESPACE || (value.starts_with('&') && head.contains(NAMESPACE));
    let declared = root.try_get_attribute(declaration.as_str()).ok().flatten();
    if !declared.is_some_and(|namespace| is_right(&namespace.value)) {
        Medium::Other
    } else if ["<animate", "<set ", "@keyframes"].iter().any(|sign| head.contains(sign)) {
        Medium::MovingImage
    } else {
        Medium::Still
    }
}

/// `width` and `height` where they are absolute; the `viewBox` fills in for them.
fn dimensions(root: &BytesStart) -> Option<(u32, u32)> {
    let attribute = |name| Some(root.try_get_attribute(name).ok()??.value);
    let length = |name| pixels(attribute(name)?.trim());
    let view_box = attribute("viewBox").and_then(|text| {
        let numbers = text.split([' ', ',', '\t', '\r', '\n']).filter(|part| !part.is_empty());
        let mut sides = numbers.skip(2).map(|side| side.parse::<f64>().ok());
        sides.next()?.zip(sides.next()?)
    });
    let (width, height) = match (length("width"), length("height"), view_box) {
        (Some(width), Some(height), _) => (width, height),
        (Some(width), None, Some((across, down))) => (width, width * down / across),
        (None, Some(height), Some((across, down))) => (height * across / down, height),
        (_, _, view_box) => view_box?,
    };
    whole_pixels(width).zip(whole_pixels(height))
}

fn pixels(length: &str) -> Option<f64> {
    PIXELS_PER_UNIT
        .into_iter()
        .find_map(|(unit, scale)| Some(length.strip_suffix(unit)?.parse::<f64>().ok()? * scale))
}
