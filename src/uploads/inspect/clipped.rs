//! Passes JSON on with no long token and no deep nesting in it, since a parser keeps those whole
//! in memory. What is cut out becomes spaces, so an error still names the right column.

use std::io::{self, Read};

/// Longer than any path, even with every character escaped.
const LONGEST_TOKEN: usize = 8 << 10;
const DEEPEST: usize = 64 << 10;

pub(super) struct Clipped<R> {
    inner: R,
    place: Place,
    token_bytes: usize,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    Text,
    AfterBackslash,
    /// In a `\u` escape, with this many digits to come, and the value so far.
    Hex(u8, u32),
    /// Between the two escapes of one character.
    HalfPair,
    Cut,
    CutAfterBackslash,
}

impl<R> Clipped<R> {
    pub fn new(inner: R) -> Self {
        Self { inner, place: Place::Outside, token_bytes: 0, depth: 0 }
    }

    fn pass(&mut self, byte: u8) -> u8 {
        use Place::*;
        self.token_bytes += 1;
        let is_long = self.token_bytes > LONGEST_TOKEN;
        let starts_character = self.place == Text && byte & 0xc0 != 0x80;
        // Valid text has come to the start of a character long before.
        let may_cut = is_long && (starts_character || self.token_bytes > 2 * LONGEST_TOKEN);
        let cut = if byte == b'\\' { CutAfterBackslash } else { Cut };
        let passed;
        (self.place, passed) = match (self.place, byte) {
            (Outside, b'0'..=b'9') => (Outside, if is_long { b' ' } else { byte }),
            (Outside, _) => {
                self.token_bytes = 0;
                self.depth += usize::from(matches!(byte, b'[' | b'{'));
                self.depth = self.depth.saturating_sub(usize::from(matches!(byte, b']' | b'}')));
                (if byte == b'"' { Text } else { Outside }, byte)
            }
            (Text | HalfPair, b'"') => (Outside, byte),
            (Text | HalfPair, _) if may_cut => (cut, b'"'),
            (Text | HalfPair, b'\\') => (AfterBackslash, byte),
            (AfterBackslash, b'u') => (Hex(4, 0), byte),
            (Text | HalfPair | AfterBackslash, _) => (Text, byte),
            (Hex(left, value), _) => {
                match (left, value * 16 + char::from(byte).to_digit(16).unwrap_or(0)) {
                    (1, 0xd800..0xdc00) => (HalfPair, byte),
                    (1, _) => (Text, byte),
                    (_, value) => (Hex(left - 1, value), byte),
                }
            }
            (Cut, b'"') => (Outside, b' '),
            // No string may have a control character, and the parser refuses this one anywhere.
            (Cut, ..b' ') => (Cut, 0),
            (Cut, _) => (cut, b' '),
            (CutAfterBackslash, _) => (Cut, b' '),
        };
        if self.depth > DEEPEST { 0 } else { passed }
    }
}

impl<R: Read> Read for Clipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        for byte in &mut buffer[..count] {
            *byte = self.pass(*byte);
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
        serde_json::from_reader(Clipped::new(text.as_bytes()))
    }

    #[test]
    fn a_long_string_is_cut_between_characters_and_the_rest_stays() {
        for unit in ["a", "夜", r"\\", r#"\""#, r"\ud83d\ude00"] {
            for lead in 0..unit.len() {
                let long = "x".repeat(lead) + &unit.repeat(2 * LONGEST_TOKEN);
                let text = format!(r#"["{long}", 0.{}, "{unit}"]"#, "5".repeat(3 * LONGEST_TOKEN));
                let whole: (String, f64, String) = serde_json::from_str(&text).unwrap();
                let (cut, number, after): (String, f64, String) = parse(&text).unwrap();
                assert!(cut.len() <= LONGEST_TOKEN + 4 && whole.0.starts_with(&cut), "{unit}");
                assert_eq!((number, after), (whole.1, whole.2));
            }
        }
    }

    #[test]
    fn errors_keep_their_place() {
        let long = "a".repeat(2 * LONGEST_TOKEN);
        for text in [format!("[\"{long}\",]"), format!("[\"{long}\u{1}\"]")] {
            let whole = serde_json::from_str::<Vec<String>>(&text).unwrap_err();
            assert_eq!(parse::<Vec<String>>(&text).unwrap_err().column(), whole.column());
        }
        let deep = "[".repeat(2 * DEEPEST) + &"]".repeat(2 * DEEPEST);
        assert!(parse::<serde::de::IgnoredAny>(&deep).is_err());
    }
}
