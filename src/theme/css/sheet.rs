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
        walk(below, self.is_chat_room, &mut |path, name, value| {
            let is_gone =
                |new| self.value(path, new).is_none() && self.value(path, value).is_some();
            match replacement(below, section, path).is_some_and(is_gone) {
                true => writeln!(out, "  {name}: initial;"),
                false => Ok(()),
            }
        })?;
        walk(section, self.is_chat_room, &mut |path, name, value| {
            self.value(path, value).map_or(Ok(()), |css| writeln!(out, "  {name}: {css};"))
        })?;
        writeln!(out, "}}")
    }

    fn value(&self, path: &[&str], value: &Value) -> Option<String> {
        self.chat_room_value(path, value).or_else(|| self.plain_value(value))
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

/// What `over` puts at a `path` of `below`, with null for nothing. `None` if the old value stays.
fn replacement<'a>(mut below: &Value, mut over: &'a Value, path: &[&str]) -> Option<&'a Value> {
    let mut is_merged = true;
    for key in path {
        is_merged &= below.is_object() && over.is_object();
        let member = over.get(key).or_else(|| over.get(key.parse::<usize>().ok()?));
        over = member.or((!is_merged).then_some(&Value::Null))?;
        below = &below[key];
    }
    Some(over)
}
