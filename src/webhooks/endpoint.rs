//! A receiver's URL: what is accepted, and how much of it is shown. This is pure.

use url::{Position, Url};

use super::error::{Error, Result};

const MAX_BYTES: usize = 2048;
const HIDDEN: &str = "***";

pub(super) fn parse(typed: &str) -> Result<Url> {
    let mut url = Url::parse(typed).map_err(|_| Error::BadUrl(MAX_BYTES))?;
    url.set_fragment(None);
    let is_usable = matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_BYTES;
    is_usable.then_some(url).ok_or(Error::BadUrl(MAX_BYTES))
}

/// For admins. A user's name may be a token, and so may anything in a query.
pub(super) fn shown(url: &str) -> String {
    let Ok(url) = Url::parse(url) else { return HIDDEN.to_owned() };
    let has_credentials = !url.username().is_empty() || url.password().is_some();
    let credentials = if has_credentials { format!("{HIDDEN}@") } else { String::new() };
    let hide = |pair: &str| match pair.split_once('=') {
        // Otherwise the `=` may be the padding of a bare key.
        Some((name, value)) if !value.trim_matches('=').is_empty() => format!("{name}={HIDDEN}"),
        _ => HIDDEN.to_owned(),
    };
    let query = url.query().map(|query| Vec::from_iter(query.split('&').map(hide)).join("&"));
    let query = query.map(|query| format!("?{query}")).unwrap_or_default();
    let place = &url[Position::BeforeHost..Position::AfterPath];
    format!("{}://{credentials}{place}{query}", url.scheme())
}

/// For the audit log, which keeps it for ever. Some receivers have their secret in the path.
pub(super) fn origin(url: &str) -> String {
    Url::parse(url).map_or_else(|_| HIDDEN.to_owned(), |url| url.origin().ascii_serialization())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_never_shown() {
        for (url, seen) in [
            ("https://app.example:8443/a/b", "https://app.example:8443/a/b"),
            ("https://ops:pw@app.example/a#pw", "https://***@app.example/a"),
            ("http://pw@[2a00::1]/?key=pw&pw&pw==", "http://***@[2a00::1]/?key=***&***&***"),
        ] {
            assert_eq!(shown(parse(url).unwrap().as_str()), seen);
        }
        assert_eq!(origin("https://ops:pw@app.example/pw?pw"), "https://app.example");
    }

    #[test]
    fn an_address_in_any_notation_is_seen_as_one() {
        for host in ["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "１２７.0.0.1", "127.0.0.1."]
        {
            let url = parse(&format!("http://{host}/")).unwrap();
            assert_eq!((url.domain(), url.as_str()), (None, "http://127.0.0.1/"));
        }
        let long = format!("https://app.example/{}", "a".repeat(MAX_BYTES));
        for url in
            ["", "app.example/hooks", "ftp://app.example/", "file:///hooks", "http://", &long]
        {
            assert!(parse(url).is_err(), "{url}");
        }
    }
}
