//! The cookies of a sign-in, and of a sign-on that is under way. No script and no other site gets them.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::cookie::{Cookie, SameSite, time};
use actix_web::http::header;

use super::origin::is_https;
use crate::settings::Settings;

/// The names and values that a request carries, in order.
pub(super) fn sent(request: &HttpRequest) -> impl Iterator<Item = (&[u8], &[u8])> {
    // Not `request.cookies`, which finds nothing if any other cookie for this host is malformed.
    let lines = request.headers().get_all(header::COOKIE);
    let pairs = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    pairs.filter_map(|pair| {
        let mut halves = pair.trim_ascii().splitn(2, |byte| *byte == b'=');
        halves.next().zip(halves.next())
    })
}

/// One that lasts for no time removes its namesake.
pub(super) fn cookie(
    (name, value): (&str, &str),
    lasts: Duration,
    request: &HttpRequest,
    settings: &Settings,
) -> Cookie<'static> {
    Cookie::build(name.to_owned(), value.to_owned())
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(is_https(request, settings))
        .max_age(time::Duration::seconds(lasts.as_secs() as i64))
        .finish()
}
