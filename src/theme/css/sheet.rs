//! Writes the stylesheet.

use std::borrow::Cow;
use std::io::{self, Write};

use serde_json::Value;

use super::names::walk;
use super::text::{bare_or_quoted, escape, font_list};
use crate::model::AssetPath;
use crate::theme::mode::overlaid;

type UrlOf<'a> = &'a dyn Fn(&AssetPath) -> Option<String>;

/// `is_chat_room` gives numbers their units, and makes font lists and gradients usable as they are.
pub fn write_stylesheet(
    out: &mut dyn Write,
    config: &Value,
    is_chat_room: bool,
    url_of: UrlOf<'_>,
) -> io::Result<()> {
    let sheet = Sheet { is_chat_room, url_of };
    sheet.rule(out, ":root", config, &Value::Null)?;
    if config["dark"].is_object() {
        // A gradient is one value here, so a dark one needs the parts that it does not override.
        let mut dark = Cow::Borrowed(&config["dark"]);
        if let Some(over) = config.pointer("/dark/background/gradient").filter(|_| is_chat_room) {
            dark.to_mut()["background"]["gradient"] =
                overlaid(&config["background"]["gradient"], over);
        }
        writeln!(out, "@media (prefers-color-scheme: dark) {{")?;
        sheet.rule(out, r#":root:not([data-theme="light"])"#, &dark, config)?;
        writeln!(out, "}}")?;
        sheet.rule(out, r#":root[data-theme="dark"]"#, &dark, config)?;
    }
    Ok(())
}

struct Sheet<'a> {
    is_chat_room: bool,
    url_of: UrlOf<'a>,
}

impl Sheet<'_> {
    /// `section` is laid over `below`.
    fn rule(
        &self,
        out: &mut dyn Write,
        selector: &str,
        section: &Value,
        below: &Value,
    ) -> io::Result<()> {
        writeln!(out, "{selector} {{")?;
        walk(
            below,
            self.is_chat_room,
            &mut |path, name, _| match drops_from_list(section, path) {
                true => writeln!(out, "  {name}: initial;"),
                false => Ok(()),
            },
        )?;
        walk(section, self.is_chat_room, &mut |path, name, value| {
            let css = self.chat_room_value(path, value).or_else(|| self.plain_value(value));
            css.map_or(Ok(()), |css| writeln!(out, "  {name}: {css};"))
        })?;
        writeln!(out, "}}")
    }

    fn chat_room_value(&self, path: &[&str], value: &Value) -> Option<String> {
        match (path, value) {
            _ if !self.is_chat_room => None,
            (
                ["background", "blur"] | ["typography", "size"] | ["bubbles", _, "radius"],
                Value::Number(pixels),
            ) => Some(format!("{pixels}px")),
            (["background", "gradient", "angle"], Value::Number(degrees)) => {
                Some(format!("{degrees}deg"))
            }
            (["background", "fit"], Value::String(keyword)) => Some(escape(keyword, "")),
            (["background", "gradient"], _) => {
                let colors: Option<Vec<String>> = value["colors"]
                    .as_array()?
                    .iter()
                    .map(|color| self.plain_value(color))
                    .collect();
                Some(format!(
                    "linear-gradient({}deg, {})",
                    value["angle"].as_f64().unwrap_or(180.0),
                    colors?.join(", ")
                ))
            }
            (["typography", "family" | "monospace"], Value::String(fonts)) => {
                Some(font_list(fonts))
            }
            _ => None,
        }
    }

    fn plain_value(&self, value: &Value) -> Option<String> {
        match value {
            Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
            Value::String(text) => {
                match AssetPath::from_reference(text).and_then(|path| (self.url_of)(&path.ok()?)) {
                    Some(url) => Some(format!("url(\"{}\")", escape(&url, ":/.-_%[]"))),
                    None => Some(bare_or_quoted(text)),
                }
            }
            _ => None,
        }
    }
}

/// Whether `section` has a list in place of the one that `path` leads into, and nothing at `path`.
fn drops_from_list(section: &Value, path: &[&str]) -> bool {
    let (mut place, mut is_in_list) = (section, false);
    for key in path {
        is_in_list |= place.is_array();
        match place.get(key).or_else(|| place.get(key.parse::<usize>().ok()?)) {
            Some(member) => place = member,
            None => return is_in_list,
        }
    }
    false
}
