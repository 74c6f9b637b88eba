//! Text as a CSS value.

use std::fmt::Write as _;

use crate::theme::color::Color;

const LENGTH_UNITS: &str = "px em rem % pt pc in cm mm ch ex cap ic lh rlh vw vh vi vb vmin vmax \
    svw svh lvw lvh dvw dvh cqw cqh cqi cqb cqmin cqmax";
const FONT_KEYWORDS: &str = "serif sans-serif monospace cursive fantasy math emoji system-ui \
    ui-serif ui-sans-serif ui-monospace ui-rounded -apple-system";
/// With those that a Chinese keyboard gives.
const FONT_SEPARATORS: [char; 5] = [',', '，', '、', ';', '；'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// A colour or a length is bare.
pub(super) fn bare_or_quoted(text: &str) -> String {
    // `white` is a colour, but `Gold` is more likely something's name.
    let is_label = text.bytes().all(|byte| byte.is_ascii_alphabetic())
        && text.bytes().any(|byte| byte.is_ascii_uppercase());
    let is_color = !is_label && text.trim_ascii() == text && Color::is_valid(text);
    if is_color || is_length(text) { text.to_owned() } else { quoted(text) }
}

fn is_length(text: &str) -> bool {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let digits = number.strip_prefix(['+', '-']).unwrap_or(number);
    let (whole, fraction) = digits.split_once('.').unwrap_or(("", digits));
    !fraction.is_empty()
        && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && keyword_among(LENGTH_UNITS, &text[number.len()..]).is_some()
}

fn keyword_among(keywords: &'static str, text: &str) -> Option<&'static str> {
    keywords.split(' ').find(|keyword| keyword.eq_ignore_ascii_case(text))
}

pub(super) fn font_list(typed: &str) -> String {
    let css = |name| keyword_among(FONT_KEYWORDS, name).map_or_else(|| quoted(name), String::from);
    let fonts: Vec<String> = font_names(typed).into_iter().map(css).collect();
    if fonts.is_empty() { quoted("") } else { fonts.join(", ") }
}

/// The names in a list of fonts as people type it.
pub fn font_names(mut rest: &str) -> Vec<&str> {
    let mut fonts = Vec::new();
    while !rest.is_empty() {
        // A separator between quotes is part of a name.
        let inside = rest.trim_start().strip_prefix(QUOTES);
        let unquoted = inside.and_then(|it| it.split_once(QUOTES)).map_or(rest, |(_, after)| after);
        let end = unquoted.find(FONT_SEPARATORS).unwrap_or(unquoted.len());
        let (name, after) = rest.split_at(rest.len() - unquoted.len() + end);
        match name.trim().trim_matches(QUOTES) {
            "" => {}
            name => fonts.push(keyword_among(FONT_KEYWORDS, name).unwrap_or(name)),
        }
        rest = after.trim_start_matches(FONT_SEPARATORS);
    }
    fonts
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text, " -_.,"))
}

pub(super) fn escape(text: &str, also_plain: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c.is_ascii_alphanumeric() || also_plain.contains(c) {
            true => escaped.push(c),
            false => _ = write!(escaped, "\\{:x} ", u32::from(c)),
        }
    }
    escaped
}
