//! `theme.json` as editors save it: JSON with comments, trailing commas and a `$schema` key.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde_json::Value;

const SCHEMA_KEY: &str = "$schema";

/// Turns comments and trailing commas into spaces, so that the one strict parser reads the rest and
/// names the right line and column. Whatever is wrong with `saved` is left for it to find.
pub fn as_plain_json(saved: &[u8]) -> Vec<u8> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(saved);
    if is_damaged {
        return saved.to_vec();
    }
    let mut plain = text.as_bytes().to_vec();
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    let (mut follows_a_value, mut last_comma) = (false, None);
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            let comment = &mut plain[scanner.token_start()..scanner.token_end()];
            comment.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
            continue;
        }
        if let (Token::CloseBrace | Token::CloseBracket, Some(comma)) = (&token, last_comma) {
            plain[comma] = b' ';
        }
        last_comma = (token == Token::Comma && follows_a_value).then(|| scanner.token_start());
        follows_a_value =
            !matches!(token, Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon);
    }
    plain
}

/// `$schema` is for the text editor, unless the config that the file came from has such a field.
pub fn drop_schema_key(config: &mut Value, base: &Value) {
    if let (Some(fields), None) = (config.as_object_mut(), base.get(SCHEMA_KEY)) {
        fields.shift_remove(SCHEMA_KEY);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::{Result, json};

    fn read(saved: &str) -> Result<Value> {
        json::parse("It", &as_plain_json(saved.as_bytes()))
    }

    #[test]
    fn comments_and_trailing_commas_go_and_strings_stay() {
        let saved =
            "\u{feff}/* 夜\r\n */ {\"a\": \"//b /* c */,]\", // d\r\n\"e\": [1, /**/ ], } // f";
        assert_eq!(read(saved).unwrap(), json!({"a": "//b /* c */,]", "e": [1]}));
    }

    #[test]
    fn all_else_is_refused_at_its_place() {
        for (saved, place) in [
            ("/*\n*/ {\"a\": 1 \"b\": 2}", "line 2 column 12"),
            ("{,}", "line 1 column 2"),
            ("[1,,]", "line 1 column 4"),
            ("{'a': 1}", "line 1 column 2"),
            ("{} /* open", "line 1 column 4"),
            ("{\"a\": 1, // b\n\"a\": 2}", "given twice at line 2"),
        ] {
            let detail = read(saved).unwrap_err().detail;
            assert!(detail.contains(place), "{saved}: {detail}");
        }
    }
}
