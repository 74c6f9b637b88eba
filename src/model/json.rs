//! Reads JSON from users so that nothing in it is silently rounded or dropped.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::{Code, Problem, Result};
use crate::merge::tree;

/// Parses UTF-8 JSON, or UTF-16 with a byte order mark. `what` names the source in a refusal.
pub fn parse(what: &str, bytes: &[u8]) -> Result<Value> {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    if damaged {
        return Err(
            Code::MalformedBody.because(format!("{what} is not UTF-8 text. Save it as UTF-8."))
        );
    }
    let value = tree::parse(&text).map_err(|error| unreadable(what, &text, &error))?;
    if let Some((offset, digits)) = first_oversized_integer(&text) {
        let line = text[..offset].matches('\n').count() + 1;
        let column = offset - text[..offset].rfind('\n').map_or(0, |newline| newline + 1) + 1;
        return Err(Code::MalformedBody.because(format!(
            "{what} has the integer {digits:.40} at line {line} column {column}, which does not fit in 64 bits. Send it as a string."
        )));
    }
    Ok(value)
}

/// As [`parse`], into a type.
pub fn parse_as<T: DeserializeOwned>(what: &str, bytes: &[u8]) -> Result<T> {
    shaped(what, parse(what, bytes)?)
}

pub fn shaped<T: DeserializeOwned>(what: &str, value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| wrong_shape(what, error))
}

pub fn wrong_shape(what: &str, error: impl std::fmt::Display) -> Problem {
    Code::MalformedBody.because(format!("{what} has the wrong shape: {error}."))
}

fn unreadable(what: &str, text: &str, error: &serde_json::Error) -> Problem {
    if error.to_string().starts_with("recursion limit") {
        return Code::TooLarge.because(format!(
            "{what} nests more deeply than max_config_depth allows. Flatten it."
        ));
    }
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let is_jsonc = line.as_bytes().get(error.column().saturating_sub(1)) == Some(&b'/')
        || error.to_string().starts_with("trailing comma");
    let hint = if is_jsonc { "; JSON has no comments or trailing commas" } else { "" };
    Code::MalformedBody.because(format!("{what} is not valid JSON: {error}. Mend it there{hint}."))
}

/// serde_json would turn such an integer into a float. `text` is valid JSON.
fn first_oversized_integer(text: &str) -> Option<(usize, &str)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        let rest = &text[at..];
        at += match byte {
            b'"' => {
                let mut strings =
                    serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
                strings.next();
                strings.byte_offset().max(1)
            }
            b'-' | b'0'..=b'9' => {
                let end = rest.find(|c| !matches!(c, '0'..='9' | '-' | '+' | '.' | 'e' | 'E'));
                let number = &rest[..end.unwrap_or(rest.len())];
                let is_integer = !number.contains(['.', 'e', 'E']);
                if is_integer && number.parse::<i64>().is_err() && number.parse::<u64>().is_err() {
                    return Some((at, number));
                }
                number.len()
            }
            _ => 1,
        };
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_order_marks_and_line_ends_make_no_difference() {
        let text = "{\r\n\"夜\": [18446744073709551615, -9223372036854775808, 0.30000000000000004, 1e300]}";
        let clean = parse("It", text.as_bytes()).unwrap();
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [marked.as_bytes(), &little, &big] {
            assert_eq!(parse("It", saved).unwrap(), clean);
        }
        assert_eq!(clean["夜"][0], u64::MAX);
    }

    #[test]
    fn what_would_be_lost_is_refused_with_its_place() {
        for (text, place) in [
            (
                "{\"a\": \"\\\" 99999999999999999999\",\n \"b\": 18446744073709551616}",
                "line 2 column 7",
            ),
            ("[-9223372036854775809]", "line 1 column 2"),
            ("{\"a\": 1,\n\"a\": 2}", "\"a\" is given twice at line 2"),
            ("{\"a\": 1,\n}", "line 2 column 1"),
            ("{\n  // note\n}", "line 2 column 3"),
        ] {
            let detail = parse("It", text.as_bytes()).unwrap_err().detail;
            assert!(detail.contains(place), "{detail}");
        }
    }
}
