//! Checks for the short texts that people type: names and notes.

use unicode_normalization::UnicodeNormalization;

use super::{Code, Result};

/// Trims `text`, and refuses it unless it is one line of 1 to `max_chars` characters.
pub fn single_line(field: &str, text: &str, max_chars: usize) -> Result<String> {
    let text = text.trim();
    if text.is_empty() {
        return Err(Code::InvalidRequest.because(format!("`{field}` is empty. Give it some text.")));
    }
    if text.chars().nth(max_chars).is_some() {
        return Err(Code::TooLarge.because(format!(
            "`{field}` is over its limit of {max_chars} characters. Shorten it."
        )));
    }
    if text.chars().any(char::is_control) {
        return Err(Code::InvalidRequest.because(format!(
            "`{field}` has a line break or another control character. Remove it."
        )));
    }
    Ok(text.to_owned())
}

/// The form in which texts are compared when letter case, width and composition do not count.
pub fn fold_case(text: &str) -> String {
    // By way of upper case, so that "ß" meets "SS" and a final sigma meets the other one.
    let upper = text.nfkc().flat_map(char::to_uppercase);
    upper.flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_width_and_composition() {
        for (one, other) in
            [("Straße", "STRASSE"), ("ΟΔΟΣ", "οδος"), ("Cafe\u{301}", "CAFÉ"), ("ＶＩＰ", "vip")]
        {
            assert_eq!(fold_case(one), fold_case(other));
        }
    }
}
