//! A config as CSS custom properties: `/colors/accent` becomes `--tk-colors-accent`.
//!
//! Only colours, numbers and a few known keywords are written bare. All other text goes into a
//! quoted string, with everything but letters and digits escaped, so it cannot end its declaration.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use serde_json::Value;

use super::contrast::Color;
use crate::model::AssetPath;

const FONT_KEYWORDS: [&str; 11] = [
    "serif",
    "sans-serif",
    "monospace",
    "cursive",
    "fantasy",
    "system-ui",
    "ui-serif",
    "ui-sans-serif",
    "ui-monospace",
    "ui-rounded",
    "-apple-system",
];

type UrlOf<'a> = &'a dyn Fn(&AssetPath) -> Option<String>;

/// `is_chat_room` gives numbers their units, and makes font lists and gradients usable as they are.
pub fn write_stylesheet(
    out: &mut dyn Write,
    config: &Value,
    is_chat_room: bool,
    url_of: UrlOf<'_>,
) -> io::Result<()> {
    let mut sheet = Sheet { is_chat_room, url_of, out, name: "--tk".to_owned() };
    sheet.rule(":root", config)?;
    if config["dark"].is_object() {
        // A gradient is one value here, so a dark one needs the parts that it does not override.
        let mut dark = Cow::Borrowed(&config["dark"]);
        if let Some(over) = config.pointer("/dark/background/gradient").filter(|_| is_chat_room) {
            dark.to_mut()["background"]["gradient"] =
                overlaid(&config["background"]["gradient"], over);
        }
        writeln!(sheet.out, "@media (prefers-color-scheme: dark) {{")?;
        sheet.rule(r#":root:not([data-theme="light"])"#, &dark)?;
        writeln!(sheet.out, "}}")?;
        sheet.rule(r#":root[data-theme="dark"]"#, &dark)?;
    }
    Ok(())
}

pub fn overlaid(under: &Value, over: &Value) -> Value {
    let mut both = under.clone();
    json_patch::merge(&mut both, over);
    both
}

struct Sheet<'a> {
    is_chat_room: bool,
    url_of: UrlOf<'a>,
    out: &'a mut dyn Write,
    /// Of the value that is being written.
    name: String,
}

impl Sheet<'_> {
    fn rule(&mut self, selector: &str, section: &Value) -> io::Result<()> {
        writeln!(self.out, "{selector} {{")?;
        let members = section.as_object().into_iter().flatten();
        members
            .filter(|(key, value)| *key != "dark" || !value.is_object())
            .try_for_each(|(key, value)| self.add(&[], key, value))?;
        writeln!(self.out, "}}")
    }

    fn add(&mut self, parent: &[&str], key: &str, value: &Value) -> io::Result<()> {
        let (path, parent_name) = ([parent, &[key]].concat(), self.name.len());
        self.name.extend(["-", &escape(key, "-_")]);
        if let Some(css) = self.chat_room_value(&path, value).or_else(|| self.plain_value(value)) {
            writeln!(self.out, "  {}: {css};", self.name)?;
        }
        for (key, member) in value.as_object().into_iter().flatten() {
            self.add(&path, key, member)?;
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.add(&path, &index.to_string(), item)?;
        }
        self.name.truncate(parent_name);
        Ok(())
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
                let font = |name: &str| match name.trim().trim_matches(['"', '\'']) {
                    keyword if FONT_KEYWORDS.contains(&keyword) => keyword.to_owned(),
                    name => quoted(name),
                };
                Some(fonts.split(',').map(font).collect::<Vec<_>>().join(", "))
            }
            _ => None,
        }
    }

    fn plain_value(&self, value: &Value) -> Option<String> {
        match value {
            Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
            Value::String(text) if Color::parse(text).is_some() => Some(text.clone()),
            Value::String(text) => {
                match AssetPath::from_reference(text).and_then(|path| (self.url_of)(&path.ok()?)) {
                    Some(url) => Some(format!("url(\"{}\")", escape(&url, ":/.-_%[]"))),
                    None => Some(quoted(text)),
                }
            }
            _ => None,
        }
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text, " -_.,"))
}

fn escape(text: &str, also_plain: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c.is_ascii_alphanumeric() || also_plain.contains(c) {
            true => escaped.push(c),
            false => _ = write!(escaped, "\\{:x} ", u32::from(c)),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn css(config: Value) -> String {
        let mut css = Vec::new();
        let url_of = |path: &AssetPath| Some(format!("https://cdn.example/{path}"));
        write_stylesheet(&mut css, &config, true, &url_of).unwrap();
        String::from_utf8(css).unwrap()
    }

    #[test]
    fn values_are_ready_to_use() {
        let css = css(json!({
            "background": {"image": "asset:a.png", "blur": 2, "gradient": {"colors": ["#000", "#FFF"], "angle": 90}},
            "typography": {"family": "'Noto Sans', sans-serif"},
            "dark": {"background": {"gradient": {"colors": ["#111", "#222"]}}},
        }));
        for line in [
            r#"--tk-background-image: url("https://cdn.example/a.png");"#,
            "--tk-background-blur: 2px;",
            "--tk-background-gradient: linear-gradient(90deg, #000, #FFF);",
            "--tk-background-gradient: linear-gradient(90deg, #111, #222);",
            r#"--tk-typography-family: "Noto Sans", sans-serif;"#,
        ] {
            assert!(css.contains(line), "{line} is not in {css}");
        }
    }

    #[test]
    fn text_in_keys_and_values_cannot_leave_its_declaration() {
        let text = "x\";}\n</style> body{color:red} /* \\";
        let css = css(json!({"typography": {"family": text}, "extensions": {text: text}}));
        let count = |c: char| css.matches(c).count();
        assert_eq!(['{', '}', ';', '"', '\n', '<', '*'].map(count), [1, 1, 2, 4, 4, 0, 0], "{css}");
    }
}
